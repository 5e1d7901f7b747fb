"""One command's events, dice and bytes are bounded, however its inputs multiply."""

import pytest

import tapete_engine
from tapete_engine.referee.commands.pieces import AddCharacters
from tapete_engine.referee.commands.plans import SetPlan
from tapete_engine.table.flow import WhenFree
from tapete_engine.table.play import MAX_EVENTS
from tests.support.cast import GRENADE, boss, hero, ork
from tests.support.refusals import refused
from tests.support.table import Table, dull_die
from tests.support.wasteland import Wasteland, gun, raider, wanderer

BOMBER = hero(weapons=[GRENADE | {"damage": "20d12"}])
BOMB = {"weapon": "grenade", "options": {"modifier": 10}}


def diehards(count, **fields):
    """Each Soaks, fails, and rolls again for as long as it has a Benny."""
    return [boss(f"b{n}", bennies=1_000, orders={"soak": "to_survive"}, **fields) for n in range(count)]


def as_targets(sheets):
    return [{"character": sheet} for sheet in sheets]


def test_a_call_that_would_make_too_many_events_stops_there():
    rolled = []

    def die(sides):
        rolled.append(sides)
        return 2

    with refused("limit_reached", "at most 10,000 events"):
        tapete_engine.resolve_attack({"attacker": BOMBER, "targets": as_targets(diehards(100)), **BOMB}, die)
    assert len(rolled) < MAX_EVENTS


def test_a_table_refuses_it_too():
    table = Table(BOMBER, *diehards(5))
    with refused("limit_reached", "at most 10,000 events"):
        table.attack("hero", "b0", "b1", "b2", "b3", "b4", **BOMB)


def test_so_does_the_special_game():
    hot = [gun(id=f"gun{n}", overheated=5) for n in range(50)]
    table = Wasteland(wanderer(), raider())
    table.send(AddCharacters(sheets=[raider("gunner", weapons=hot)], copies=200))
    with refused("limit_reached", "at most 10,000 events"):
        table.rule("advance_clock", days=1)


@pytest.mark.parametrize(
    ("verb", "asked"),
    [
        (tapete_engine.roll, {}),
        (tapete_engine.roll, {"notation": "d6!"}),
        (tapete_engine.roll, {"notation": "d6!>4"}),
        (tapete_engine.apply_damage, {"target": ork(), "damage": "d6"}),
    ],
)
def test_a_die_that_always_aces_does_not_roll_for_ever(verb, asked):
    with refused("limit_reached", "at most 50,000 dice"):
        verb(asked, lambda sides: sides)


def test_few_events_that_each_repeat_long_labels_are_too_many_bytes():
    labels = [{"source": f"{n:0200}", "value": -1} for n in range(100)]
    request = {"attacker": BOMBER, "targets": as_targets(diehards(1, modifiers=labels)), **BOMB}
    with refused("limit_reached", "at most 10,000,000 bytes"):
        tapete_engine.resolve_attack(request, dull_die)
    with refused("limit_reached", "at most 10,000,000 bytes"):
        Table(BOMBER, *diehards(1, modifiers=labels)).attack("hero", "b0", **BOMB)


def test_the_largest_blast_of_the_most_dice_is_well_within_the_limits():
    bomber, victims = hero(weapons=[GRENADE | {"damage": "100d6"}]), [boss(f"b{n}", bennies=3) for n in range(100)]
    request = {"attacker": bomber, "targets": as_targets(one | {"orders": {"preset": "heroic"}} for one in victims)}
    reply = tapete_engine.resolve_attack(request | BOMB, dull_die)
    assert len(reply["result"]["shots"]) == 100
    assert len(reply["events"]) < MAX_EVENTS / 4


def test_a_planned_step_that_does_too_much_is_dropped_and_the_turn_before_it_still_ends():
    victims = diehards(5)
    table = Table(BOMBER, ork(), *victims).fight({"ork": "AS", "hero": "KS"})
    attack = {"attacker": "hero", "targets": as_targets(one["id"] for one in victims), **BOMB}
    table.send(SetPlan(character="hero", steps=[{"resolve_attack": attack}])).act("ork", "end_turn")
    assert (table.acting, table.state.plans, table["b0"].bennies) == (("hero",), {}, 1_000)
    assert [event.reason for event in table.told("plan_set")] == ["cleared"]
    assert table.told("command_received")[0].draws == ()


def test_steps_that_wait_for_a_crowd_do_not_each_search_the_crowd(monkeypatch):
    def searches(count):
        table = Table(*(boss(f"b{n}", bennies=1, wounds=1) for n in range(count)))
        table.rule("advance_clock", days=5).rule("advance_clock", days=5).rule("advance_clock", days=5)
        assert len(table.decisions) == count
        asked = []
        with monkeypatch.context() as patch:
            patch.setattr(WhenFree, "holds", lambda step: asked.append(step) or ())
            table.roll(notation="d6")
        return len(asked)

    assert 0 < searches(40) <= 4 * searches(10)
