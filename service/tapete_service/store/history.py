"""The earlier states that an undo goes back to. Those of the last commands are at hand, and the log has the rest."""

from collections.abc import Callable
from typing import NamedTuple

from tapete_engine.referee.decide import Decided
from tapete_engine.table.event import Event, evolve
from tapete_engine.table.events.actions import CommandReceived, Undone
from tapete_engine.table.state import TableState
from tapete_service.store.appender import SNAPSHOT_KEPT_EVERY
from tapete_service.store.log import Log
from tapete_service.store.recent import Recent

# States share all that a command left alone, so one weighs about what its command stored, in characters of JSON.
_ALL_TRAILS_WEIGH = 5_000_000
_A_TRAIL_WEIGHS = 1_000_000
_LONGEST_TRAIL = 64
_WEIGHT_OF_A_TABLE = 50_000
_WEIGHT_OF_A_CHARACTER = 10


class _Stop(NamedTuple):
    state: TableState
    weight: int


Trails = Recent[list[_Stop]]
"""By table, its last states, oldest first."""


def no_trails() -> Trails:
    return Recent(_ALL_TRAILS_WEIGH)


class History:
    """For one command. `log` gives the table's log, with all that came before the command in it."""

    def __init__(self, trails: Trails, table: str, state: TableState, log: Callable[[], Log]) -> None:
        self._trails, self._table, self._log = trails, table, log
        trail = trails.get(table)
        # Only a trail that ends in this very object is known to be of this log: its end may never have been committed.
        self._trail = trail if trail and trail[-1].state is state else [_Stop(state, 0)]

    def event(self, seq: int) -> Event:
        return self._log().event(seq)

    def state_before(self, seq: int) -> TableState:
        known = next((stop.state for stop in reversed(self._trail) if stop.state.seq < seq), None)
        if known and known.seq == seq - 1:
            return known
        log = self._log()
        state = known if known and seq - known.seq <= SNAPSHOT_KEPT_EVERY else log.snapshot(seq - 1)
        events, passed = log.events(state.seq, seq - 1), []
        for event in events:
            if isinstance(event, CommandReceived):
                passed.append(state)
            state = evolve(state, event)
        found = [_stop(one, log.characters_read // len(passed)) for one in passed[-_LONGEST_TRAIL:]]
        self._trail = sorted([*found, *self._trail], key=lambda stop: stop.state.seq)
        return state

    def remember(self, decided: Decided, stored_characters: int) -> None:
        """No undo goes back into what one has taken back, so those states are let go."""
        undone_from = next((one.first_seq for one in decided.events if type(one) is Undone), None)
        kept = [stop for stop in self._trail if stop.state.seq < undone_from] if undone_from else self._trail
        trail = [*kept[1 - _LONGEST_TRAIL :], _stop(decided.state, stored_characters)]
        weight = sum([stop.weight for stop in trail])
        while trail and weight > _A_TRAIL_WEIGHS:
            weight -= trail.pop(0).weight
        self._trails.put(self._table, trail, _WEIGHT_OF_A_TABLE + weight)


def _stop(state: TableState, stored_characters: int) -> _Stop:
    return _Stop(state, stored_characters + _WEIGHT_OF_A_CHARACTER * len(state.characters))
