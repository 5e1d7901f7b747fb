"""Finding a weapon or item on a sheet, and changing its state."""

from typing import Any

from tapete_engine.base.phrase import Listing, Named, Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.items import SavageItem
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.model.special.gear import Item, SpecialWeapon
from tapete_engine.model.spot import Spot
from tapete_engine.table.events.gear import GearChanged, GearReason
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play

Thing = SavageWeapon | SavageItem | SpecialWeapon | Item
_MOST_NAMED = 20
_TOLD = ("state", "ammo", "needs_reload", "overheated", "quantity", "lies_at")


def count_of(thing: Thing) -> int:
    """A weapon that is not counted is one."""
    quantity: int | None = vars(thing).get("quantity")
    return 1 if quantity is None else quantity


def is_loose(thing: Thing) -> bool:
    """Whether it can change hands."""
    return count_of(thing) > 0 and thing.state != "destroyed" and not vars(thing).get("natural")


def listing(things: tuple[Thing, ...]) -> str:
    return Listing(Named(thing.id, thing.label) for thing in things[:_MOST_NAMED]) or Phrase("none")


def find_thing(sheet: Sheet, item: str) -> Thing:
    """Its refusal lists the sheet's gear, so the caller must be one who may see that."""
    if thing := next((thing for thing in sheet.gear if thing.id == item), None):
        return thing
    raise Malformed(
        "unknown_weapon",
        Phrase(
            "{who} has no {item!r}; the sheet has {things}.", who=sheet.label, item=item, things=listing(sheet.gear)
        ),
    )


def require_state(thing: Thing, *states: str) -> None:
    if thing.state not in states:
        wanted = Listing(states, "or")
        raise Illegal(
            "not_applicable",
            Phrase("{thing} is {state}, not {wanted}.", thing=thing.label, state=thing.state, wanted=wanted),
        )


def how_many(sheet: Sheet, thing: Thing, asked: int | None) -> int:
    """By default the whole pile. Not even the GM can force what is not there."""
    there = count_of(thing)
    if not there:
        raise Illegal("not_applicable", Phrase("{who} has no {item} left.", who=sheet.label, item=thing.label))
    if not is_loose(thing):
        raise Illegal("not_applicable", Phrase("{item} cannot change hands.", item=thing.label))
    if asked and asked > there:
        raise Illegal(
            "not_applicable",
            Phrase("There are not {asked} of {item}, only {there}.", asked=asked, item=thing.label, there=there),
        )
    return asked or there


def change_thing(play: Play, character: str, thing: Thing, reason: GearReason, **changes: Any) -> None:
    """On a map, what is let fall stays on that square."""
    if "state" in changes:
        changes["lies_at"] = _underfoot(play, character) if changes["state"] == "dropped" else None
    now = {name: value for name, value in vars(thing.but(**changes)).items() if name in _TOLD}
    play.emit(GearChanged(character=character, item=thing.id, item_name=thing.label, reason=reason, **now))


def _underfoot(play: Play, character: str) -> Spot | None:
    if (board := board_of(play.state, character)) is None:
        return None
    x, y = board.box(character).corner
    return Spot(encounter=board.encounter.id, x=x, y=y)
