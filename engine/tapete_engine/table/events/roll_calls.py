"""Events about a roll that the GM asks of several characters."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import Cause, GmOnly, Public, Subject
from tapete_engine.base.frozen import Id, with_item, without_item
from tapete_engine.model.roll_call import Audience, CalledResult, RollCall
from tapete_engine.table.event import Event
from tapete_engine.table.state import TableState


class RollCalled(Event):
    """The GM asks these characters for a roll. Its `action_id` is the call's id."""

    type: Literal["roll_called"] = "roll_called"
    characters: Annotated[tuple[Id, ...], Subject()]
    """Their ids."""
    label: Annotated[str | None, Cause()] = None
    """The GM's own words for it."""
    traits: Annotated[tuple[str, ...], Public()]
    """What each may roll."""
    modifier: Annotated[int, Public()]
    """The sum of the GM's modifiers."""
    visibility: Annotated[Audience, Public()]
    """Who sees the rolls. Unless it is `all`, only the GM gets this event."""

    def apply(self, state: TableState) -> TableState:
        call = RollCall(
            id=self.action_id,
            results=tuple(CalledResult(character=one) for one in self.characters),
            **self.model_dump(include={"label", "traits", "modifier", "visibility"}),
        )
        return state.but(roll_calls=with_item(state.roll_calls, str(call.id), call))


class _CallEvent(Event):
    shown_to: ClassVar = "gm"
    call: Annotated[int, GmOnly()]
    """The call's id."""


class CalledRollSettled(_CallEvent):
    """One character's result is final. Only the GM is told."""

    type: Literal["called_roll_settled"] = "called_roll_settled"
    result: Annotated[CalledResult, GmOnly()]
    """How they did."""

    def apply(self, state: TableState) -> TableState:
        call = state.roll_calls[str(self.call)]
        results = tuple(self.result if one.character == self.result.character else one for one in call.results)
        return state.but(roll_calls=with_item(state.roll_calls, str(call.id), call.but(results=results)))


class RollCallAnswered(_CallEvent):
    """The last result is in. Only the GM is told."""

    type: Literal["roll_call_answered"] = "roll_call_answered"
    snapshot: Annotated[RollCall, GmOnly()]
    """All the results."""


class RollCallClosed(_CallEvent):
    """A call leaves the GM's list, and whoever had yet to roll does not. Only the GM is told."""

    type: Literal["roll_call_closed"] = "roll_call_closed"

    def apply(self, state: TableState) -> TableState:
        return state.but(roll_calls=without_item(state.roll_calls, str(self.call)))
