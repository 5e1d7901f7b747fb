"""Several rolls and words on a line, rerolls, successes, functions, and what is refused by name."""

from fractions import Fraction
from itertools import product
from math import ceil, floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapete_engine import roll
from tapete_engine.dice.chance import Chance
from tapete_engine.dice.notation import parse_notation, reads_as_notation, roll_notation
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.notation import notation_odds
from tests.support.refusals import refused


def rolled(text, *faces):
    """Every face given must be used, and no other."""
    chance = Chance(lambda sides: pytest.fail(f"{text} rolled one more d{sides}"))
    chance.enter({"notation": faces})
    result = roll_notation(text, chance)
    assert not chance.unused_faces
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("(1d4)d8", [2, 5, 7], 12),
        ("(d4-1)d6!kh1+1", [1], 1),
        ("(1+1)d(2*3)", [6, 2], 8),
        ("2d(d4+1)", [4, 5, 1], 6),
        ("(4d6)d1", [1, 2, 3, 4], 9),
        ("3d6[8:15]", [1, 2, 1], 8),
        ("3d6[:5+5]+1", [6, 6, 1], 11),
        ("(d6+1)[3:]", [4], 5),
        ("d10 (aiming) + 2", [5], 7),
        ("d10 (a oscuras) -2 (herido) -1", [5], 2),
        ('d20+("Strength" 3)', [5], 8),
        ("1d20+3 adv", [4, 15], 18),
        ("d4+1d20 DIS stealth", [2, 4, 15], 6),
        ("d20adv2-1", [4, 9, 2], 8),
        ("d6!adv", [6, 1, 5], 7),
        ("2d6+1 con desventaja", [6, 1, 3], 5),
        ("2d8ro<3", [1, 2, 6], 8),
        ("2d6r1", [1, 1, 4, 2], 6),
        ("d6rr<=2", [2, 1, 3], 3),
        ("3d6r1r2kh2", [2, 3, 4, 1, 5], 9),
        ("d6!r1", [6, 1, 2], 8),
        ("4d6min2max5", [1, 6, 3, 4], 14),
        ("2d6mi3kl", [1, 6], 3),
        ("max(d10!,d6!)", [7, 3], 7),
        ("min(d6, 4, d8)+1", [5, 6], 5),
        ("ceil(2d6/2)", [3, 4], 4),
        ("floor(d6/2+d6/2)", [3, 3], 3),
        ("round(d6*1.5)", [3], 5),
        ("max(2*(d8/2), 1)", [5], 5),
        ("d8//2", [5], 2),
        ("d8/(1+1)", [5], 2),
        ("2+2*2", [], 6),
        ("4d6>=5", [5, 6, 1, 4], 2),
        ("3d6!>=6>=5", [6, 5, 1, 2], 2),
        ("3d6!s8f2", [6, 5, 1, 2], -1),
        ("3d10>=8f1+1", [8, 9, 1], 2),
        ("3d6cs>4", [4, 5, 6], 2),
        ("3d6kl2<=2", [1, 2, 2], 2),
        ("{d8!, d6!}>=4", [3, 6, 1], 1),
        ("sw10", [7, 2], 7),
    ],
)
def test_notation_gives_its_total(text, faces, total):
    assert rolled(text, *faces).totals == (total,)


