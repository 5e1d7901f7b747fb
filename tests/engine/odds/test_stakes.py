"""What hangs on a decision. The chances are worked out by hand here."""

import pytest

from tapete_engine.odds.stakes import WeighingReader
from tests.support.table import Table

EVA = {"id": "eva", "player": True, "wild_card": True, "bennies": 2, "attributes": {"vigor": "d6"}}
GUN = {"id": "gun", "damage": "1d6", "range": [12, 24, 48]}
SHOOTER = EVA | {"skills": {"shooting": "d6", "fighting": "d6", "taunt": "d6"}, "weapons": [GUN]}
ORK = {"id": "ork", "attributes": {"vigor": "d6"}}


def stakes(table, seat="gm"):
    return WeighingReader(table.state, table.seats[seat]).stakes(table.decisions[0])


def chances(found, option):
    return pytest.approx({(one.result, one.wounds): one.chance for one in found.prospects[option]})


def test_a_soak_says_how_many_wounds_may_stand():
    table = Table(EVA | {"wounds": 2})
    table.damage("eva", "13")
    found = stakes(table)
    assert (found.roll, found.needed, found.bennies) == ("soak", 4, 2)
    assert chances(found, "take") == {("falls", 2): 1}
    # One of two acing d6 must reach 4 for one wound, and 8 for both.
    one, both = 1 - (1 / 2) ** 2, 1 - (31 / 36) ** 2
    assert chances(found, "soak") == {("falls", 2): 1 - one, ("wounded", 1): one - both, ("unharmed", 0): both}


@pytest.mark.parametrize("final", [True, False])
def test_a_reroll_to_survive_can_kill_only_if_a_critical_failure_is_final(final):
    table = Table(EVA | {"wounds": 3, "orders": {"soak": "never"}}, rules={"reroll_critical_failures": not final})
    table.damage("eva", "9", faces={"vigor": [3], "vigor_wild": [2]})
    found = stakes(table)
    assert (found.roll, found.needed) == ("incapacitation", 4)
    assert chances(found, "keep") == {("failure", 0): 1}
    lives, well, dies = 1 - (5 / 6) ** 2, 1 - (17 / 18) ** 2, final / 36
    expected = {("failure", 0): 1 - lives - dies, ("success", 0): lives - well, ("raise", 0): well}
    assert chances(found, "reroll") == expected | ({("critical_failure", 0): dies} if final else {})


def test_a_damage_reroll_keeps_the_better():
    table = Table(SHOOTER, ORK)
    table.attack("eva", "ork", weapon="gun", faces={"trait": [5], "wild": [2], "damage": [5]})
    found = stakes(table)
    assert (found.needed, chances(found, "keep")) == (5, {("shaken", 0): 1})
    assert (found.prospects["reroll"][0].result, found.prospects["reroll"][0].chance) == (
        "shaken",
        pytest.approx(8 / 9),
    )
    assert sum(one.chance for one in found.prospects["reroll"]) == pytest.approx(1)


def test_a_defender_needs_a_tie():
    table = Table(EVA, ORK | {"skills": {"taunt": "d6"}})
    table.act("ork", "test", target="eva", skill="taunt", faces={"trait": [5], "opposed": [2], "opposed_wild": [3]})
    found = stakes(table)
    assert (found.needed, chances(found, "keep")) == (5, {("beaten", 0): 1})
    resists = next(one.chance for one in found.prospects["reroll"] if one.result == "resists")
    assert resists == pytest.approx(1 - 3 / 4 * 4 / 6)


@pytest.mark.parametrize("faces", [{"trait": [2], "wild": [2]}, {"trait": [5], "wild": [2], "damage": [1]}])
def test_nothing_is_told_of_secret_numbers_nor_to_another_seat(faces):
    table = Table(SHOOTER, ORK | {"secret_stats": True}, EVA | {"id": "pal"})
    table.seat("ana", "eva").seat("bea", "pal")
    table.attack("eva", "ork", weapon="gun", faces=faces)
    found = stakes(table, "ana")
    assert (found.needed, found.prospects, found.bennies) == (None, {}, 2)
    assert stakes(table).prospects
    assert stakes(table, "bea") is None
