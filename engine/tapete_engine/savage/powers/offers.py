"""The castings, and the actions on powers, that are worth trying for a character's agenda."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from functools import partial
from typing import Any

from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.powers.rows import Power
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.arcana import known_powers, name_to_send, reach_in_squares
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import place_of, vehicle_under
from tapete_engine.savage.powers.shrinking import room_to_shrink
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play
from tapete_engine.table.ruleset import Candidate, Likeness

# What fills an offer's `choice`, for a power that cannot do without one.
_FIRST_CHOICE: dict[str | None, str] = {"trait": "fighting", "edge": "Dodge"}


def castings(play: Play, sheet: SavageSheet) -> Iterator[Candidate]:
    known_ones = list(known_powers(play.rules, sheet)) if sheet.powers else []
    times = {power.range for _, power in known_ones if isinstance(power.range, int)}
    alike = partial(_as_target, sheet.id, sorted(reach_in_squares(play.state, sheet, one) for one in times))
    for known, power in known_ones:
        request: dict[str, Any] = {"caster": sheet.id, "power": name_to_send(play.rules, known, power)}
        if choice := _FIRST_CHOICE.get(power.asks):
            request["choice"] = choice
        yield from _ways_to_cast(play, sheet, power, request, alike)


def _as_target(caster: str, reaches: list[int], play: Play, piece: Piece) -> Hashable:
    """All that a casting's refusals read of a target, besides its conditions and the line to it."""
    state, board = play.state, board_of(play.state, caster)
    distance = board.distance(caster, piece.id) if board and piece.id in board else None
    beyond = None if distance is None else (board and board.reaches(caster, piece.id), bisect_left(reaches, distance))
    if not isinstance(piece, SavageSheet):
        return piece.id
    place, ride = place_of(state, piece.id), vehicle_under(state, piece.id)
    where = place and place.group.id, ride and ride.id, effects_of(state, piece).perk("out_of_reach")
    return beyond, where, piece.wounded_at, piece.rested_since, bool(piece.running_powers), piece.secret_stats


def _as_shrinkable(power: Power, alike: Likeness, play: Play, piece: Piece) -> Hashable:
    return alike(play, piece), isinstance(piece, SavageSheet) and room_to_shrink(play.state, power, piece) > 0


def _ways_to_cast(
    play: Play, sheet: SavageSheet, power: Power, request: dict[str, Any], alike: Likeness
) -> Iterator[Candidate]:
    """On a map, an area is aimed at the nearest foe's square."""
    if power.template and (board := board_of(play.state, sheet.id)):
        for foe in board.foes_of(sheet.id)[:1]:
            x, y = board.box(foe).corner
            yield Candidate("cast", {**request, "at": {"x": x, "y": y}})
        return
    if not power.hostile:
        yield Candidate("cast", request)
    if power.range != "self" and power.routine != "summon":
        likeness = partial(_as_shrinkable, power, alike) if power.routine == "resize" else alike
        yield Candidate("cast", request, "targets", choices_alike=likeness)


def upkeep_of_powers(play: Play, sheet: SavageSheet) -> Iterator[Candidate]:
    for running in sheet.running_powers:
        for action in ("maintain_power", "drop_power"):
            yield Candidate("actions", {"action": action, "character": sheet.id, "power": running.id})
    if effects_of(play.state, sheet).may_grant("drains_soul"):
        yield Candidate("actions", {"action": "soul_drain", "character": sheet.id})
    sheets = (one for one in play.state.characters.values() if one.conditions and one.has("unconscious"))
    if any(condition.enchantment for one in sheets for condition in one.conditions):
        yield Candidate("actions", {"action": "rouse", "character": sheet.id}, "target")
