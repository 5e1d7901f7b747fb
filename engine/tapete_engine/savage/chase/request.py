"""What a caller declares about a chase maneuver."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.orders import Direction
from tapete_engine.model.savage.traits import TraitName
from tapete_engine.savage.economy import Declared
from tapete_engine.savage.events.chase import Maneuver
from tapete_engine.table.commands import Modified


class ManeuverFields(Declared, Modified):
    group: Id
    """The id of the group that maneuvers."""
    maneuver: Maneuver
    """One of C9 to C15, or `complication` (C16) for a front end that deals its own cards."""
    as_action: bool = False
    """For `change_position` and `evade`, which are otherwise free. `ram`, `flee` and `force` are always actions."""
    direction: Direction = "forward"
    """For `change_position`."""
    cards: Annotated[int, Field(ge=1, le=2)] | None = None
    """How far to `drop_back` (default 1), or the most that `change_position` or a complication moves (default 2)."""
    target_group: Id | None = None
    """The id of the rival group, for `ram` and `force`."""
    bump: Direction | None = None
    """Which way the victim is Bumped. Without it, whoever the rule names is asked, and the default is back."""
    skill: TraitName | None = None
    """Another skill to `force` with. It is the GM's to allow, except for `shooting` under `force_by_shooting`."""
    character: Id | None = None
    """The id of whoever in the group forces with that `skill`. By default the leader, or the passenger whose turn it
    is."""

    @model_validator(mode="after")
    def _fields_fit_the_maneuver(self) -> Self:
        if (self.maneuver in ("ram", "force")) != (self.target_group is not None):
            raise ValueError(Phrase("`ram` and `force` need a target_group, and no other maneuver takes one"))
        if self.target_group == self.group:
            raise ValueError(Phrase("a group cannot be its own target_group"))
        if self.skill and self.maneuver != "force":
            raise ValueError(Phrase("only `force` takes another skill"))
        if self.character and not self.skill:
            raise ValueError(Phrase("only a `force` with another skill can be a passenger's"))
        return self

    @property
    def is_action(self) -> bool:
        optional = self.maneuver in ("change_position", "evade")
        return self.as_action if optional else self.maneuver in ("ram", "flee", "force")
