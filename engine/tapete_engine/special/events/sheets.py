"""Events that change a special sheet."""

from typing import Annotated, Any, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Public, SecretOf
from tapete_engine.base.frozen import Id
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.table.event import SheetEvent, SheetNumbersEvent

HpReason = Literal["hit", "damage", "burning", "poisoned", "unstable", "cost", "healing", "spared"]


class HpChanged(SheetEvent):
    """A character took damage or was healed (F14)."""

    type: Literal["hp_changed"] = "hp_changed"
    reason: Annotated[HpReason, Public()]
    """`hit` is an attack's and `damage` is from `apply-damage`. `spared` lifts one whom the GM saved to a point short
    of death."""
    damage: Annotated[int | None, Public()] = None
    """Before DR. Null when hit points are gained."""
    dr: Annotated[int | None, SecretOf("character")] = None
    """The DR that counted. Null when hit points are gained, and when the character's numbers are secret."""
    change: Annotated[int | None, SecretOf("character")] = None
    """Negative for a loss. Null when the character's numbers are secret."""
    hp: Annotated[int | None, SecretOf("character")] = None
    """How many the character now has. Null when their numbers are secret."""

    def changes(self, sheet: SpecialSheet) -> dict[str, Any]:
        return {"hp": self.hp}


class XpChanged(SheetNumbersEvent):
    """A character gained XP (F4)."""

    # It would tell a blind roll's outcome, and takes nothing away.
    reaches_its_player: ClassVar = False
    type: Literal["xp_changed"] = "xp_changed"
    change: Annotated[int, Public()]
    """What was gained, with the bonus for being Rested."""
    xp: Annotated[int, Public()]
    """How much the character now has."""
    reason: Annotated[Literal["miss", "award"], Public()]
    """A missed check, or the GM's `award_xp`."""

    def changes(self, sheet: SpecialSheet) -> dict[str, Any]:
        return {"xp": self.xp}


class LastWeaponSet(SheetEvent):
    """Bookkeeping for bolt weapons (F22), with nothing to show. Only the GM sees this event."""

    shown_to: ClassVar = "gm"
    type: Literal["last_weapon_set"] = "last_weapon_set"
    weapon: Annotated[Id | None, GmOnly()]
    """The id of the weapon that the character's last action attacked with; null after any other action."""

    def changes(self, sheet: SpecialSheet) -> dict[str, Any]:
        return {"last_weapon": self.weapon}
