"""The engine's one entry: a state and a command give events."""

from collections.abc import Sequence
from typing import NamedTuple

from tapete_engine.base.validation import within_limits
from tapete_engine.dice.traced import Role
from tapete_engine.referee.conduct import conduct
from tapete_engine.referee.events import load_event
from tapete_engine.referee.sizes import require_room, weigh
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
    stored: Sequence[str] = ()
    """The events as the log holds them, where they had to be weighed."""


def decide(state: TableState, command: Command, context: Context) -> Decided:
    """Raises a `Refusal` if the command cannot be carried out."""
    play = Play(state, context)
    with within_limits():
        conduct(play, command)
        record_dice(play)
        stored, weight = weigh(play.events, state)
        require_room(state, play.state, play.events, weight)
        for event, body in zip(play.events, stored, strict=True):
            if type(event) in _HOLDING_COPIES:
                load_event(body)
    return outcome_of(play, stored)


def outcome_of(play: Play, stored: Sequence[str] = ()) -> Decided:
    return Decided(
        events=tuple(play.events),
        state=play.state.but(seq=play.next_seq - 1),
        action=play.actions_run[play.reported_action],
        involved=tuple(play.involved),
        unused_faces=play.chance.unused_faces,
        stored=stored,
    )
