"""Splitting and joining piles of things that are alike. These functions only make new sheets."""

from itertools import count
from typing import Any

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.items import MAX_ITEMS, SavageItem
from tapete_engine.model.savage.weapon import MAX_WEAPONS
from tapete_engine.model.special.gear import Item
from tapete_engine.table.gear.things import Thing, count_of

MAX_IN_A_PILE = 1_000_000
_MOST = {"items": MAX_ITEMS, "weapons": MAX_WEAPONS}
_LONGEST_STEM = 60
_NOT_COMPARED = ("id", "name", "state", "quantity", "lies_at")


def _field_for(thing: Thing) -> str:
    return "items" if isinstance(thing, SavageItem | Item) else "weapons"


def _is_counted(thing: Thing) -> bool:
    return vars(thing).get("quantity") is not None


def _nature(thing: Thing) -> dict[str, Any]:
    return {name: value for name, value in vars(thing).items() if name not in _NOT_COMPARED}


def pile_for(sheet: Sheet, thing: Thing) -> Thing | None:
    """The one that it would join: carried, counted, of the same name and alike in everything else."""
    if not _is_counted(thing):
        return None
    namesakes = (one for one in getattr(sheet, _field_for(thing)) if one.label == thing.label and _is_counted(one))
    carried = (one for one in namesakes if one.state not in ("dropped", "destroyed"))
    return next((one for one in carried if _nature(one) == _nature(thing)), None)


def was_split_from(part: Thing, pile: Thing) -> bool:
    return part.id.startswith(f"{pile.id[:_LONGEST_STEM]}-")


def is_full(sheet: Sheet) -> bool:
    return any(len(getattr(sheet, field)) >= most for field, most in _MOST.items())


def part_of(thing: Thing, quantity: int) -> Thing:
    return thing.but(quantity=quantity) if _is_counted(thing) else thing


def _replacing(sheet: Sheet, thing: Thing, *instead: Thing) -> Sheet:
    field = _field_for(thing)
    things = (new for one in getattr(sheet, field) for new in (instead if one.id == thing.id else (one,)))
    return sheet.but(**{field: tuple(things)})


def without(sheet: Sheet, thing: Thing, quantity: int) -> Sheet:
    left = count_of(thing) - quantity
    return _replacing(sheet, thing, *([part_of(thing, left)] if left else []))


def with_apart(sheet: Sheet, thing: Thing) -> tuple[Sheet, Thing]:
    """It gets a pile of its own. If its id is taken it gets the next, as in `rope-2`, and keeps its name."""
    field = _field_for(thing)
    if len(getattr(sheet, field)) >= _MOST[field]:
        raise _no_room(sheet, thing)
    taken = {one.id for one in sheet.gear}
    if thing.id in taken:
        free = next(new for n in count(2) if (new := f"{thing.id[:_LONGEST_STEM]}-{n}") not in taken)
        thing = thing.but(id=free, name=thing.label)
    return sheet.but(**{field: (*getattr(sheet, field), thing)}), thing


def with_added(sheet: Sheet, thing: Thing) -> tuple[Sheet, Thing]:
    """Also gives the pile that it is now in. One that is taken in hand brings its pile with it."""
    if (pile := pile_for(sheet, thing)) is None:
        return with_apart(sheet, thing)
    if (total := count_of(pile) + count_of(thing)) > MAX_IN_A_PILE:
        raise _no_room(sheet, thing)
    joined = pile.but(quantity=total, state="equipped" if thing.state == "equipped" else pile.state)
    return _replacing(sheet, pile, joined), joined


def _no_room(sheet: Sheet, thing: Thing) -> Illegal:
    return Illegal(
        "limit_reached", Phrase("The sheet of {who} has no room for {item}.", who=sheet.label, item=thing.label)
    )
