"""The requests about things that are worth trying for a character of either game."""

from collections.abc import Hashable, Iterator
from itertools import islice

from tapete_engine.model.either import Sheet
from tapete_engine.table.gear.ground import within_reach
from tapete_engine.table.gear.piles import is_full
from tapete_engine.table.gear.things import is_loose
from tapete_engine.table.play import Play
from tapete_engine.table.ruleset import Candidate, Likeness

MAX_OTHERS_THINGS = 20


def passing(play: Play, sheet: Sheet, actor: Hashable = None, as_target: Likeness | None = None) -> Iterator[Candidate]:
    """One `give` stands for all that they carry. Those with the same `actor` share their trials."""
    request = {"character": sheet.id}
    carried = next((one for one in (*sheet.items, *sheet.weapons) if is_loose(one) and one.state != "dropped"), None)
    if carried or (money := vars(sheet).get("money")):
        goods = {"item": carried.id} if carried else {"money": money}
        yield Candidate(
            "actions", {"action": "give", **request, **goods}, "target", actor and (actor, "give"), as_target
        )
    for owner, thing in islice(within_reach(play, sheet), MAX_OTHERS_THINGS):
        alike = (actor, owner.id, thing.id) if actor and not is_full(sheet) else None
        yield Candidate("actions", {"action": "pick_up", **request, "item": thing.id, "owner": owner.id}, None, alike)
