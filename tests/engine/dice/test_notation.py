import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapete_engine import Refusal
from tapete_engine.dice.chance import Chance
from tapete_engine.dice.notation import roll_notation
from tapete_engine.dice.traced import kept_total
from tests.support.refusals import refused


def rolled(text, *faces):
    """Every face given must be used, and no other."""
    chance = Chance(lambda sides: pytest.fail(f"{text} rolled one more d{sides}"))
    chance.enter({"notation": faces})
    result = roll_notation(text, chance)
    assert not chance.unused_faces
    return result


def seeded(text, seed=1):
    generator = random.Random(seed)
    return roll_notation(text, Chance(lambda sides: generator.randint(1, sides)))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2 D 6 + 1", [3, 4], 8),
        ("2d6\N{NO-BREAK SPACE}–\t1", [3, 4], 6),
        ("d8-d4", [2, 4], -2),
        ("-d4+10", [3], 7),
        ("d8+-2", [5], 3),
        ("1+d6*2", [4], 9),
        ("(1+d6)×2", [4], 10),
        ("d6*-2", [4], -8),
        ("d4*d6", [3, 5], 15),
        ("3d6/2+1", [1, 2, 4], 4),
        ("d%", [100], 100),
        ("d6", [6], 6),
        ("2d6!", [6, 6, 1, 2], 15),
        ("d6!!", [6, 2], 8),
        ("d6x+1", [6, 2], 9),
        ("1d6x=+1", [6, 2], 9),
        ("d6x6", [6, 2], 8),
        ("d8e8", [8, 2], 10),
        ("d8e", [8, 2], 10),
        ("d8e1", [1, 8], 9),
        ("d6!>5", [5, 6, 4], 15),
        ("d6x>5", [5], 5),
        ("d6x>=5", [5, 1], 6),
        ("d6e<2", [1, 2], 3),
        ("3d6k2", [1, 5, 3], 8),
        ("3d6k", [1, 5, 3], 5),
        ("3d6 KL", [2, 5, 3], 2),
        ("3d6dh", [2, 5, 3], 5),
        ("3d6dl2", [2, 5, 3], 5),
        ("4d6d1", [2, 5, 3, 1], 10),
        ("4d6dldh", [2, 5, 3, 1], 5),
        ("2d6kh5", [2, 5], 7),
        ("2d6dh5", [2, 5], 0),
        ("2d6!kh1", [6, 4, 2], 6),
        ("2d6xkh2", [6, 4, 2], 10),
        ("2d6kh1!!", [6, 4, 2], 10),
        ("2d6!kl1", [6, 1, 2], 1),
        ("{d8!+1, d6!+1}kh", [3, 6, 2], 9),
        ("{d8, d6, 4}dl", [3, 6], 10),
        ("(d8, d6)", [3, 6], 9),
        ("{2d6+d8}kh2", [1, 5, 7], 12),
        ("{{d4,d6}kl, d8}kh", [4, 5, 2], 4),
        ("{1d8x[Fighting],1d6x[Wild Die]}kh+1[Aim]", [3, 5], 6),
        ("s8w10", [3, 10, 1], 11),
        ("e6-1", [6, 3], 8),
        ("s8+s6", [3, 1, 1, 5], 8),
        ("!s8", [3, 1], 3),
        ("/roll [[2d6]]", [3, 1], 4),
    ],
)
def test_notation_gives_its_total(text, faces, total):
    assert rolled(text, *faces).totals == (total,)


@pytest.mark.parametrize(
    ("text", "faces", "totals", "outcome", "raises"),
    [
        ("3s8w10", [5, 2, 7, 9], (5, 9, 7), "raise", 1),
        ("3s8-2", [5, 2, 7, 1], (3, 0, 5), "success", 0),
        ("d4+2s8", [3, 5, 2, 1], (8, 5), "raise", 1),
        ("s8t6+1", [5, 2], (6,), "success", 0),
        ("s8+1 t7", [5, 2], (6,), "failure", 0),
        ("s8t4r2", [7, 2], (7,), "raise", 1),
        ("s8+9", [1, 1], (10,), "critical_failure", 0),
        ("3s8", [1, 1, 7, 1], (1, 1, 7), "critical_failure", 0),
        ("3s8", [1, 2, 7, 1], (1, 2, 7), "success", 0),
        ("2e6", [1, 1], (1, 1), "failure", 0),
        ("2d6!t5", [6, 4, 3], (13,), "raise", 2),
        ("2x s8", [1, 1, 4, 2], (1, 4), "success", 0),
        ("3xd6+1", [1, 2, 3], (2, 3, 4), None, None),
    ],
)
def test_savage_rolls_and_targets_have_an_outcome(text, faces, totals, outcome, raises):
    result = rolled(text, *faces)
    assert (result.totals, result.outcome, result.raises) == (totals, outcome, raises)


