"""Poison (T11 to T15)."""

import pytest

from tapete_engine.referee.reply import view_reply
from tests.support.cast import hero, ork, rolled
from tests.support.refusals import refused
from tests.support.table import Table, sources

FAILS, FUMBLES = {"resist": [3], "resist_wild": [2]}, {"resist": [1], "resist_wild": [1]}
HOUR = 3_600


def poisoned(kind, faces=FAILS, modifier=0, duration=(), **fields):
    doctors = (hero(name, skills={"healing": "d8"}) for name in ("doctor", "nurse"))
    table = Table(hero(**fields), *doctors)
    poison, dice = {"kind": kind, "modifier": modifier}, {"duration": list(duration)} if duration else {}
    return table.rule("apply_poison", characters=["hero"], poison=poison, faces=faces | dice)


def bitten(table, damage, **faces):
    faces = {"trait": [5], "damage": damage, **faces}
    return table.attack("snake", "hero", options={"modifier": 1}, force=True, faces=faces)


def with_a_snake(written="Poison (-4)", snake=None, **fields):
    return Table(ork("snake", edges=[written], **(snake or {})), hero(**fields), rules={"all_edges": True})


def poison_rolls(table):
    return [roll for roll in table.told("trait_rolled") if roll.purpose == "poison"]


def test_t11_a_poisoned_attack_must_shake_or_wound():
    table = with_a_snake()
    assert not poison_rolls(bitten(table, [2, 2]))
    assert sources(poison_rolls(bitten(table, [2, 3]))[0]) == {"poison": -4}


def test_t11_a_hit_that_is_wholly_soaked_brings_no_poison():
    table = bitten(with_a_snake(bennies=1), [4, 5])
    assert not poison_rolls(table.answer("soak", faces={"soak": [4], "soak_wild": [1]}))


def test_t11_one_roll_a_round_for_each_poison():
    table = with_a_snake(edges=["Hardy"]).fight({"snake": "KS", "hero": "2C"})
    assert [len(poison_rolls(bitten(table, [2, 3]))) for _ in range(2)] == [1, 0]
    assert poison_rolls(bitten(table.rule("next_round", encounter="fight"), [2, 3]))


@pytest.mark.parametrize("edge", ["Undead", "Construct", "Elemental", "Immunity (Poison)"])
def test_t11_some_make_no_roll(edge):
    assert not poison_rolls(bitten(with_a_snake(edges=[edge]), [4, 5]))


def test_t11_a_weapon_or_a_trap_can_be_poisoned_without_all_edges():
    poison = {"kind": "knockout", "modifier": -2}
    table = Table(ork("snake", weapons=[{"id": "dart", "damage": "2d6", "poison": poison}]), hero(), ork())
    assert "unconscious" in bitten(table, [2, 3]).conditions("hero")
    assert "unconscious" in table.damage("ork", 6, poison=poison).conditions("ork")


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("Mordisco venenoso", "mild"),
        ("Poison (-2): Lethal", "lethal"),
        ("Veneno paralizante (−1)", "paralyzing"),
        ("Poison (Knockout)", "knockout"),
    ],
)
def test_t12_the_kind_is_in_the_text_or_else_mild(written, kind):
    assert f"{kind}_poison" in bitten(with_a_snake(written), [2, 3]).conditions("hero")


def test_t12_success_does_nothing():
    assert poisoned("lethal", {"resist": [4], "resist_wild": [1]}).conditions("hero") == set()


@pytest.mark.parametrize(("faces", "before", "after"), [(FAILS, 0, 1), (FUMBLES, 0, 2), (FUMBLES, 1, 2), (FAILS, 2, 2)])
def test_t12_t13_mild_poison_tires_for_a_day_and_never_fells(faces, before, after):
    table = poisoned("mild", faces, fatigue=before)
    assert (table["hero"].fatigue, table.conditions("hero")) == (after, {"distracted", "mild_poison"})
    assert table.rule("advance_clock", seconds=24 * HOUR - 1)["hero"].fatigue == after
    assert table.rule("advance_clock", seconds=1)["hero"].fatigue == before


@pytest.mark.parametrize(("faces", "times"), [(FAILS, 1), (FUMBLES, 2)])
@pytest.mark.parametrize(("kind", "unit"), [("knockout", HOUR), ("paralyzing", 60)])
def test_t12_t13_sleep_and_paralysis_last_2d6_that_do_not_ace(kind, unit, faces, times):
    table = poisoned(kind, faces, duration=[6, 1]).rule("advance_clock", seconds=7 * times * unit - 1)
    with refused("cannot_act"):
        table.attack("hero", "doctor", weapon="sword")
    assert table.rule("advance_clock", seconds=1).conditions("hero") == set()


@pytest.mark.parametrize(("faces", "wounds"), [(FAILS, 1), (FUMBLES, 2)])
def test_t12_t15_lethal_poison_wounds_with_no_soak_and_then_kills(faces, wounds):
    table = poisoned("lethal", faces, duration=[1, 2], bennies=1, orders={"reroll": "never", "soak": "always"})
    assert (table["hero"].wounds, table["hero"].bennies, "stunned" in table.conditions("hero")) == (wounds, 1, True)
    assert "dead" not in table.rule("advance_clock", seconds=12).conditions("hero")
    assert "dead" in table.rule("advance_clock", seconds=6).conditions("hero")


def test_t13_the_rounds_of_a_fight_run_a_poisons_clock():
    table = poisoned("lethal", duration=[1, 1]).fight({"doctor": "KS", "hero": "2C"})
    assert "dead" not in table.rule("next_round", encounter="fight").conditions("hero")
    assert "dead" in table.rule("next_round", encounter="fight").conditions("hero")


def test_t14_each_healer_has_one_try_at_the_poisons_modifier_and_wounds_remain():
    table = poisoned("lethal", modifier=-2).act("doctor", "treat_poison", target="hero", faces=rolled(5))
    with refused("not_applicable"):
        table.act("doctor", "treat_poison", target="hero")
    table.act("nurse", "treat_poison", target="hero", faces=rolled(6)).rule("advance_clock", seconds=HOUR)
    assert (table["hero"].wounds, table.conditions("hero")) == (1, {"stunned"})


@pytest.mark.parametrize("kind", ["mild", "knockout", "paralyzing"])
def test_t14_treatment_ends_what_the_poison_does(kind):
    table = poisoned(kind).act("doctor", "treat_poison", target="hero", faces=rolled(4))
    assert (table["hero"].fatigue, table.conditions("hero")) == (0, {"distracted"})


def test_the_roll_does_not_show_the_modifier_of_a_secret_creatures_poison():
    table = with_a_snake("Poison (+1)", snake={"secret_stats": True}).seat("ana", "hero")
    bitten(table, [2, 3], resist=[5], resist_wild=[1])
    (roll,) = (
        one for one in view_reply(table.last, table.seats["ana"]).events if getattr(one, "purpose", "") == "poison"
    )
    assert roll.modifiers == ()
