"""Items, money, and things that change hands (E1 to E7)."""

import pytest

from tapete_engine.referee.commands.encounters import EndEncounter
from tapete_engine.referee.commands.undo import Undo
from tapete_engine.referee.offers import Offers
from tapete_engine.referee.views import view_characters
from tests.support.cast import GRENADE, SWORD, hero, ork
from tests.support.maps import MapTable, drawn
from tests.support.refusals import refused
from tests.support.wasteland import gun, wanderer

RATIONS = {"id": "rations", "name": "Rations", "quantity": 5, "consumable": True}
SPEAR = {"id": "spear", "damage": "Str+d6", "range": [3, 6, 12], "melee": True, "parry": 1, "quantity": 2}
RIFLE = {"id": "rifle", "damage": "2d8", "range": [9, 18, 36], "ap": 2, "ammo": 0, "melee_damage": "Str+d4"}


def party(**foe):
    eva = hero("eva", items=[RATIONS, {"id": "rope"}], money=10.1, weapons=[SWORD, SPEAR, RIFLE])
    table = MapTable(eva, hero("max", weapons=[SWORD]), ork(money=3, **foe))
    table.seat("ana", "eva")
    return table


def piles(table, who):
    return {one.id: (getattr(one, "quantity", None), one.state) for one in table[who].gear}


def offered(table, who, action, seat="ana"):
    offers = Offers(table.state, table.seats[seat]).of(who)
    return [one for one in offers if one.request.get("action") == action]


def test_e1_using_an_item_takes_an_action_and_spends_one_if_it_is_consumable():
    table = party().act("eva", "use_item", item="rope").edit("eva", items=[RATIONS | {"quantity": 1}, {"id": "rope"}])
    table.fight({"eva": "AS", "ork": "2S"}).act("eva", "use_item", item="rations")
    assert (piles(table, "eva")["rations"], table.encounter.turns["eva"].used) == ((0, "stowed"), 1)
    with refused("not_applicable", "no Rations left"):
        table.act("eva", "use_item", item="rations")
    with refused("not_applicable", "is a weapon"):
        table.act("eva", "use_item", item="sword")
    assert [one.request["item"] for one in offered(table, "eva", "use_item")] == ["rope"]


def test_e1_an_item_is_taken_out_for_an_action_and_put_away_or_dropped_from_the_hand_for_free():
    table = party().fight({"eva": "AS", "ork": "2S"}).act("eva", "equip", item="rope").act("eva", "drop", item="rope")
    assert (piles(table, "eva")["rope"], table.encounter.turns["eva"].used) == ((1, "dropped"), 1)
    table.act("eva", "equip", item="rope").act("eva", "put_away", item="rope").act("eva", "drop", item="rope")
    assert table.encounter.turns["eva"].used == 3


def test_e2_what_is_given_joins_a_pile_that_is_alike_and_otherwise_gets_an_id_of_its_own():
    table = party().act("eva", "give", "ana", target="max", item="rations", quantity=2)
    table.act("eva", "give", target="max", item="rations").act("eva", "give", target="max", item="sword")
    assert piles(table, "max") == {
        "sword": (None, "equipped"),
        "sword-2": (None, "holstered"),
        "rations": (5, "stowed"),
    }
    assert piles(table, "eva").keys() == {"spear", "rifle", "rope"}
    assert table["max"].weapons[1].label == "sword"
    assert "sword" in piles(table.send(Undo()), "eva")
    assert "sword-2" not in piles(table, "max")


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"item": "rations", "quantity": 6}, "not_applicable", "only 5"),
        ({"item": "rations", "money": 10.11}, "not_applicable", "that much money"),
        ({"item": "lamp"}, "unknown_weapon", "lamp"),
        ({"item": "rope", "target": "eva"}, "not_applicable", "themselves"),
        ({"item": "rope", "target": "ork"}, "limit_reached", "no room"),
    ],
)
def test_e2_not_even_the_gm_gives_what_is_not_there_or_does_not_fit(fields, code, words):
    table = party(items=[{"id": f"tooth-{n}"} for n in range(200)])
    with refused(code, words):
        table.act("eva", "give", force=True, **{"target": "max"} | fields)


