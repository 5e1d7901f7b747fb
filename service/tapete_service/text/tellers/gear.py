"""Weapons and items, in each game's own words."""

from tapete_engine.table.events.gear import GearChanged, GearPassed, MoneyChanged
from tapete_service.text.style import Safe
from tapete_service.text.telling import tells
from tapete_service.text.words import NOTHING, Words


@tells(GearChanged)
def _gear(w: Words, it: GearChanged) -> str | None:
    return _savage(w, it) if w.reader.system == "savage" else _special(w, it)


def _savage(w: Words, it: GearChanged) -> str | None:
    if it.reason == "ammo_spent" and it.ammo != 0:
        left = it.ammo and w.count("kit.left", it.ammo)
        return (
            w.say("kit.ammo_spent", who=w.name(it.character), item=it.item_name, left=w.aside(left)) if left else None
        )
    who, thing = w.name(it.character), w.text(it.item_name)
    if it.reason in ("used", "thrown"):
        left = (
            None
            if it.quantity is None
            else w.count("kit.left", it.quantity)
            if it.quantity
            else w.say("gear.none_left")
        )
        return w.say("kit.used" if it.reason == "used" else "gear.thrown", who=who, item=thing, left=w.aside(left))
    thing = _some(w, it.item_name, it.quantity) if it.reason in ("dropped", "picked_up") else thing
    thing = w.weapon(it.character, it.item) if thing == it.item else thing
    if it.reason == "dropped" and it.lies_at:
        return w.say("gear.dropped_at", who=who, weapon=thing, square=it.lies_at.label)
    ammo = w.aside(w.count("rounds", it.ammo) if it.ammo else None)
    return w.say(f"gear.{it.reason}", who=who, weapon=thing, ammo=ammo)


def _special(w: Words, it: GearChanged) -> str:
    count = it.quantity if it.ammo is None else it.ammo
    left = NOTHING if count is None else w.aside(w.count("kit.left", count))
    if it.reason == "dropped" and it.lies_at:
        thing = _some(w, it.item_name, it.quantity)
        return w.say("gear.dropped_at", who=w.name(it.character), weapon=thing, square=it.lies_at.label)
    return w.say(f"kit.{it.reason}", who=w.name(it.character), item=it.item_name, left=left)


def _some(w: Words, name: str, quantity: int | None) -> Safe:
    return w.say("gear.some", item=name, n=quantity) if quantity and quantity > 1 else w.text(name)


def _amount(w: Words, money: float) -> str:
    return f"{money:.2f}".removesuffix(".00").replace(".", w.say("decimal_mark"))


@tells(GearPassed)
def _passed(w: Words, it: GearPassed) -> str:
    goods = (
        _some(w, it.item_name, it.quantity) if it.item_name else w.say("gear.money", amount=_amount(w, it.money or 0))
    )
    how = it.how if it.source or it.how == "picked_up" else "received"
    return w.say(f"passed.{how}", who=w.name(it.character), source=w.name(it.source), goods=goods)


@tells(MoneyChanged)
def _money(w: Words, it: MoneyChanged) -> str | None:
    if it.reason == "passed":
        return None
    what = "spent" if it.reason == "spent" else "lost" if it.change < 0 else "gained"
    return w.say(
        f"money.{what}", who=w.name(it.character), amount=_amount(w, abs(it.change)), money=_amount(w, it.money)
    )