@pytest.mark.parametrize(
    "comment", ["Damage", "kills it", "de daño", "extra", "e incendio", "xenos", "to hit", "¡toma!", "(at the ork)"]
)
@pytest.mark.parametrize("mark", [" ", " # ", "#", " // "])
def test_a_trailing_comment_is_not_read_as_notation(comment, mark):
    result = rolled(f"/r 2D6{mark}{comment}", 6, 1)
    assert (result.totals, result.expression, result.comment) == ((7,), "2D6", comment)


def test_dropped_dice_stay_in_the_trace():
    dice = rolled("{2d6!kh1, d4}kh", 6, 2, 3, 4).dice
    assert [(die.faces, die.kept) for die in dice] == [((6,), True), ((2,), False), ((3,), False), ((4,), False)]


@pytest.mark.parametrize(
    ("text", "position", "hint"),
    [
        ("", 1, "no dice"),
        ("hello", 1, "no dice"),
        ("3 goblins", 1, "no dice"),
        ("2d", 3, "number of sides"),
        ("2d6+", 5, "expected dice"),
        ("2d6 + str", 7, "expected dice"),
        ("2d6 3", 5, "between two terms"),
        ("(2d6", 5, "close the bracket"),
        ("{2d6)", 5, "close the bracket"),
        ("2d6)", 4, "never opened"),
        ("2d6x10", 4, "to multiply"),
        ("(2d6) x 2", 7, "to multiply"),
        ("2d6+1!", 6, "straight after"),
        ("2d6+1 kh1", 7, "straight after"),
        ("2d6q1", 4, "not notation"),
        ("2d6 >4", 5, "target"),
        ("d6*1.5", 5, "whole"),
        ("2d6 fire + d4", 10, "inside a comment"),
        ("/gr d6", 1, "visibility"),
        ("d1!", 3, "never stop"),
        ("d6e7", 3, "no such face"),
        ("s1", 2, "from 2"),
        ("d0", 2, "from 1"),
        ("0d6", 1, "from 1"),
        ("d6/0", 4, "from 1"),
        ("6/d6", 3, "fixed number"),
        ("2*3s8", 3, "separate results"),
        ("s8t4t5", 5, "one target"),
        ("{d6+1}kh", 7, "needs a list"),
        ("600d6+600d6", 7, "1,000 dice"),
        ("100x11d6", 5, "1,000 dice"),
        ("(" * 400 + "d6", 21, "20 deep"),
        ("d6" + "/1" * 400, 43, "20 deep"),
        ("d6" + "*999999" * 100, 1, "could pass"),
        ("d6+" * 400, 1001, "1,000 characters"),
    ],
)
def test_a_mistake_has_a_position_and_a_hint(text, position, hint):
    with refused("invalid_notation", f"^Position {position}, .*{hint}"):
        seeded(text)


def test_aces_cannot_take_a_product_past_what_json_holds():
    with refused("invalid_notation", "too large"):
        rolled("*".join(["d2!"] * 30), *[2, 2, 1] * 30)


_keeps = st.sampled_from(["", "kh", "kl 2", "dl", "dh 1", "k 2"])
_dice = st.builds(
    "{} d {} {} {}".format, st.integers(1, 4), st.integers(2, 12), st.sampled_from(["", "!", "!!", "x"]), _keeps
)
_added = st.recursive(
    _dice,
    lambda inner: (
        st.builds("{} + {}".format, inner, inner) | st.builds("{{ {} , {} }} {}".format, inner, inner, _keeps)
    ),
    max_leaves=6,
)


@given(_added, st.integers())
def test_a_total_is_its_kept_dice_in_any_case_and_spacing(text, seed):
    result = seeded(text, seed)
    assert result.totals == (kept_total(result.dice),)
    assert seeded(text.replace(" ", "").upper(), seed).dice == result.dice


_arithmetic = st.recursive(
    st.integers(0, 9).map(str) | st.just("d1"),
    lambda inner: st.builds("{}{}{}".format, inner, st.sampled_from("+-*"), inner) | inner.map("({})".format),
    max_leaves=8,
)


@given(_arithmetic)
def test_arithmetic_agrees_with_python(text):
    assert seeded(f"d1*{text}").totals == (eval(text.replace("d1", "1")),)


_PIECES = [
    *'0126dsewtrxk!%+-*/(){}[],#<>= .;:\n"f',
    "max(",
    "ceil(",
    "adv",
    "ro",
    "min",
    " hit ",
    "kh",
    "dl",
    "d6",
    "2d8",
    "s8",
    "1000",
    "/r",
    "İ",
    "٣",
    "\x00",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(_PIECES), max_size=12).map("".join) | st.text(max_size=30))
def test_any_text_is_rolled_or_refused_at_a_position_inside_it(text):
    try:
        outcome = seeded(text)
    except Refusal as refusal:
        outcome = refusal
    if isinstance(outcome, Refusal):
        assert 1 <= int(re.match(r"Position (\d+)", outcome.detail)[1]) <= len(text) + 1
    else:
        assert seeded(outcome.expression).totals == outcome.totals
