"""Weapons and items, in each game's own words."""

from tapete_engine.table.events.gear import GearChanged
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
    ammo = w.aside(w.count("rounds", it.ammo) if it.ammo else None)
    return w.say(f"gear.{it.reason}", who=w.name(it.character), weapon=w.weapon(it.character, it.item), ammo=ammo)


def _special(w: Words, it: GearChanged) -> str:
    count = it.quantity if it.ammo is None else it.ammo
    left = NOTHING if count is None else w.aside(w.count("kit.left", count))
    return w.say(f"kit.{it.reason}", who=w.name(it.character), item=it.item_name, left=left)
