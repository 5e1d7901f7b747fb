"""How far Shrink can go."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.powers.rows import Power
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.body import size_of
from tapete_engine.savage.stats import toughness
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

_LEAST_SIZE, _LEAST_TOUGHNESS = -2, 2


def room_to_shrink(state: TableState, power: Power, target: SavageSheet) -> int:
    """In points of Size. An earlier casting takes up none of it, since the two do not add up (P15)."""
    whole = target.but(conditions=tuple(one for one in target.conditions if one.name != power.key))
    return max(0, min(size_of(state, whole) - _LEAST_SIZE, toughness(state, whole) - _LEAST_TOUGHNESS))


def require_room_to_shrink(play: Play, power: Power, target: SavageSheet, size: int) -> None:
    """Not of one whose numbers are secret, since the refusal would tell them."""
    room = room_to_shrink(play.state, power, target)
    too_far = Phrase(
        "Nobody shrinks past Size −2 or Toughness 2, so {who} can lose at most {most} Size.",
        who=target.label,
        most=room,
    )
    play.require(size <= room or target.secret_stats, "not_applicable", too_far)