@pytest.mark.parametrize(
    ("text", "raises"),
    [("s12r3", 2), ("s12tr3", 2), ("s12r2t5", 3), ("t5:s12+2", 2), ("tn7: s12", 1), ("r2:s12", 3), ("d12!+d6! r6", 1)],
)
def test_a_target_and_the_size_of_a_raise_go_before_or_after(text, raises):
    assert rolled(text, 11, 2).raises == raises


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("s10; 2d8+1", [("s10", ""), ("2d8+1", "")]),
        ("d6! 2d6, e8\ns8+2 d6", [("d6!", ""), ("2d6", ""), ("e8", ""), ("s8+2", ""), ("d6", "")]),
        ("Disparo: s8+2, daño: 2d6+1 # ¡toma!", [("s8+2", "Disparo"), ("2d6+1", "daño ¡toma!")]),
        ("/r s8 shooting 2d6 damage", [("s8", "shooting"), ("2d6", "damage")]),
        ("I swing [[s8]] for [[max(3, d6)]]", [("s8", "I swing"), ("max(3, d6)", "for")]),
        ("s8 t6:2d6!", [("s8", ""), ("t6:2d6!", "")]),
        ('2x["hit" s8; d6]', [("s8", "hit"), ("d6", "")] * 2),
        ("2 orks attack e6", [("e6", "2 orks attack")]),
        ("2d6; 3 orks", [("2d6", "3 orks")]),
        ("s8 at ork-2, who runs to D4", [("s8", "at ork-2, who runs to D4")]),
        ("s8 see ork#2: big;ugly; d6 # hot\ne6", [("s8", "see ork#2: big;ugly; d6 # hot"), ("e6", "")]),
        ("s8 hit; and then; d6", [("s8", "hit; and then"), ("d6", "")]),
        ("ork-1: e6; ork-2: e6 contra el grot-a-3", [("e6", "ork-1"), ("e6", "ork-2 contra el grot-a-3")]),
        ("s8 vs 3 orks and R2D2", [("s8", "vs 3 orks and R2D2")]),
        ("s8+2[aim +2]-1[-1 wound]", [("s8+2[aim +2]-1[-1 wound]", "")]),
        ("s8 ventaja", [("s8", "ventaja")]),
        ("2d6 # and d4+1 later", [("2d6", "and d4+1 later")]),
    ],
)
def test_a_line_is_split_into_rolls_each_with_its_words(text, rolls):
    assert [(one.expression, one.comment) for one in parse_notation(text)] == rolls


@pytest.mark.parametrize("text", ["s12 vs 6", "s12 VS. 6; ", "s12 contra Parada 6", "s12 dificultad 6 # trepar"])
def test_a_target_may_be_said_in_words(text):
    assert [rolled(text, face, 2).raises for face in (9, 10)] == [0, 1]


def test_an_id_in_a_comment_is_not_said_to_be_uncounted():
    assert [reads_as_notation(words) for words in ("ork-2", "Fighting-2", "ork -2")] == [False, True, True]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        *(("s8", words) for words in ("al menos dos orkos", "sigilo, ventaja", "el resto huye", "bonus attack")),
        *(("2d6", words) for words in ("I take advantage", "daño con mi ventaja", "daño, ventaja: Golpe poderoso")),
        *((dice, "stealth advantage") for dice in ("2d20kh1", "d20adv")),
    ],
)
def test_words_that_change_no_roll_stay_a_comment(dice, words):
    assert [(one.expression, one.comment) for one in parse_notation(f"{dice} {words}")] == [(dice, words)]


