"""What happens to the things that a character carries, in either game."""

from typing import Annotated, Any, Literal

from tapete_engine.base.access import Public, SecretOf
from tapete_engine.base.frozen import Id
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import WeaponState
from tapete_engine.table.event import SheetEvent

GearReason = Literal[
    "ammo_spent",
    "emptied",
    "reloaded",
    "overheated",
    "cooling",
    "cooled",
    "equipped",
    "put_away",
    "dropped",
    "disarmed",
    "picked_up",
    "used",
]


class GearChanged(SheetEvent):
    """A character's weapon or item, as it now stands. A vehicle's weapons change with `vehicle_set`."""

    type: Literal["gear_changed"] = "gear_changed"
    item: Annotated[Id, Public()]
    """The id of the weapon or item."""
    item_name: Annotated[str, Public()]
    """Its name, or else its id."""
    reason: Annotated[GearReason, Public()]
    """What happened to it. `emptied` is a volley's weapon, which needs reloading (F21)."""
    state: Annotated[WeaponState, Public()]
    """Where it now is. Special gear is only ever `equipped`, `stowed` or `dropped`."""
    ammo: Annotated[int | None, SecretOf("character")] = None
    """What is left. Null if none is counted, and when the character's numbers are secret."""
    needs_reload: Annotated[bool, Public()] = False
    """Special: it fired a volley, and has not been reloaded."""
    overheated: Annotated[int, Public()] = 0
    """Special: how many of its wielder's turns must end before it works again (F25)."""
    quantity: Annotated[int | None, SecretOf("character")] = None
    """Special: how many of an item are left. Null for a weapon, and when the character's numbers are secret."""

    def changes(self, sheet: Sheet) -> dict[str, Any]:
        def set_on(things: tuple[Any, ...], *names: str) -> tuple[Any, ...]:
            now = {name: getattr(self, name) for name in names}
            return tuple(one.but(**now) if one.id == self.item else one for one in things)

        if isinstance(sheet, SavageSheet):
            return {"weapons": set_on(sheet.weapons, "state", "ammo")}
        return {
            "weapons": set_on(sheet.weapons, "state", "ammo", "needs_reload", "overheated"),
            "items": set_on(sheet.items, "state", "quantity"),
        }
