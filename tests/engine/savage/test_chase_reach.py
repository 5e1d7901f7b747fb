import pytest

from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.encounters import StartEncounter
from tests.support.cast import SWORD, boss, hero, rolled, vehicle
from tests.support.refusals import refused
from tests.support.table import Table, sources

TRACK = ["2S", "10H", "QD", "AC", "JOKER", "5S", "6H", "7D", "8C"]


def chase(gap=0, truck=(), gunner=(), **rules):
    """The gunner rides in the hero's car, and has the first turn. The boss drives the truck."""
    passenger = hero("gunner", **{"skills": {"shooting": "d12", "healing": "d6"}, **dict(gunner)})
    table = Table(hero(), passenger, boss(), vehicles=[vehicle("car", handling=2), vehicle(**dict(truck))], rules=rules)
    groups = [
        {"id": "us", "side": "guard", "position": 2, "leader": "hero", "members": ["gunner"], "vehicle": "car"},
        {"id": "them", "side": "orks", "position": 2 + gap, "leader": "boss", "vehicle": "truck"},
    ]
    start = StartEncounter(id="run", chase={"track": TRACK, "groups": groups}, next_cards=["KS", "AS", "QS"])
    return table.send(start).seat("ana", "gunner")


def offers(table, kind):
    (own,) = agenda_of(table.state, table.seats["ana"]).characters
    return [offer for offer in own.offers if kind in offer.request.values()]


@pytest.mark.parametrize(("action", "fields"), [("grapple", {}), ("test", {"skill": "Pelear"}), ("stabilize", {})])
def test_c18_whatever_is_done_hand_to_hand_needs_the_same_card_and_an_open_vehicle(action, fields):
    def attempt(table):
        table.rule("set_condition", character="boss", condition="bleeding_out")
        return table.act("gunner", action, target="boss", **fields)

    with refused("out_of_range", "same card"):
        attempt(chase(gap=7))
    with refused("not_applicable", "inside a vehicle"):
        attempt(chase(truck={"enclosed": True}))
    assert attempt(chase()).told("trait_rolled")


def test_c18_the_agenda_offers_only_a_grapple_in_reach_and_a_taunt_carries():
    table = chase(gap=7)
    assert [offer.choices for offer in offers(table, "grapple")] == [("hero",)]
    assert table.act("gunner", "test", target="boss", skill="taunt").told("contest_decided")


def test_c18_a_grapple_ends_when_the_groups_part():
    table = chase().act("gunner", "grapple", target="boss", faces=rolled(7)).act("gunner", "end_turn")
    assert (table.conditions("boss"), table.conditions("gunner")) == ({"bound"}, {"restraining"})
    table.maneuver("us", "drop_back")
    assert table.conditions("boss") == table.conditions("gunner") == set()


def force(table, **fields):
    return table.maneuver("us", "force", **{"target_group": "them", "skill": "shooting", **fields})


@pytest.mark.parametrize("named", [{}, {"character": "gunner"}])
def test_c15_a_passenger_forces_by_shooting_on_their_own_turn_with_their_own_dice(named):
    table = force(chase(gunner={"wounds": 1}), faces=rolled(5), **named)
    shot = table.told("trait_rolled")[0]
    assert (shot.character, shot.trait, shot.dice[0].sides, sources(shot)) == ("gunner", "shooting", 12, {"wounds": -1})
    assert (table.result.character, table.encounter.turns["gunner"].used) == ("gunner", 1)
    assert table.answer("forward", "gunner").encounter.chase.group("them").position == 3


def test_c15_a_passengers_critical_failure_befalls_their_own_group():
    table = force(chase(), faces=rolled(1, 1)).answer("back", "boss", faces={"out_of_control": [3, 4]})
    assert (table.encounter.chase.group("us").position, table.conditions("hero")) == (1, {"distracted"})


def test_c15_a_passenger_needs_the_turn_and_a_place_in_the_group():
    with refused("out_of_turn"):
        force(chase().act("gunner", "end_turn"), character="gunner")
    with refused("not_applicable", "not in that group"):
        force(chase(), character="boss")


def test_c15_a_player_needs_the_gms_leave_and_a_gun():
    for table in (chase(), chase(gunner={"weapons": [SWORD]}, force_by_shooting=True)):
        assert offers(table, "force") == []
        with refused("gm_only"):
            force(table, by="ana")
    table = chase(force_by_shooting=True)
    (offer,) = offers(table, "force")
    assert table.maneuver(**offer.request, by="ana").told("trait_rolled")[0].character == "gunner"
