"""What follows from a GM's edit of a sheet. A value that the edit itself sets always stands."""

from collections.abc import Container

from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.campaign.buying import with_printed_moved
from tapete_engine.savage.harm.drained_soul import SOUL_DRAINED, drained_levels
from tapete_engine.savage.stats import starting_bennies
from tapete_engine.table.play import Play


def recovered(before: SavageSheet, after: SavageSheet, given: Container[str]) -> SavageSheet:
    """Wounds or fatigue that are taken off end what healing or rest would have ended (S38, S46)."""
    ended: set[str] = set()
    if after.wounds < before.wounds:
        ended |= {"bleeding_out"} if before.has("exhausted") else {"bleeding_out", "incapacitated"}
        if "lasting_wounds" not in given:
            after = after.but(lasting_wounds=min(after.lasting_wounds, after.wounds))
    if after.fatigue < before.fatigue and before.has("exhausted"):
        still_bleeds = before.has("bleeding_out") and "bleeding_out" not in ended
        ended |= {"exhausted"} if still_bleeds else {"exhausted", "incapacitated"}
    if after.fatigue < drained_levels(before) and "conditions" not in given:
        others = tuple(one for one in after.conditions if one.name != SOUL_DRAINED)
        left = (Condition(name=SOUL_DRAINED, fatigue=after.fatigue),) if after.fatigue else ()
        after = after.but(conditions=(*others, *left))
    if not ended or "conditions" in given or before.has("dead"):
        return after
    return after.but(conditions=tuple(one for one in after.conditions if one.name not in ended))


def adjusted(play: Play, before: SavageSheet, after: SavageSheet, given: Container[str]) -> SavageSheet:
    """Printed numbers move with what they rest on (G5), and a new hero or Wild Card gets their Bennies (S9)."""
    moved = with_printed_moved(play, before, after)
    following = {name: getattr(moved, name) for name in ("parry", "toughness", "pace")}
    if after.player > before.player or after.wild_card > before.wild_card:
        pool = starting_bennies(play.state, after, player=after.player or play.state.is_seated(after.id))
        following["bennies"] = max(after.bennies, pool)
    return after.but(**{name: value for name, value in following.items() if name not in given})
