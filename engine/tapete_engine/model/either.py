"""The values that come in one kind for each game."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Discriminator, Field, Tag

from tapete_engine.base.presets import Preset
from tapete_engine.model.custom import CustomContent
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.orders import SavageOrders
from tapete_engine.model.savage.settings import STANDARD, SavageSettings
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.special.encounter import SpecialEncounter
from tapete_engine.model.special.orders import SpecialOrders
from tapete_engine.model.special.settings import SpecialSettings
from tapete_engine.model.special.sheet import SpecialSheet

System = Literal["savage", "special"]


def _system_of(sheet: Any) -> Any:
    system = sheet.get("system", "savage") if isinstance(sheet, dict) else getattr(sheet, "system", None)
    unlabelled = isinstance(sheet, dict) and "max_hp" in sheet and "system" not in sheet
    return None if unlabelled else f"<{system}>"


# Tags in angle brackets are left out of the field paths in error messages.
Sheet = Annotated[
    Annotated[SavageSheet, Tag("<savage>")] | Annotated[SpecialSheet, Tag("<special>")],
    Discriminator(
        _system_of,
        custom_error_type="unknown_system",
        custom_error_message="a sheet is an object whose system is savage, or special (needed with max_hp)",
    ),
]
Encounter = Annotated[SavageEncounter | SpecialEncounter, Field(discriminator="system")]


class Orders(SpecialOrders, SavageOrders):
    """Standing orders of either game. Only the ones that are given replace the sheet's."""

    presets: ClassVar[dict[str, dict[str, Any]]] = {}

    def given(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)


class Rules(CustomContent, SpecialSettings, SavageSettings, Preset):
    """A preset, and any settings that differ from it. Each game reads only its own."""

    presets: ClassVar[dict[str, dict[str, Any]]] = {"standard": STANDARD}

    preset: Literal["house", "standard"] = "house"
    """Fills in the settings that are left out. `house` is the forum table's; `standard` is nearer the core game."""

    def overridden_by(self, given: dict[str, Any]) -> Self:
        """A table's own content is no part of a preset, so it outlasts a change of one."""
        return super().overridden_by({name: getattr(self, name) for name in CustomContent.model_fields} | given)
