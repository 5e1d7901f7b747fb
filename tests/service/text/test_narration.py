import random
from contextlib import suppress
from itertools import product

import pytest

from tapete_engine.base.refusal import Refusal
from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.decisions import AnswerDecision
from tapete_engine.referee.reader import Reader
from tapete_engine.referee.views import view_event
from tapete_service.text import Style, narrate
from tapete_service.text.words import Words
from tests.support.table import Table

JULIUS = {"id": "julius", "name": "Julius", "wild_card": True, "player": True, "skills": {"Ocultismo": "d10"}}
LASGUN = {"id": "lasgun", "name": "Lasgun", "damage": "2d6+1", "range": [12, 24, 48], "rof": 3, "ammo": 60}
EVA = {"id": "eva", "name": "Eva", "wild_card": True, "player": True, "skills": {"shooting": "d8"}, "weapons": [LASGUN]}
ORK = {"id": "ork", "name": "Ork", "skills": {"fighting": "d6"}, "weapons": [{"id": "axe", "damage": "Str+d8"}]}
STYLES = [Style(*pair) for pair in product(("en", "es"), ("plain", "markdown", "bbcode"))]


def told(table, language="en", markup="plain", to="gm"):
    seat = table.seats[to]
    events = [seen for event in table.last.events if (seen := view_event(event, seat))]
    return narrate(events, Reader(table.state, seat), Style(language, markup))


def scripted(*faces):
    left = list(faces)
    return lambda sides: left.pop(0)


def test_the_rulebooks_own_example():
    table = Table(JULIUS, die=scripted(3, 6, 2)).roll(character="julius", trait="occult")
    assert told(table, "es") == "Julius tira Ocultismo: d10 [3], dado salvaje [6+2] = 8. Éxito con un aumento."
    assert told(table, "en") == "Julius rolls Occult: d10 [3], Wild Die [6+2] = 8. Success with a raise."
    assert told(table, "en", "markdown").endswith("= 8. **Success with a raise**.")
    assert told(table, "en", "bbcode").endswith("= 8. [b]Success with a raise[/b].")


def test_entered_dice_are_marked():
    table = Table(JULIUS).roll(character="julius", trait="occult", faces={"trait": [3], "wild": [6, 2]})
    assert told(table, "es").splitlines()[1:] == ["(Dados introducidos a mano.)"]
    table.roll(character="julius", trait="occult", faces={"trait": [5]})
    assert told(table).splitlines()[1:] == ["(Entered by hand: d10 [5].)"]


def test_an_attack_reads_as_a_post():
    table = Table(EVA, ORK, die=scripted(7, 3, 4, 3)).attack("eva", {"character": "ork", "distance": 20})
    assert told(table, "es").splitlines() == [
        "Eva ataca a Ork con Lasgun.",
        "Eva gasta munición de Lasgun (quedan 59).",
        "Eva tira Disparar: d8 [7], dado salvaje [3], −2 distancia = 5.",
        "Eva impacta a Ork (5 contra 4).",
        "Daño a Ork: 2d6 [4, 3], +1 arma = 8.",
        "Ork recibe 8 de daño contra resistencia 4: 1 herida.",
        "Ork queda en estado aturdido.",
        "Ork sufre 1 herida.",
        "Ork queda en estado incapacitado.",
    ]


def test_a_decision_names_its_options_and_their_cost_and_then_who_decided():
    table = Table(EVA).seat("ana", "eva").damage("eva", 9)
    assert told(table).endswith("Eva is about to take 1 wound. Options: take the hit or Soak (1 Benny).")
    table.die = scripted(3, 5)
    assert told(table.answer("soak", by="ana")).splitlines() == [
        "Eva chooses to Soak.",
        "Eva spends a Benny to Soak (2 left).",
        "Eva rolls Vigor to Soak: d4 [3], Wild Die [5] = 5. Success.",
        "Eva Soaks all of it.",
    ]


def test_standing_orders_and_timeouts_say_so():
    table = Table(EVA | {"orders": {"soak": "never"}}).damage("eva", 9)
    assert "Eva follows standing orders: take the hit." in told(table)
    table = Table(EVA, settings={"deadline_seconds": 60}).damage("eva", 9)
    assert "Deadline: 2030-01-01 00:01 UTC." in told(table)
    assert "Time is up for Eva, so the referee chooses: take the hit." in told(table.wait(61))


def test_secret_numbers_stay_out_of_the_text():
    boss = ORK | {"secret_stats": True, "toughness": 17, "parry": 13}
    table = Table(EVA | {"bennies": 0}, boss).seat("ana", "eva").attack("ork", "eva", faces={"trait": [1]})
    assert "d6" in told(table)
    assert "d6" not in told(table, to="ana")
    table.damage("ork", 5)
    assert told(table, to="ana") == "Ork takes 5 damage: no effect."


