"""A table's named counters (S52)."""

from tapete_engine.table.events.table import CounterSet
from tapete_engine.table.play import Play

MAX_COUNTERS = 100
_HIGHEST = 10**9


def raise_counter(play: Play, name: str) -> None:
    """By 1. One that is not there yet starts from 0, if the table has room for it."""
    counters = play.state.counters
    if name in counters or len(counters) < MAX_COUNTERS:
        play.emit(CounterSet(name=name, value=min(_HIGHEST, counters.get(name, 0) + 1)))
