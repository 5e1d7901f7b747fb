"""Standing orders: what a character does at each kind of decision without being asked."""

from typing import Any, ClassVar, Literal

from tapete_engine.base.presets import Preset

HitLocation = Literal["body", "head", "arm", "leg", "weapon"]
OverheatCost = Literal["drop_weapon", "take_damage"]

_UNATTENDED = {
    "critical_bonus": "extra_damage",
    "hit_location": "body",
    "light_reroll": "if_below_average",
    "called_roll": "roll",
}


class SpecialOrders(Preset):
    """`ask` opens a decision. Any other value answers it at once."""

    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "prudent": _UNATTENDED | {"partial": "fail", "skill_rescue": "never", "overheat_cost": "drop_weapon"},
        "heroic": _UNATTENDED | {"partial": "succeed", "skill_rescue": "always", "overheat_cost": "take_damage"},
        "always_ask": {},
    }

    preset: Literal["prudent", "heroic", "always_ask"] | None = None
    """Fills in the orders that are left out."""
    partial: Literal["ask", "succeed", "fail"] = "ask"
    """On 7–9, succeed at a cost or fail with no consequence (F3)."""
    skill_rescue: Literal["ask", "always", "never"] = "ask"
    """Trading a skilled miss and its XP for a partial (F8)."""
    critical_bonus: Literal["ask", "extra_damage", "disarm"] = "ask"
    """An attack's bonus on a critical. Unless this is `ask`, the GM picks that of any other check (F2)."""
    overheat_cost: Literal["ask"] | OverheatCost = "ask"
    """What an overheating weapon costs (F25)."""
    light_reroll: Literal["ask", "if_below_average", "never"] = "ask"
    """Rerolling a light weapon's damage (F27)."""
    called_roll: Literal["ask", "roll"] = "ask"
    """A roll that the GM calls for. `roll` makes it at once, with the best trait allowed."""
    hit_location: Literal["ask"] | HitLocation = "ask"
    """Where a precise weapon hits on 10+ (F28)."""