def test_several_rolls_each_have_an_event_and_a_result():
    reply = roll({"notation": "hit s10; damage 2d8+1", "faces": {"notation": [5, 2, 3, 3]}}, lambda _: 1)
    result, events = reply["result"], [one for one in reply["events"] if one["type"] == "notation_rolled"]
    assert (result["totals"], result["total"], result["outcome"]) == ([5, 7], 7, "success")
    for told in (result["rolls"], events):
        assert [(one["comment"], one["total"], one["raises"]) for one in told] == [("hit", 5, 0), ("damage", 7, None)]


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        *((text, "inside a comment") for text in ("s8 shooting -2", "d10 (aiming +2)", "2d6; +2", "s8 dark t6")),
        *((text, "inside a comment") for text in ("d8 más 2", "adv d20", "Fue + d6", "2d6 damage x2")),
        *((text, "inside a comment") for text in ("d8 Fighting-2", "Pelear–2: s8", "s8 to hit-1", "s8 herido- 1")),
        *((text, "inside a comment") for text in ("2d6 daño/2", "s8 daño2d6", "s8 dark \u27952", "s8 pelear vs 6")),
        *((text, "inside a comment") for text in ("d20 sigilo con ventaja", "d20+2 with advantage to hit")),
        *((text, "only words") for text in ("d8[+2 aim]", "d8+1 [cover -2]", "d20 [adv]", "2d6[and d4 fire]")),
        *((text, "inside a comment") for text in ("s8 menos dos", "s8 y le sumo 2", "s8 plus one", "s8 réstale un 2")),
        *((text, "inside a comment") for text in ("s8 penalizador de 2", "s8 con 2 de bono", "2d6 divided by two")),
        *((text, "inside a comment") for text in ("d20 stealth advantage", "2d6 sigilo desventaja por la luz")),
        *((text, "inside a comment") for text in ("advantage on stealth: d20", "2d6 y le sumo un d4")),
        *((text, "join this number") for text in ("ork 2 s8", "tiro dos d6", "three dice d6")),
        ("2d6 (d4)", "to add them"),
        ("2d6[+2]", "only words"),
        ("1d4d8", "drops every die"),
        ("4d6 d1", "between two terms"),
        ("2d6+1[8:15]", "after dice or a bracket"),
        ("3d6[15:8]", "lower first"),
        ("(d4!)d6", "number of dice"),
        ("(d4-2)d6", "number of dice"),
        ("(d1000)d6", "1,000 dice"),
        ("2d6r2", "r=2 to reroll"),
        ("d6r<7", "never stop"),
        ("d6!r=6", "both ace"),
        ("4d6>4", "disagree"),
        ("2d6>=7", "write a target"),
        ("s8 adv", "plain dice"),
        ("max(2d6)", "take a list"),
        ("d6 " * 101, "100 rolls"),
        ("600d6; 600d6", "1,000 dice"),
        ("s8 4dF", "Fudge"),
        ("2dC", "Carcosa"),
        ("d66", "tens and units"),
        ("4w+1", "West End"),
        ("p20c9", "Sword World"),
        ("i+2", "Ironsworn"),
        ("tn6-:2d6", "under a target"),
        ("1--100", "ranges"),
        ("@n:=2d4", "variables"),
        ("sqrt(d6)", "functions"),
        ("d6!p", "penetrating"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused_by_name(text, hint):
    with refused("invalid_notation", hint):
        parse_notation(text)


@pytest.mark.parametrize(
    "text",
    [
        *("(d2)d4kh1", "d(d2*2)", "2d4[3:6]", "d4+1 adv", "2d4ro<3", "d4ro1; d2-d4", "2d4min2max3", "ceil(2d4/3)"),
        *("3d4>=3f1", "3d4dl1>=3", "3d4kh2=4", "{d4,d2+1}>=3", "d4t3; 2d2t3r1; d4", "max(d4/2, d2)"),
    ],
)
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(text):
    counted = {}
    for throws in product(range(4), repeat=4):
        faces = iter(throws)
        result = roll_notation(text, Chance(lambda sides, faces=faces: next(faces) % sides + 1))
        name = result.outcome or str(max(result.totals))
        counted[name] = counted.get(name, 0) + 1 / 256
    odds = notation_odds(parse_notation(text), Budget()).outcomes
    assert {name: chance for name, chance in odds.items() if chance > 1e-12} == pytest.approx(counted)


def test_the_odds_of_a_die_that_rerolls_and_aces():
    odds = notation_odds(parse_notation("d4!r1"), Budget()).outcomes
    assert ("5" in odds, odds["2"], odds["7"]) == (False, pytest.approx(1 / 3), pytest.approx(1 / 9))


_fractions = st.recursive(
    st.integers(0, 9).map("F({})".format),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("{}/{}".format, inner, st.integers(1, 7))
        | st.builds("{}({},{})".format, st.sampled_from(["min", "max"]), inner, inner)
        | st.builds("F({}({}))".format, st.sampled_from(["floor", "ceil"]), inner)
    ),
    max_leaves=5,
)


@given(st.sampled_from(["floor", "ceil"]), _fractions)
def test_inside_a_function_arithmetic_is_exact(function, text):
    exact = eval(f"{function}({text})", {"F": Fraction, "floor": floor, "ceil": ceil})
    assert rolled(f"{function}({text.replace('F', '')})").totals == (exact,)