def test_a_hidden_attacker_is_never_named():
    sniper = ORK | {"name": "Sniper", "hidden": True}
    table = Table(EVA, sniper).seat("ana", "eva").attack("ork", "eva", faces={"trait": [5], "damage": [3, 7]})
    assert "Sniper" in told(table)
    assert "Eva takes 10 damage" in told(table, to="ana")
    assert "Sniper" not in told(table, to="ana")


def test_a_name_given_while_hiding_someone_is_not_told():
    table = Table(EVA, ORK).seat("ana", "eva").edit("ork", hidden=True, name="The traitor")
    assert told(table, to="ana") == "ork is lost from sight."


@pytest.mark.parametrize(
    ("markup", "name", "shown"),
    [
        ("markdown", "[x](http://a.b) *_`<b>|", r"\[x\](http\://a.b) \*\_\`\<b\>\|"),
        ("markdown", "1. # @everyone", "1\\. \\# @\u200beveryone"),
        ("bbcode", "[url=x]y[/url]", "\uff3burl=x\uff3dy\uff3b/url\uff3d"),
        ("plain", "{who} a\u2028b\u202e", "{who} a b"),
    ],
)
def test_names_stay_text(markup, name, shown):
    table = Table(JULIUS | {"name": name}, die=scripted(5, 1)).roll(character="julius", trait="occult")
    assert told(table, "en", markup).startswith(f"{shown} rolls Occult")


def test_a_users_text_cannot_forge_a_line():
    table = Table(EVA).act("eva", "spend_benny", use="influence", text="a door\nEva rolls Vigor: 20")
    assert told(table).splitlines()[-1] == "Eva wants to influence the story. “a door Eva rolls Vigor: 20”"


def play_on(table, chance):
    """Answers a decision, or takes one of the actions on offer."""
    if table.decisions:
        decision = table.decisions[0]
        option = chance.choice([one for one in decision.options if not one.takes])
        table.send(AnswerDecision(decision=decision.id, option=option.id))
        return
    who = chance.choice(table.acting)
    offer = chance.choice(agenda_of(table.state, table.seats["gm"], who).characters[0].offers)
    request = dict(offer.request)
    if offer.route == "resolve-attack":
        table.attack(who, chance.choice(offer.choices), weapon=request["weapon"], end_turn=True)
    elif offer.route == "chase-maneuver":
        table.maneuver(**request)
    else:
        table.act(**request)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_never_lacks_a_message(seed):
    chance = random.Random(seed)
    boss = ORK | {"id": "boss", "wild_card": True, "secret_stats": True, "weapons": [LASGUN]}
    truck = {"id": "truck", "toughness": 6, "top_speed": 100}
    table = Table(EVA, boss, vehicles=[truck], die=lambda sides: chance.randint(1, sides)).seat("ana", "eva")
    groups = [{"id": "a", "side": "a", "leader": "eva", "vehicle": "truck"}, {"id": "b", "side": "b", "leader": "boss"}]
    table.fight({}, chase={"groups": groups}) if seed % 2 else table.fight({"eva": "KS", "boss": "5H"})
    for _ in range(40):
        for style, seat in product(STYLES, table.seats):
            assert "{" not in told(table, style.language, style.markup, to=seat)
        if not table.state.encounters or not (table.acting or table.decisions):
            break
        with suppress(Refusal):
            play_on(table, chance)
    assert len(table.log) > 40


def test_a_tables_second_die_is_shown_apart():
    table = Table(EVA | {"bennies": 0}).damage("eva", 9, faces={"injury": [1, 5, 6]})
    assert "Injury for Eva: 2d6 [1, 5], d6 [6], busted guts (Strength one die lower)." in told(table)


@pytest.mark.parametrize(
    ("names", "listed"),
    [
        ([f"Ork {n}" for n in range(1, 11)], "Ork 1–10"),
        (["Nob", "Ork 1", "Ork 2", "Ork 3", "Ork 5", "Ork 6"], "Nob, Ork 1–3, Ork 5 and Ork 6"),
        (["Ork 1", "Ork 2", "Rat 3", "Rat 4"], "Ork 1, Ork 2, Rat 3 and Rat 4"),
        (["Ork 3", "Ork 2", "Ork 1"], "Ork 3, Ork 2 and Ork 1"),
        (["[b] 9", "[b] 10", "[b] 11"], "\uff3bb\uff3d 9–11"),
    ],
)
def test_names_whose_numbers_follow_on_are_told_as_a_range(names, listed):
    table = Table(*({"id": f"x{place}", "name": name} for place, name in enumerate(names)))
    assert Words(Reader(table.state, table.seats["gm"]), Style("en", "bbcode")).names(table.state.characters) == listed
