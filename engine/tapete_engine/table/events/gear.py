"""What happens to the things that a character carries, in either game."""

from typing import Annotated, Any, Literal

from tapete_engine.base.access import Mention, Public, SecretOf, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import WeaponState
from tapete_engine.model.spot import LiesAt
from tapete_engine.table.event import Event, SheetEvent, SheetNumbersEvent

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
    "thrown",
]
Passing = Literal["given", "picked_up", "taken"]
MoneyReason = Literal["passed", "spent", "awarded"]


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
    """How many are left. Null for a weapon that is not counted, and when the character's numbers are secret."""
    lies_at: Annotated[LiesAt, Public()] = None
    """Its square, while it is `dropped` on a map. Left out if null."""

    def changes(self, sheet: Sheet) -> dict[str, Any]:
        def set_on(things: tuple[Any, ...], *names: str) -> tuple[Any, ...]:
            now = {name: getattr(self, name) for name in names}
            return tuple(one.but(**now) if one.id == self.item else one for one in things)

        of_a_weapon = ("quantity",) if isinstance(sheet, SavageSheet) else ("needs_reload", "overheated")
        return {
            "weapons": set_on(sheet.weapons, "state", "lies_at", "ammo", *of_a_weapon),
            "items": set_on(sheet.items, "state", "lies_at", "quantity"),
        }


class GearPassed(Event):
    """A thing or some money came into a character's hands. The events just before it change the sheets."""

    type: Literal["gear_passed"] = "gear_passed"
    character: Annotated[Id, Subject()]
    """The id of whoever has it now."""
    source: Annotated[Id | None, Mention()]
    """The id of whoever had it; null if they are hidden."""
    how: Annotated[Passing, Public()]
    """It was `given`, `picked_up` from the ground, or `taken` from somebody who is down."""
    item_name: Annotated[str | None, Public()] = None
    """Its name, or else its id. Null for money."""
    quantity: Annotated[int | None, Public()] = None
    """How many. Null for money."""
    money: Annotated[float | None, Public()] = None
    """How much. Null for a thing."""


class MoneyChanged(SheetNumbersEvent):
    """A savage character's money rose or fell."""

    type: Literal["money_changed"] = "money_changed"
    reason: Annotated[MoneyReason, Public()]
    """With `passed`, a `gear_passed` follows and says between whom."""
    change: Annotated[float, Public()]
    """Negative for a loss."""
    money: Annotated[float, Public()]
    """What they now have."""

    def changes(self, sheet: Sheet) -> dict[str, Any]:
        return {"money": self.money}
