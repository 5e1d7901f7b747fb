"""The settings of the special ruleset: the numbers that its rulings chose."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tapete_engine.base.frozen import Amount, Bonus, Count, Described, Flag, Id, Name
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.formula import Damage
from tapete_engine.model.conditions import Condition, or_bare_name
from tapete_engine.model.special.tags import BAND_DISTANCES

Thirds = Annotated[int, Field(ge=0, le=3)]


def _rising(distances: tuple[int, ...]) -> tuple[int, ...]:
    if list(distances) != sorted(distances):
        raise ValueError(Phrase("each band ends no nearer than the one before"))
    return distances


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
    """Given to whoever takes the `damage`. A request may give it as a bare name."""
    on_ally: Flag = False
    """The `damage` and `condition` fall on an ally, whom the roller picks. The cost is offered only if there is one."""
    ally: Annotated[Id | None, Field(exclude_if=lambda ally: ally is None)] = None
    """As `on_ally`, with the id of the one on whom they fall. Left out if null."""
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
    unarmed_damage: Damage = "Str+d4"
    """F13: the damage of an attack with no weapon."""
    effects_without_damage: bool = True
    """F14: a hit's other effects apply even when DR stops all of its damage."""
    rested_xp_bonus: Count = 0
    """F16: added to each gain of XP while Rested."""
    band_distances: Annotated[tuple[Amount, ...], Field(min_length=3, max_length=3), AfterValidator(_rising)] = (
        BAND_DISTANCES
    )
    """F17: the distances at which the bands `close`, `near` and `far` end."""
    band_squares: Annotated[tuple[Amount, ...], Field(min_length=3, max_length=3), AfterValidator(_rising)] = (
        3,
        12,
        30,
    )
    """M7: on a map, the squares at which the bands `close`, `near` and `far` end."""
    squares_per_action_point: Annotated[int, Field(ge=1, le=1_000)] = 6
    """M7: on a map, a move costs 1 action point for each so many squares, or part of them."""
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
    default_burn_damage: Amount = 1
    """F29, F30: the damage of a burn or a poison that the GM gives with no `value`."""
    turn_seconds: Annotated[int, Field(ge=1, le=86_400)] = 6
    """F29: outside a turn order, the game time that counts as a turn for burns, poison and overheating."""
