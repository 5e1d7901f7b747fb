"""The castings, and the actions on powers, that are worth trying for a character's agenda."""

from collections.abc import Iterator
from typing import Any

from tapete_engine.model.savage.powers.rows import Power
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.arcana import known_powers, name_to_send
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play
from tapete_engine.table.ruleset import Candidate

# What fills an offer's `choice`, for a power that cannot do without one.
_FIRST_CHOICE: dict[str | None, str] = {"trait": "fighting", "edge": "Dodge"}


def castings(play: Play, sheet: SavageSheet) -> Iterator[Candidate]:
    for known, power in known_powers(play.rules, sheet) if sheet.powers else ():
        request: dict[str, Any] = {"caster": sheet.id, "power": name_to_send(play.rules, known, power)}
        if choice := _FIRST_CHOICE.get(power.asks):
            request["choice"] = choice
        yield from _ways_to_cast(play, sheet, power, request)


def _ways_to_cast(play: Play, sheet: SavageSheet, power: Power, request: dict[str, Any]) -> Iterator[Candidate]:
    """On a map, an area is aimed at the nearest foe's square."""
    if power.template and (board := board_of(play.state, sheet.id)):
        for foe in board.foes_of(sheet.id)[:1]:
            x, y = board.box(foe).corner
            yield Candidate("cast", {**request, "at": {"x": x, "y": y}})
        return
    if not power.hostile:
        yield Candidate("cast", request)
    if power.range != "self" and power.routine != "summon":
        yield Candidate("cast", request, "targets")


def upkeep_of_powers(play: Play, sheet: SavageSheet) -> Iterator[Candidate]:
    for running in sheet.running_powers:
        for action in ("maintain", "drop_power"):
            yield Candidate("actions", {"action": action, "character": sheet.id, "power": running.id})
    if effects_of(play.state, sheet).may_grant("drains_soul"):
        yield Candidate("actions", {"action": "soul_drain", "character": sheet.id})
    sheets = (one for one in play.state.characters.values() if one.conditions and one.has("unconscious"))
    if any(condition.enchantment for one in sheets for condition in one.conditions):
        yield Candidate("actions", {"action": "rouse", "character": sheet.id}, "target")
