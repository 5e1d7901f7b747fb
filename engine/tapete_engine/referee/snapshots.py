"""The form in which a state is stored, to spare a replay of the events that led to it."""

from functools import cache
from typing import Any

from pydantic_core import from_json

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.presets import Preset
from tapete_engine.model.either import Sheet
from tapete_engine.table.state import TableState

# They say how the rest is read, or have a default that follows from another field.
_ALWAYS_STORED = frozenset({"system", "preset", "hp"})


def dump_snapshot(state: TableState) -> str:
    """Sheets and rules leave out what reading them fills in, which makes that three times as quick."""
    characters = {key: _unsaid(one) for key, one in state.characters.items()}
    return state.model_dump_json(exclude={"characters": characters, "rules": _same_as_its_preset(state.rules)})


def load_snapshot(stored: str) -> TableState:
    # Validators that run before a model's own would each turn its JSON into Python values again.
    return TableState.model_validate(from_json(stored))


def _unsaid(sheet: Sheet) -> dict[str, Any]:
    weapons = {place: _same(weapon, _defaults(type(weapon))) for place, weapon in enumerate(sheet.weapons)}
    orders = _same_as_its_preset(sheet.orders)
    return {"weapons": weapons, "orders": orders} | dict.fromkeys(_same(sheet, _defaults(type(sheet))), True)


def _same(model: Frozen, usual: dict[str, Any]) -> set[str]:
    values = vars(model)
    return {name for name, value in usual.items() if values[name] == value}


def _same_as_its_preset(settings: Preset) -> set[str]:
    return _same(settings, _of_preset(type(settings), vars(settings)["preset"]))


@cache
def _defaults(kind: type[Frozen]) -> dict[str, Any]:
    return {name: field.default for name, field in kind.model_fields.items() if name not in _ALWAYS_STORED}


@cache
def _of_preset(kind: type[Preset], preset: str) -> dict[str, Any]:
    return {name: value for name, value in kind.model_validate({"preset": preset}) if name not in _ALWAYS_STORED}
