"""Events that tell of checks and attacks."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Public, SecretOf, Subject
from tapete_engine.base.frozen import Flag, Id, with_item, without_item
from tapete_engine.dice.traced import Die, Modifiers
from tapete_engine.model.special.orders import HitLocation
from tapete_engine.model.special.settings import Cost
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState

CheckOutcome = Literal["fumble", "miss", "partial", "success", "critical"]
CheckPurpose = Literal["check", "attack", "ammunition", "scarce", "reload", "knockdown"]
CriticalBonus = Literal["extra_damage", "inspire", "disarm", "other", "gm_choice"]


class CheckRolled(Event):
    """A check on 2d6, before any choice about it (F1)."""

    type: Literal["check_rolled"] = "check_rolled"
    character: Annotated[Id | None, Subject()]
    """The id of whoever rolls; null for a bare roll."""
    targets: Annotated[tuple[Id, ...], Subject()] = ()
    """The targets of an attack."""
    purpose: Annotated[CheckPurpose, Public()]
    """All but `check` and `attack` are side checks, which ask nothing and earn no XP."""
    attribute: Annotated[str | None, SecretOf("character")] = None
    """In English. Null if none was named, and when the roller's numbers are secret."""
    skill: Annotated[str | None, SecretOf("character")] = None
    """The skill that applies. Null if the roller lacks it, and when their numbers are secret."""
    skill_declared: Annotated[Flag, SecretOf("character")] = False
    """Present, and true, when the check counts as skilled on the caller's word and not by the sheet."""
    dice: Annotated[tuple[Die, ...], SecretOf("character")] = ()
    """With the `save` die of F7, which adds nothing to the total. Empty when the roller's numbers are secret."""
    modifiers: Annotated[Modifiers, SecretOf("character")] = ()
    """With the attribute, and Luck on lucky doubles."""
    advantages: Annotated[tuple[str, ...], SecretOf("character")] = ()
    """The source of each, such as `declared` or a condition's name (F5)."""
    disadvantages: Annotated[tuple[str, ...], SecretOf("character")] = ()
    """The source of each, such as `declared`, `range` or a condition's name (F5)."""
    total: Annotated[int, Public()]
    """The two kept dice, with the modifiers."""
    outcome: Annotated[CheckOutcome, Public()]
    """By the total (F1), unless doubles override it (F6, F7)."""
    succeeded: Annotated[bool | None, Public()] = None
    """For a side check. Null for the others, whose `check_settled` says."""


class CheckSettled(Event):
    """What a check came to, after its choice or with no roll."""

    type: Literal["check_settled"] = "check_settled"
    character: Annotated[Id | None, Subject()]
    """The id of whoever rolled; null for a bare roll."""
    targets: Annotated[tuple[Id, ...], Subject()] = ()
    """The targets of an attack."""
    total: Annotated[int | None, Public()]
    """Null for a success that the GM granted."""
    outcome: Annotated[CheckOutcome, Public()]
    """As rolled, or `partial` if a skill rescued a miss."""
    succeeded: Annotated[bool, Public()]
    """Whether it worked. On a partial, that was the roller's choice (F3)."""
    rescued: Annotated[bool, Public()] = False
    """A skill turned a miss into this partial (F8)."""
    cost_name: Annotated[str | None, Public()] = None
    """The name of the cost, if the GM had given one."""
    bonus: Annotated[CriticalBonus | None, Public()] = None
    """What a critical brought (F2); otherwise null."""
    text: Annotated[str, Public()] = ""
    """The player's own words for the bonus."""


class CostNamed(Event):
    """The GM named what a character's open or next partial costs (F3). Only the GM sees this event."""

    shown_to: ClassVar = "gm"
    type: Literal["cost_named"] = "cost_named"
    character: Annotated[Id, Subject()]
    """The id of whoever would pay it."""
    cost: Annotated[Cost | None, GmOnly()]
    """Null when it is taken back, or has been used."""

    def apply(self, state: TableState) -> TableState:
        if self.cost is None:
            return state.but(named_costs=without_item(state.named_costs, self.character))
        return state.but(named_costs=with_item(state.named_costs, self.character, self.cost))


class HealingRolled(Event):
    """Special: the dice of an item or a ruling that restores hit points. `hp_changed` follows."""

    type: Literal["healing_rolled"] = "healing_rolled"
    target: Annotated[Id, Subject()]
    """The id of whoever is healed."""
    dice: Annotated[tuple[Die, ...], SecretOf("target", instead=())]
    """In the order written. Empty when the target's numbers are secret."""
    modifiers: Annotated[Modifiers, SecretOf("target", instead=())]
    """The formula's fixed part, if it has one. Empty when the target's numbers are secret."""
    total: Annotated[int, Public()]
    """Before `max_hp` caps it."""


class LocationHit(Event):
    """A precise attack landed where its attacker chose (F28)."""

    type: Literal["location_hit"] = "location_hit"
    target: Annotated[Id, Subject()]
    """The id of whoever is hit."""
    location: Annotated[HitLocation, Public()]
    """An `arm` or a `leg` cripples, and a `weapon` disarms."""
