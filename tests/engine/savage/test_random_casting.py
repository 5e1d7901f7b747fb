"""Random casters at a table: every change of a pool is told, and adds up."""

import random
from contextlib import suppress

import pytest

from tapete_engine import Refusal
from tapete_engine.model.savage.catalogue import arcane
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.commands.decisions import AnswerDecision
from tapete_engine.savage.results import CastResult
from tests.support.casters import Circle, a_casting, ork, psyker

CASTERS, EVERYONE = ["ilsa", "witch"], ["ilsa", "witch", "ork", "grot"]


def _pools(state):
    return {name: sheet.power_points for name, sheet in state.characters.items()}


def _move(table, luck):
    who = luck.choice([one for fight in table.state.encounters.values() for one in fight.acting_now] or CASTERS)
    if table.decisions and luck.random() < 0.8:
        decision = luck.choice(table.decisions)
        option = luck.choice([one for one in decision.options if not one.takes])
        return table.send(AnswerDecision(decision=decision.id, option=option.id))
    if who in CASTERS and luck.random() < 0.7:
        on_a_map = any(fight.map for fight in table.state.encounters.values())
        return table.send(Cast.model_validate(a_casting(luck, who, EVERYONE, on_a_map=on_a_map)))
    return luck.choice(
        [
            *[lambda: table.act(who, "end_turn")] * 6,
            lambda: table.act(luck.choice(CASTERS), luck.choice(["maintain_power", "drop_power"]), power="1"),
            lambda: table.act(luck.choice(CASTERS), "spend_benny", use="power_points"),
            lambda: table.act(luck.choice(CASTERS), "soul_drain"),
            lambda: table.rule("advance_clock", seconds=luck.choice([12, 4_000])),
        ]
    )()


@pytest.mark.parametrize("seed", range(6))
def test_no_power_point_is_lost_or_doubled(seed):
    luck = random.Random(seed)
    sturdy = {"max_wounds": 20, "toughness": 12}
    casters = (
        psyker(
            id=name,
            bennies=3,
            advances=12,
            power_points=60,
            max_power_points=80,
            skills={luck.choice(["psionics", "focus"]): "d10"},
            edges=luck.sample([one.name for one in arcane.ROWS], 8),
            orders={"maintain": luck.choice(["ask", "always"])},
            **sturdy,
        )
        for name in CASTERS
    )
    table = Circle(
        *casters, ork(**sturdy), ork("grot"), rules={"all_edges": True}, die=lambda sides: luck.randint(1, sides)
    )
    if seed % 3:
        pieces = {name: {"x": 2 + place, "y": 3} for place, name in enumerate(EVERYONE)}
        table.fight(
            {}, combatants=EVERYONE, **({"map": {"width": 9, "height": 9, "pieces": pieces}} if seed % 3 == 2 else {})
        )
    paid, castings = {}, 0
    for _ in range(50):
        before = _pools(table.state)
        with suppress(Refusal):
            _move(table, luck)
            pools = dict(before)
            for event in table.told("power_points_changed"):
                pools[event.character] += event.change
                assert pools[event.character] == event.power_points >= 0
                if event.reason == "cast":
                    assert paid.setdefault(event.action_id, event) is event
            assert all(pools.get(name, points) == points for name, points in _pools(table.state).items())
            if isinstance(result := table.last.action and table.last.action.result, CastResult):
                payment = paid.get(table.last.action.id)
                assert result.spent == (-payment.change if payment else 0)
                castings += 1
            _assert_nothing_is_orphaned(table.state)
    assert castings


def _assert_nothing_is_orphaned(state):
    running = {(sheet.id, one.id) for sheet in state.characters.values() for one in sheet.running_powers}
    left = (one.enchantment for sheet in state.characters.values() for one in sheet.conditions if one.enchantment)
    assert {(one.caster, one.running_power) for one in left if one.running_power} <= running