def test_e2_on_a_map_giving_needs_the_next_square():
    table = party().on(drawn("em.o", e="eva", m="max", o="ork"))
    assert [one.choices for one in offered(table, "eva", "give")] == [("max",)]
    with refused("out_of_range"):
        table.act("eva", "give", target="ork", money=1)


def test_e3_part_of_a_pile_is_dropped_and_goes_back_into_it():
    table = party().act("eva", "drop", item="rations", quantity=2)
    assert (piles(table, "eva")["rations"], piles(table, "eva")["rations-2"]) == ((3, "stowed"), (2, "dropped"))
    table.act("max", "pick_up", owner="eva", item="rations-2", quantity=1).act("eva", "pick_up", item="rations-2")
    assert [(one.label, one.quantity) for who in ("eva", "max") for one in table[who].items] == [
        ("Rations", 4),
        ("rope", 1),
        ("Rations", 1),
    ]


def test_e3_e4_a_dropped_thing_stays_on_its_square_until_the_encounter_ends():
    table = (
        party().on(drawn("e.... m...o", e="eva", m="max", o="ork")).act("eva", "drop", item="sword").move("eva", 2, 0)
    )
    assert table["eva"].weapons[0].lies_at.label == "A1"
    for action in ("pick_up", "equip"):
        with refused("out_of_range", "lies at A1"):
            table.act("eva", action, item="sword")
    assert not offered(table, "eva", "pick_up")
    while table.acting != ("max",):
        table.act(table.acting[0], "end_turn")
    assert [one.request["owner"] for one in offered(table, "max", "pick_up", "gm")] == ["eva"]
    assert table.send(EndEncounter(encounter="fight"))["eva"].weapons[0].lies_at is None
    assert piles(table.act("max", "pick_up", owner="eva", item="sword"), "max")["sword-2"] == (None, "equipped")


def test_e4_only_the_fallen_are_searched():
    table = party()
    with refused("not_applicable", "is not down"):
        table.act("eva", "pick_up", "ana", owner="ork", item="axe")
    table.edit("ork", conditions=["dead"])
    assert [one.request["item"] for one in offered(table, "eva", "pick_up")] == ["axe"]
    table.act("eva", "pick_up", "ana", owner="ork", item="axe", money=3)
    assert (table["eva"].money, table["ork"].money, table["ork"].weapons) == (13.1, 0, ())


def test_e4_of_a_secret_sheet_only_what_it_has_dropped_is_seen_or_taken():
    table = (
        party(secret_stats=True, items=[{"id": "key"}]).act("ork", "drop", item="axe").edit("ork", conditions=["dead"])
    )
    glimpse = view_characters(table.state, table.seats["ana"], ["ork"])["ork"]
    assert (
        [one.id for one in glimpse.dropped]
        == [one.request["item"] for one in offered(table, "eva", "pick_up")]
        == ["axe"]
    )
    for goods in ({"item": "key"}, {"item": "nothing"}, {"money": 1}, {"money": 99}):
        with refused("not_applicable", "Only the GM knows"):
            table.act("eva", "pick_up", "ana", owner="ork", **goods)
    assert "axe" in piles(table.act("eva", "pick_up", "ana", owner="ork", item="axe"), "eva")


def test_e5_money_adds_up_to_the_cent():
    table = party().act("eva", "give", target="max", money=0.2).act("eva", "spend_money", "ana", money=9.7)
    table.rule("award_money", characters=["eva", "max"], money=0.1)
    assert (table["eva"].money, table["max"].money) == (0.3, 0.3)
    with refused("not_applicable", "that much money"):
        table.rule("award_money", characters=["ork", "eva"], money=-1)
    assert table["ork"].money == 3


