"""Who is close enough for what is done hand to hand (C18)."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.chase.track import gap
from tapete_engine.savage.lookup import place_of, vehicle_under
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState


def are_apart(state: TableState, one: str, other: str) -> bool:
    """They are in one chase, and on different cards or no longer both on the track."""
    here, there = place_of(state, one), place_of(state, other)
    if here is None or there is None or here.encounter != there.encounter or here.group == there.group:
        return False
    return bool(gap(here.group, there.group)) or here.group.escaped or there.group.escaped


def require_within_reach(play: Play, sheet: SavageSheet, target: SavageSheet) -> None:
    apart = Phrase("This needs the same card as {target}.", target=target.label)
    play.require(not are_apart(play.state, sheet.id, target.id), "out_of_range", apart)
    ride = vehicle_under(play.state, target.id)
    shut_in = ride and ride.enclosed and ride != vehicle_under(play.state, sheet.id)
    play.require(
        not shut_in, "not_applicable", Phrase("{target} is out of sight inside a vehicle.", target=target.label)
    )
