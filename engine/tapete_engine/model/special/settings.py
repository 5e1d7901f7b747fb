"""The settings of the special ruleset: the numbers that its rulings chose."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Amount, Bonus, Count, Described, Name
from tapete_engine.dice.formula import Damage
from tapete_engine.model.conditions import Condition, or_bare_name

Thirds = Annotated[int, Field(ge=0, le=3)]


class Cost(Described):
    """What succeeding on a partial can cost (F3). With only a name, it is told and changes no sheet."""

    name: Name
    """The words that the player reads."""
    damage: Amount = 0
    """Hit points lost, whatever the DR."""
    ammo: Amount = 0
    """Ammunition spent. The cost is offered only for a weapon that has this much."""
    drops_weapon: bool = False
    """The cost is offered only on an attack."""
    condition: Annotated[Condition, or_bare_name(Condition)] | None = None
    """Given to whoever pays the cost. A request may give it as a bare name."""
    worse: bool = False
    """On the menu, it is for a miss that a skill rescues (F8), and not for a plain partial."""


class SpecialSettings(Described):
    critical_damage: Damage = "d6"
    """F2: the extra damage of a critical."""
    cost_menu: Annotated[tuple[Annotated[Cost, or_bare_name(Cost)], ...], Field(max_length=12)] = ()
    """F3: costs that a player can pick from on a partial, so that nobody waits for the GM."""
    action_points: Annotated[int, Field(ge=1, le=100)] = 3
    """F10: in each turn, unless the sheet says otherwise."""
    critical_progress: Count = 2
    """F12: the successes that a critical counts for in an extended action."""
    effects_without_damage: bool = True
    """F14: a hit's other effects apply even when DR stops all of its damage."""
    rested_xp_bonus: Count = 0
    """F16: added to each gain of XP while Rested."""
    area_thirds: Annotated[tuple[Thirds, ...], Field(min_length=4, max_length=4)] = (3, 2, 1, 0)
    """F18: the thirds of an area attack's damage that reach each band, from close to extreme."""
    ammunition_check_target: Bonus = 10
    """F19: the total that keeps the ammunition after automatic fire."""
    reload_check_target: Bonus = 10
    """F21: the total that reloads after a volley, with no action."""
    knockdown_check_target: Bonus = 7
    """F21: the total that stays standing."""
    overheating: Literal["always", "ask", "never"] = "always"
    """F25: whether an unstable weapon overheats on 7–9. `ask` leaves each case to the GM."""
    turn_seconds: Annotated[int, Field(ge=1, le=86_400)] = 6
    """F29: outside a turn order, the game time that counts as a turn for burns, poison and overheating."""
