"""Says what an undo takes back, to those who saw it happen."""

from itertools import takewhile

from tapete_engine.referee.views import view_event
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import CommandReceived, TakenBack, Undone
from tapete_engine.table.play import Play
from tapete_engine.table.seats import SPECTATOR
from tapete_engine.table.state import TableState

# What a command is, and whose, shows in its first few events.
_EVENTS_READ = 8


def undone(play: Play, received: CommandReceived, before: TableState, *, amended: bool) -> Undone:
    told = [event for event in _first_events(play, received) if event.shown_to == "all"]
    character = next((one for event in told[:1] for one in event.subjects()), None)
    piece = before.piece(character) if character else None
    what = TakenBack(command=received.command, character=piece.id if piece else None, amended=amended)
    unnamed = (piece and piece.hidden) or any(event.secrecy and event.secrecy.hidden for event in told)
    if told and not unnamed and all(view_event(event, SPECTATOR) for event in told):
        return Undone(first_seq=received.seq, taken_back=what)
    return Undone(first_seq=received.seq, secret_taken_back=what)


def _first_events(play: Play, received: CommandReceived) -> list[Event]:
    history = play.context.history
    following = range(received.seq + 1, play.events[0].seq)[:_EVENTS_READ]
    events = map(history.event, following) if history else ()
    return list(takewhile(lambda event: not isinstance(event, CommandReceived), events))
