from tapete_engine.referee.commands.encounters import StartEncounter
from tests.support.cast import hero, ork, rolled, vehicle
from tests.support.refusals import refused
from tests.support.table import Table

TRACK = ["2S", "10H", "QD", "AC", "JOKER", "5S", "6H", "7D", "8C"]
HARMLESS_CRASH = {"damage": [1, 1, 1]}


def pack(third=None):
    """Three orks on a bike each, on card 2 and with the first turn. The hero drives the truck, on card 3."""
    riders = (ork("a"), ork("b"), ork("c", **third or {}))
    table = Table(hero(), *riders, vehicles=[vehicle(), vehicle("bike") | {"name": "Bike"}])
    groups = [
        {"id": "orks", "side": "orks", "position": 2, "leader": "a", "members": ["b", "c"], "vehicle": "bike"},
        {"id": "us", "side": "guard", "position": 3, "leader": "hero", "vehicle": "truck"},
    ]
    groups[0]["one_each"] = True
    return table.send(StartEncounter(id="run", chase={"track": TRACK, "groups": groups}, next_cards=["AS", "KS"]))


def test_c22_a_rider_whose_bike_is_wrecked_is_left_behind_on_foot():
    table = pack().damage("bike", 40, faces=HARMLESS_CRASH)
    left = table.encounter.chase.group_of("a")
    assert (left.characters, left.position, left.vehicle, left.left_behind) == (("a",), 2, None, True)
    table.maneuver("orks", "change_position", faces=rolled(4))
    with refused("out_of_range"):
        table.attack("a", "hero")
    with refused("cannot_move", "left behind"):
        table.maneuver(left.id, "change_position")
    assert table.attack("b", "hero").result.shots


def test_c22_riders_left_behind_do_not_keep_a_chase_going():
    table = pack()
    for _ in range(3):
        table.damage("bike", 40, faces=HARMLESS_CRASH)
    assert [event.reason for event in table.told("encounter_ended")] == ["stopped"]


def test_c22_the_gm_can_have_a_rider_picked_up():
    table = pack().damage("bike", 40, faces=HARMLESS_CRASH)
    table.rule("set_group", id="orks", side="orks", position=2, leader="b", members=["c", "a"], vehicle="bike")
    assert {group.id: group.characters for group in table.encounter.chase.groups} == {
        "us": ("hero",),
        "orks": ("b", "c", "a"),
    }


def test_c8_when_a_chase_becomes_a_fight_every_rider_of_a_pack_keeps_a_bike():
    table = (
        pack({"hidden": True})
        .damage("bike", 16, bump="back", faces={"control": [5]})
        .rule("chase_to_fight", encounter="run")
    )
    drivers = {crew.vehicle: crew.driver for crew in table.state.crews.values()}
    assert drivers == {"bike": "a", "bike-b": "b", "bike-c": "c", "truck": "hero"}
    bikes = [table[one] for one in ("bike", "bike-b", "bike-c")]
    assert [(bike.label, bike.wounds, bike.hidden) for bike in bikes] == [
        ("Bike", 1, False),
        ("Bike (b)", 0, False),
        ("Bike (c)", 0, True),
    ]


def test_c8_a_fallen_rider_gets_no_bike():
    table = pack({"conditions": ["incapacitated"]}).rule("chase_to_fight", encounter="run")
    assert set(table.state.vehicles) == {"truck", "bike", "bike-b"}
