"""The odds agree with the engine on every row of the catalogue, on the attacker and on the target.

A new row joins by itself. One that moves the odds is simulated; the others must not change what the same dice do.
"""

import os
import random
from collections import Counter, defaultdict
from functools import cache

import pytest

from tapete_engine import Refusal
from tapete_engine.dice.chance import Chance
from tapete_engine.model.savage.catalogue import EDGES, WHOLE
from tapete_engine.referee.stateless.requests import StatelessAttack
from tapete_engine.referee.stateless.run import decide_stateless
from tests.support.odds import attack_odds, observed

pytestmark = pytest.mark.slow

TRIALS = int(os.environ.get("ODDS_TRIALS", "60"))
ROWS_TOGETHER, ROWS_WEIGHED_TOGETHER = 25, 6
DETAILS = ("", " (4)", " (Major)", " (fire)", " (sword)", " (Fighting)")
FIGHTER = {
    "wild_card": True,
    "bennies": 0,
    "wounds": 1,
    "attributes": {"strength": "d8", "vigor": "d8"},
    "skills": {"fighting": "d8", "shooting": "d8"},
    "weapons": [
        {"id": "sword", "damage": "Str+d8", "traits": ["fire"]},
        {"id": "gun", "damage": "2d8", "range": [12, 24, 48], "rof": 2, "traits": ["magic"]},
    ],
}
TARGET = FIGHTER | {"armor": 2, "armor_at": {"leg": 0}, "bennies": 1, "orders": {"soak": "to_survive"}}
SCENES = {
    "sword": ({"wild_attack": True, "light": "dim", "damage_modifier": 4}, {"gang_up": 1}),
    "gun": ({"rof": 2, "called_shot": "head", "modifier": 6}, {"distance": 8}),
    "unarmed": ({"damage_modifier": 4}, {}),
}


def ways_to_write(name):
    """With each parameter that makes a difference to its effects."""
    readings = ((name + detail, WHOLE.read(name + detail)) for detail in reversed(DETAILS))
    return list({tuple(taken.edge.effects_with(taken.detail)): written for written, taken in readings}.values())


ROWS = [written for name, edge in EDGES.items() if edge.applies != "story" for written in ways_to_write(name)]


def request(weapon, side, edges):
    options, scene = SCENES[weapon]
    attacker = FIGHTER | {"id": "a", "edges": edges if side == "attacker" else []}
    target = TARGET | {"id": "t", "edges": edges if side == "target" else []}
    said = [one for one in edges if WHOLE.read(one).edge.applies == "situational" and side == "attacker"]
    return {
        "rules": {"all_edges": True},
        "attacker": attacker,
        "weapon": weapon,
        "targets": [{"character": target, **scene}],
        "options": options | {"situations": said[:20]},
    }


@cache
def evenly_spread(draw):
    """For the nth die of each trial, numbers that cover 0 to 1 evenly: few trials then come close to the odds."""
    generator = random.Random(draw)
    return generator.sample([(trial + generator.random()) / TRIALS for trial in range(TRIALS)], TRIALS)


def played(asked):
    """What befalls the target in each trial."""
    parsed, results = StatelessAttack.model_validate(asked), []
    for trial in range(TRIALS):
        draws = iter(range(1_000))
        chance = Chance(lambda sides, trial=trial, draws=draws: 1 + int(evenly_spread(next(draws))[trial] * sides))
        results.append(observed(decide_stateless(parsed, chance), "t", {}))
    return results


def disagreements(odds, results):
    seen, expected = Counter(key for result in results for key in result if result[key]), odds.model_dump()
    expected |= dict(enumerate(odds.wounds))
    for key in ("hit", "shaken_or_worse", "incapacitated", *range(5)):
        spread = (expected[key] * (1 - expected[key]) / TRIALS) ** 0.5
        if abs(seen[key] / TRIALS - expected[key]) > 3 * spread + 1.5 / TRIALS:
            yield key, seen[key] / TRIALS, round(expected[key], 3)


def leave_the_odds_alone(weapon, side, rows, plain):
    """Most rows do, and one reckoning for several saves most of this test's time."""
    try:
        return attack_odds(**request(weapon, side, rows)) == plain
    except Refusal:
        return False


@pytest.mark.parametrize("side", ["attacker", "target"])
@pytest.mark.parametrize("weapon", SCENES)
def test_the_odds_weigh_every_row_or_say_that_they_leave_something_out(weapon, side):
    plain = attack_odds(**request(weapon, side, []))
    assert plain.leaves_out == ()
    by_odds, doubtful = defaultdict(list), []
    for start in range(0, len(ROWS), ROWS_WEIGHED_TOGETHER):
        rows = ROWS[start : start + ROWS_WEIGHED_TOGETHER]
        (by_odds[plain.targets["t"]] if leave_the_odds_alone(weapon, side, rows, plain) else doubtful).extend(rows)
    for row in doubtful:
        try:
            odds = attack_odds(**request(weapon, side, [row]))
        except Refusal:
            with pytest.raises(Refusal):
                played(request(weapon, side, [row]))
            continue
        if not odds.leaves_out:
            by_odds[odds.targets["t"]].append(row)

    idle, unchanged = by_odds.pop(plain.targets["t"]), played(request(weapon, side, []))
    faults = {}
    for start in range(0, len(idle), ROWS_TOGETHER):
        if played(request(weapon, side, rows := idle[start : start + ROWS_TOGETHER])) != unchanged:
            faults |= {row: "not weighed" for row in rows if played(request(weapon, side, [row])) != unchanged}
    for odds, rows in by_odds.items():
        faults |= {
            row: wrong for row in rows if (wrong := list(disagreements(odds, played(request(weapon, side, [row])))))
        }
    assert by_odds
    assert faults == {}
