"""Replays a log that came from outside, and refuses one on which play could not go on."""

from collections import deque

from pydantic import TypeAdapter

from tapete_engine.base.frozen import Id
from tapete_engine.referee.commands.decisions import AnswerDecision
from tapete_engine.referee.rehearsal import rehearse
from tapete_engine.referee.soundness import require_sound, require_tellable
from tapete_engine.referee.table_view import view_table
from tapete_engine.table.event import Event, evolve
from tapete_engine.table.events.actions import CommandReceived
from tapete_engine.table.events.table import TableOpened
from tapete_engine.table.state import TableState

PAUSES_REHEARSED = 20


class Replay:
    """Any exception of its methods means that the log is damaged. A state that undo can reach is checked too."""

    def __init__(self) -> None:
        self.state = TableState()
        self._commands: set[int | None] = {None}
        self._paused: deque[TableState] = deque(maxlen=PAUSES_REHEARSED)

    def add(self, event: Event) -> None:
        if event.seq != self.state.seq + 1 or (isinstance(event, TableOpened) and self.state.seats):
            raise ValueError("an event is out of sequence")
        require_tellable(event)
        if isinstance(event, CommandReceived) and event.undoable:
            self._check_state()
            self._check_command(event)
        self.state = evolve(self.state, event)

    def snapshot(self) -> TableState:
        """The state as it will be read back, which checks the values that events have assigned."""
        self.state = TableState.model_validate_json(self.state.model_dump_json())
        return self.state

    def finish(self) -> None:
        self._check_state()
        # A seat's id becomes a key in the database, which takes neither every character nor any length.
        TypeAdapter(list[Id]).validate_python(list(self.state.seats))
        view_table(self.state, next(seat for seat in self.state.seats.values() if seat.is_gm))
        rehearse([*([] if self.state.actions else [self.state]), *reversed(self._paused)])

    def _check_state(self) -> None:
        require_sound(self.state)
        if self.state.last_command not in self._commands:
            raise ValueError("an undo would go back to what is not a command")
        if self._paused and self._paused[-1].actions is self.state.actions:
            self._paused.pop()
        if self.state.actions:
            self._paused.append(self.state)

    def _check_command(self, received: CommandReceived) -> None:
        """An amendment reads its request and its dice."""
        self._commands.add(received.seq)
        request = received.request
        if received.command == AnswerDecision.tag:
            AnswerDecision.model_validate(request)
        if not all(isinstance(one, str) for one in (request.get("decision", ""), *request.get("to", ()))):
            raise TypeError("an id is not a string")
        if not all(1 <= draw.face <= draw.sides for draw in received.draws):
            raise ValueError("a die shows a face that it does not have")
