import random

import pytest

import tapete_engine
from tests.support.cast import boss, hero, ork, rolled, vehicle
from tests.support.refusals import refused
from tests.support.table import dull_die


def test_the_public_names_are_the_five_verbs_and_their_refusal():
    assert tapete_engine.__all__ == ["Refusal", "apply_damage", "cast", "chase_maneuver", "resolve_attack", "roll"]


def test_chance_is_injected_so_a_seed_repeats_a_roll():
    def roll(seed):
        source = random.Random(seed)
        return tapete_engine.roll({"notation": "20d20"}, lambda sides: source.randint(1, sides))

    assert roll(1) == roll(1) != roll(2)


def test_the_server_rolls_missing_faces_and_reports_spare_ones():
    reply = tapete_engine.roll({"die": "d6", "faces": {"trait": [3, 4], "soak": [1]}}, dull_die)
    assert [(die["faces"], die["entered"]) for die in reply["events"][0]["dice"]] == [([3], True), ([2], False)]
    assert reply["unused_faces"] == {"trait": [4], "soak": [1]}


def test_a_stateless_call_never_pauses_and_no_default_spends_a_benny():
    request = {"attacker": hero(bennies=3), "weapon": "sword", "targets": [{"character": boss(bennies=3)}]}
    reply = tapete_engine.resolve_attack(request | {"faces": rolled(7, damage=[5, 5])}, dull_die)
    assert (reply["status"], [sheet["bennies"] for sheet in reply["characters"].values()]) == ("resolved", [3, 3])


def test_a_sheet_sent_back_applies_nothing_twice():
    sheet = hero(toughness=9, injuries=["battered"], edges=["Block"])
    for _ in range(3):
        sheet = tapete_engine.apply_damage({"target": sheet, "damage": 0}, dull_die)["characters"]["hero"]
        assert (sheet["toughness"], sheet["derived"]["toughness"], sheet["derived"]["parry"]) == (9, 8, 7)


def test_a_chase_sent_back_carries_its_maneuvers_into_an_attack():
    groups = [
        {"id": "us", "side": "guard", "position": 3, "leader": hero(), "vehicle": vehicle("car")},
        {"id": "them", "side": "orks", "leader": ork(), "vehicle": vehicle()},
    ]
    evade = {"chase": {"groups": groups}, "group": "them", "maneuver": "evade", "faces": {"trait": [4]}}
    chase = tapete_engine.chase_maneuver(evade, dull_die)["chase"]
    shot = {"chase": chase, "attacker": {"id": "hero"}, "weapon": "lasgun", "targets": [{"character": {"id": "ork"}}]}
    reply = tapete_engine.resolve_attack(shot | {"faces": rolled([8, 2], damage=[3, 3])}, dull_die)
    assert (reply["result"]["shots"][0]["total"], reply["chase"]["groups"][1]["position"]) == (4, 0)


@pytest.mark.parametrize(
    ("request_", "code", "cause"),
    [
        ({"die": "d7"}, "invalid_request", "die: a trait die is"),
        ({"modifer": 2}, "invalid_request", "modifer: unknown field"),
        ({"kind": "tarot"}, "invalid_request", "trait, opposed or special"),
        ({"character": hero()}, "invalid_request", "names a trait"),
        ({"die": "d6", "faces": {"trait": [7]}}, "impossible_face", "faces.trait has a 7"),
        ({"notation": "hello"}, "invalid_notation", None),
    ],
)
def test_a_bad_request_names_its_cause(request_, code, cause):
    with refused(code, cause):
        tapete_engine.roll(request_, dull_die)
