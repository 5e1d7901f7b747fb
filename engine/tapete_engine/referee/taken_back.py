"""Says what an undo takes back, to those who saw it happen."""

from itertools import takewhile

from tapete_engine.referee.views import view_event
from tapete_engine.savage.events.turns import TurnUsageSet
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import CommandReceived, TakenBack, Undone
from tapete_engine.table.play import Play
from tapete_engine.table.seats import SPECTATOR
from tapete_engine.table.state import TableState

# What a command is, and whose, shows in its first few events.
_EVENTS_READ = 8


def undone(play: Play, received: CommandReceived, before: TableState, *, amended: bool) -> Undone:
    """Only the event that shows what the command was decides who is told, so a later secret leaves no trace here."""
    told = [event for event in _first_events(play, received) if event.shown_to == "all"]
    first = next((event for event in told if not isinstance(event, TurnUsageSet)), told[0] if told else None)
    seen = view_event(first, SPECTATOR) if first else None
    known = seen or first
    character = next(iter(known.subjects()), None) if known else None
    piece = before.piece(character) if character else None
    what = TakenBack(command=received.command, character=piece.id if piece else None, amended=amended)
    return Undone(first_seq=received.seq, taken_back=what, was_secret=not seen or bool(piece and piece.hidden))


def _first_events(play: Play, received: CommandReceived) -> list[Event]:
    history = play.context.history
    following = range(received.seq + 1, play.events[0].seq if play.events else play.next_seq)[:_EVENTS_READ]
    events = map(history.event, following) if history else ()
    return list(takewhile(lambda event: not isinstance(event, CommandReceived), events))
