"""Asking for odds, and the same attack worked out with icepool."""

import icepool
from pydantic import TypeAdapter

from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.questions import stateless_odds
from tapete_engine.referee.stateless.requests import StatelessAttack, StatelessRoll

ROLL = TypeAdapter(StatelessRoll)


def roll_odds(**request):
    return stateless_odds(ROLL.validate_python(request), Budget()).outcomes


def attack_odds(**request):
    return stateless_odds(StatelessAttack.model_validate(request), Budget())


def acing(sides, depth=18):
    return icepool.d(sides).explode(depth=depth)


def chances(die):
    return {outcome: quantity / die.denominator() for outcome, quantity in die.items()}


def icepool_wounds(skill, needed, damage, toughness, *, shaken=False, depth=18):
    """A Wild Card's one attack, written from the rules: -2 is a miss, -1 no effect, and 0 Shaken."""

    def effect(total):
        return -1 if total < toughness else min(4, max((total - toughness) // 4, int(shaken)))

    def degree(best):
        return 0 if best == 1 or best < needed else 1 if best < needed + 4 else 2

    plain = sum(acing(sides, depth) for sides in damage)
    results = [icepool.Die([-2]), plain.map(effect), (plain + acing(6, depth)).map(effect)]
    best = icepool.highest(acing(skill, depth), acing(6, depth))
    return best.map(lambda natural: results[degree(natural)])


def observed(decided, name, before):
    """What happened to one target, under the names of the odds."""
    piece, shots = decided.state.piece(name), [shot for shot in decided.action.result.shots if shot.target == name]
    if before.get("system") == "special":
        lost = before["max_hp"] - piece.hp
        return {"hit": bool(shots), "shaken_or_worse": lost > 0, "incapacitated": piece.is_down, min(lost, 4): True}
    wounds = sum(shot.wounds or 0 for shot in shots)
    seen = {"hit": any(shot.outcome != "miss" for shot in shots), min(wounds, 4): True}
    if name in decided.state.vehicles:
        return seen
    harmed = any(one.type == "damage_taken" and one.target == name and one.effect != "none" for one in decided.events)
    worse = wounds > 0 or piece.is_down or (harmed and piece.has("shaken"))
    return seen | {"shaken_or_worse": worse, "incapacitated": piece.is_down}
