"""Things and money change hands, or fall to the ground and leave it (E2 to E5). Each game charges for it first."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.items import MAX_MONEY
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.table.events.gear import GearPassed, GearReason, MoneyChanged, MoneyReason, Passing
from tapete_engine.table.events.pieces import CharacterSet
from tapete_engine.table.gear.piles import part_of, pile_for, was_split_from, with_added, with_apart, without
from tapete_engine.table.gear.things import Thing, change_thing, count_of
from tapete_engine.table.play import Play


def _rewrite(play: Play, sheet: Sheet) -> None:
    before = play.state.characters[sheet.id]
    changed = tuple(name for name in ("weapons", "items") if getattr(before, name) != getattr(sheet, name))
    play.emit(CharacterSet(character=sheet.id, sheet=sheet, reason="rules", changed_fields=changed))


def let_fall(play: Play, character: str, thing: Thing, quantity: int, reason: GearReason = "dropped") -> None:
    """Part of a pile becomes a pile of its own, which stays on the sheet until somebody picks it up."""
    if quantity < count_of(thing):
        sheet, thing = with_apart(without(play.state.characters[character], thing, quantity), part_of(thing, quantity))
        _rewrite(play, sheet)
    change_thing(play, character, thing, reason, state="dropped")


def take_back(play: Play, character: str, thing: Thing, quantity: int, state: str) -> None:
    """What was dropped from a pile goes back into it."""
    sheet = play.state.characters[character]
    pile = pile_for(sheet, thing)
    if quantity == count_of(thing) and not (pile and was_split_from(thing, pile)):
        change_thing(play, character, thing, "picked_up", state=state)
    else:
        hand_over(play, character, character, thing, quantity, state, "picked_up")


def hand_over(play: Play, source: str, receiver: str, thing: Thing, quantity: int, state: str, how: Passing) -> Thing:
    """Gives the pile that it is now in."""
    _rewrite(play, without(play.state.characters[source], thing, quantity))
    richer, pile = with_added(play.state.characters[receiver], part_of(thing, quantity).but(state=state, lies_at=None))
    _rewrite(play, richer)
    play.emit(GearPassed(character=receiver, source=source, how=how, item_name=thing.label, quantity=quantity))
    return pile


def change_money(play: Play, sheet: SavageSheet, change: float, reason: MoneyReason) -> None:
    """Both amounts are whole cents, so rounding makes the sum exact."""
    money = round(sheet.money + change, 2)
    if money < 0:
        raise Illegal("not_applicable", Phrase("{who} does not have that much money.", who=sheet.label))
    if money > MAX_MONEY:
        raise Illegal("limit_reached", Phrase("A sheet holds at most {most:,} in money.", most=MAX_MONEY))
    play.emit(MoneyChanged(character=sheet.id, reason=reason, change=change, money=money))


def hand_money_over(play: Play, source: SavageSheet, receiver: SavageSheet, money: float, how: Passing) -> None:
    change_money(play, source, -money, "passed")
    change_money(play, receiver, money, "passed")
    play.emit(GearPassed(character=receiver.id, source=source.id, how=how, money=money))


def forget_spots(play: Play, encounter: str) -> None:
    """Its map goes with an encounter, and another may get its id."""

    def lifted(things: tuple[Thing, ...]) -> tuple[Thing, ...]:
        return tuple(
            one.but(lies_at=None) if one.lies_at and one.lies_at.encounter == encounter else one for one in things
        )

    for sheet in list(play.state.characters.values()):
        if any(one.lies_at and one.lies_at.encounter == encounter for one in sheet.gear):
            _rewrite(play, sheet.but(weapons=lifted(sheet.weapons), items=lifted(sheet.items)))