def test_e6_each_throw_uses_one_up_and_the_last_takes_its_parry_with_it():
    table = party()
    for left, parry in ((1, 7), (0, 6)):
        table.attack("eva", {"character": "ork", "distance": 3}, weapon="spear", faces={"trait": [2], "wild": [2]})
        assert (piles(table, "eva")["spear"][0], table["eva"].derived.parry) == (left, parry)
    for use in ("melee", "ranged"):
        with refused("no_ammunition", "no spear left"):
            table.attack("eva", "ork", weapon="spear", options={"use": use})


def test_e6_a_grenade_is_used_up_only_if_it_is_counted():
    table = party().edit("eva", weapons=[GRENADE, GRENADE | {"id": "few", "quantity": 3}])
    table.attack("eva", "ork", weapon="grenade").attack("eva", "max", weapon="few")
    assert [one.quantity for one in table["eva"].weapons] == [None, 2]


@pytest.mark.parametrize(
    ("target", "options", "trait", "left"),
    [
        ({}, {}, "fighting", 2),
        ({"distance": 1}, {}, "fighting", 2),
        ({"distance": 2}, {}, "athletics", 1),
        ({}, {"use": "thrown"}, "athletics", 1),
        ({}, {"aim": "bonus"}, "athletics", 1),
    ],
)
def test_e7_a_spear_strikes_within_reach_and_is_thrown_beyond_it(target, options, trait, left):
    table = party().attack("eva", {"character": "ork", **target}, weapon="spear", options=options)
    assert (table.told("trait_rolled")[0].trait, piles(table, "eva")["spear"][0]) == (trait, left)


@pytest.mark.parametrize(
    ("picture", "options", "left"), [("eo..", {}, 2), ("e..o", {}, 1), ("e..o", {"approach": True}, 2)]
)
def test_e7_on_a_map_the_distance_decides(picture, options, left):
    table = party().on(drawn(picture, e="eva", o="ork")).strike("eva", weapon="spear", options=options)
    assert (table.attacks, piles(table, "eva")["spear"][0]) == ([("eva", "ork")], left)


def test_e7_a_bayonet_has_its_own_damage_and_needs_no_round():
    table = party(armor=2).attack("eva", "ork", weapon="rifle", faces={"trait": [5], "wild": [2], "damage": [4, 3]})
    assert [die.sides for die in table.told("damage_rolled")[0].dice] == [6, 4]
    assert not table.conditions("ork")
    with refused("not_applicable", "has no range"):
        table.attack("eva", "ork", weapon="sword", options={"use": "thrown"})


def test_e7_a_free_attack_uses_the_melee_side_and_the_agenda_offers_both():
    table = party(weapons=[SPEAR]).fight({"eva": "AS", "ork": "2S"})
    offers = [one.request for one in Offers(table.state, table.seats["ana"]).of("eva")]
    assert [one["options"]["use"] for one in offers if one.get("weapon") == "spear"] == ["melee", "ranged"]
    table.act("eva", "leave_melee", adjacent_foes=["ork"])
    assert (table.told("attack_declared")[0].weapon, piles(table, "ork")["spear"][0]) == ("spear", 2)


def test_e2_e4_the_special_game_gives_and_picks_up_for_a_point_within_its_loads():
    caps = {"id": "caps", "quantity": 30, "tags": ["tiny"]}
    table = MapTable(
        wanderer("eva", items=[caps], weapons=[gun()]), wanderer("max", max_load=2, weapons=[]), system="special"
    )
    table.on(drawn("em", e="eva", m="max"))
    before = table.encounter.action_points
    with refused("overloaded"):
        table.act("eva", "give", target="max", item="caps")
    table.act("eva", "give", target="max", item="caps", quantity=10).act("eva", "drop", item="gun")
    assert table.encounter.action_points == before - 1
    table.act("eva", "end_turn").act("max", "pick_up", owner="eva", item="gun")
    assert piles(table, "max") == {"gun": (None, "equipped"), "caps": (10, "stowed")}
    with refused("wrong_system", "money"):
        table.act("max", "give", target="eva", money=1)
