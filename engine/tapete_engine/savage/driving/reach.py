"""Who is close enough for what is done hand to hand (C18)."""

from tapete_engine.savage.driving.track import gap
from tapete_engine.savage.lookup import place_of
from tapete_engine.table.state import TableState


def are_apart(state: TableState, one: str, other: str) -> bool:
    """They are in one chase, and on different cards or no longer both on the track."""
    here, there = place_of(state, one), place_of(state, other)
    if here is None or there is None or here.encounter != there.encounter or here.group == there.group:
        return False
    return bool(gap(here.group, there.group)) or here.group.escaped or there.group.escaped
