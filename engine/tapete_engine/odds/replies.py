"""What a question about odds is answered with."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, ConfigDict, Field

from tapete_engine.base.frozen import Frozen
from tapete_engine.savage.events.rolls import Outcome

SAVAGE_OUTCOMES: tuple[str, ...] = get_args(Outcome)
MOST_WOUNDS = 4
"""The last place in `wounds` is for this many or more."""

Probability = Annotated[float, AfterValidator(lambda chance: min(1.0, max(0.0, chance)))]
Omission = Literal["rerolls", "stray_shots", "deviation", "approach", "vehicle_mishaps", "triggers"]


class _Odds(Frozen):
    leaves_out: tuple[Omission, ...] = ()
    """What could change this result and is not counted: Bennies that a standing order spends on `rerolls`,
    `stray_shots` that strike a listed target, a blast's `deviation`, a short run or a free attack on the
    `approach`, `vehicle_mishaps`, and the `triggers` of Edges
    and abilities that set off rolls of their own, such as Chi."""


class RollOdds(_Odds):
    """The odds of a roll."""

    outcomes: dict[str, Probability]
    """They add up to 1. Notation with no target has one for each total."""
    rolls: tuple[dict[str, Probability], ...] = Field(default=(), exclude_if=lambda rolls: not rolls)
    """The outcomes of each roll, for a line of notation that has several. Otherwise it is left out."""


class TargetOdds(Frozen):
    """What the whole attack does to one target."""

    # A savage reply leaves `hp_lost` out.
    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    hit: Probability
    """It is hit at least once."""
    shaken_or_worse: Probability
    """This attack leaves it Shaken, wounded or out. A special character loses hit points; a vehicle is jolted."""
    incapacitated: Probability
    """Afterwards it is incapacitated, knocked out, down, dead or wrecked."""
    wounds: Annotated[tuple[Probability, ...], Field(min_length=MOST_WOUNDS + 1, max_length=MOST_WOUNDS + 1)]
    """0, 1, 2, 3, and 4 or more wounds from this attack, after Soak. For a special character, hit points lost."""
    hp_lost: dict[int, Probability] | None = None
    """Special only: each number of hit points that it may lose, after DR."""


class AttackOdds(_Odds):
    """The odds of an attack."""

    targets: dict[str, TargetOdds]
    """By id, in the order listed."""


class CastTargetOdds(Frozen):
    """What a casting does to one target."""

    # A power that does no damage leaves `harm` out.
    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    works: Probability
    """It is activated, reaches the target, and is not resisted."""
    with_a_raise: Probability
    """The part of `works` in which it has its raise effect."""
    harm: TargetOdds | None = None
    """What its damage does, for a power that deals some at once."""


class CastOdds(_Odds):
    """The odds of a casting."""

    outcomes: dict[str, Probability]
    """Of the activation. They add up to 1, and `critical_failure` is Backlash."""
    spent: dict[int, Probability]
    """Each number of power points that it may cost."""
    targets: dict[str, CastTargetOdds]
    """By id, in the order listed."""


AnyOdds = RollOdds | AttackOdds | CastOdds
