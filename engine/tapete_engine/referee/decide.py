"""The engine's one entry: a state and a command give events."""

from typing import NamedTuple

from tapete_engine.base.validation import within_limits
from tapete_engine.dice.traced import Role
from tapete_engine.referee.conduct import conduct
from tapete_engine.referee.events import dump_event, load_event
from tapete_engine.referee.sizes import require_room
from tapete_engine.table.actions import Action, Command
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import ActionPaused, PlanSet, Undone
from tapete_engine.table.events.pieces import CharacterSet, VehicleSet
from tapete_engine.table.play import Context, Play
from tapete_engine.table.runner import record_dice
from tapete_engine.table.state import TableState

# These hold copies made without validation, and one that cannot be read back would lock the table for good.
_HOLDING_COPIES = frozenset((CharacterSet, VehicleSet, ActionPaused, PlanSet, Undone))


class Decided(NamedTuple):
    events: tuple[Event, ...]
    state: TableState
    """The same as evolving the old state by each event."""
    action: Action
    """The action that the command started or answered, with its result so far."""
    involved: tuple[str, ...]
    unused_faces: dict[Role, tuple[int, ...]]


def decide(state: TableState, command: Command, context: Context) -> Decided:
    """Raises a `Refusal` if the command cannot be carried out."""
    play = Play(state, context)
    with within_limits():
        conduct(play, command)
        record_dice(play)
        require_room(state, play.state, play.events)
        for event in play.events:
            if type(event) in _HOLDING_COPIES:
                load_event(dump_event(event))
    return outcome_of(play)


def outcome_of(play: Play) -> Decided:
    return Decided(
        events=tuple(play.events),
        state=play.state.but(seq=play.next_seq - 1),
        action=play.actions_run[play.reported_action],
        involved=tuple(play.involved),
        unused_faces=play.chance.unused_faces,
    )
