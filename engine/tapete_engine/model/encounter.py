"""What an encounter of either game offers to the table."""

from abc import abstractmethod
from datetime import datetime
from typing import Annotated, Self, cast

from tapete_engine.base.access import Public, Sight, Subject
from tapete_engine.base.frozen import EMPTY, Id, Name
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.model.map import BattleMap
from tapete_engine.model.meta import Meta


class BaseCombatant(Guarded):
    """One place in the turn order."""

    id: Annotated[str, Public()]
    """What `acting` and the events' `combatant` refer to."""
    characters: Annotated[tuple[Id, ...], Subject()]
    """The ids of those who take this turn together."""
    side: Annotated[Name, Public()]
    """Combatants of the same side are allies."""


class BaseEncounter(Guarded):
    id: Annotated[Id, Public()]
    """Unique among the table's encounters."""
    name: Annotated[Name | None, Public()] = None
    """The GM's title for it, if any."""
    round: Annotated[int, Public()] = 0
    """From 1; 0 until the first begins, and in a fight with no turn order."""
    acting: Annotated[tuple[str, ...], Public()] = ()
    """The ids of the combatants in mid-turn. The last one is acting; in a savage encounter it may have interrupted
    those before it."""
    deadline: Annotated[datetime | None, Public()] = None
    """When the current turn ends by itself; null if it does not."""
    meta: Annotated[Meta, Public()] = EMPTY
    """The client's own JSON object, of up to 4 KB. No rule reads it. Left out when it is empty."""
    map: Annotated[BattleMap | None, Inside()] = None
    """Who stands where; null if the callers say so themselves (M1)."""

    @property
    def has_order(self) -> bool:
        """False where anyone may act at any time."""
        return True

    @property
    @abstractmethod
    def characters(self) -> tuple[str, ...]:
        """Everyone who takes part."""

    @property
    @abstractmethod
    def acting_now(self) -> tuple[str, ...]:
        """The characters whose turn it is."""

    def sharing_turn(self, character: str) -> tuple[str, ...]:
        """Those whose turn ends with that of a character who is acting."""
        return self.acting_now

    def side_of(self, character: str) -> str | None:
        combatants: tuple[BaseCombatant, ...] = vars(self)["combatants"]
        return next((one.side for one in combatants if character in one.characters), None)

    def screened(self, sight: Sight) -> Self:
        """A hidden combatant's turn shows neither in `acting` nor by its deadline."""
        seen = super().screened(sight)
        known = {one.id for one in seen.combatants}
        acting = tuple(one for one in self.acting if one in known)
        if acting != self.acting:
            seen = seen.but(acting=acting, deadline=self.deadline if self.acting[-1] in known else None)
        return cast(Self, seen)
