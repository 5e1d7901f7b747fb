"""A map together with the sheets on it, which answers who is near whom (M2 to M5, M11, M13)."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from tapete_engine.geometry.squares import Box, steps_between
from tapete_engine.geometry.templates import Area
from tapete_engine.model.either import Encounter
from tapete_engine.model.map import BattleMap, Placement
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.table.state import TableState

_PAST_REACH = ("dead", "underground")


class Neighbours(NamedTuple):
    """Those adjacent to a target, apart from its attacker, each kind in the order of their ids."""

    foes: tuple[str, ...] = ()
    """On the attacker's side."""
    allies: tuple[str, ...] = ()
    """On the target's."""
    others: tuple[str, ...] = ()


class Board:
    """It is true of one state, so ask for another after any event."""

    def __init__(self, state: TableState, encounter: Encounter, battle_map: BattleMap) -> None:
        self.state, self.encounter, self.map, self.ground = state, encounter, battle_map, battle_map.ground
        self.riders = _riders(state, battle_map) if state.crews else {}
        """For each character aboard a vehicle on the map, that vehicle's id."""
        self.places = battle_map.pieces
        """Whoever is aboard a vehicle is where it is."""
        self._boxes: dict[str, Box] = {}
        self._foes: dict[str, dict[str, float]] = {}
        self._lines: dict[tuple[str, str], bool] = {}
        if self.riders:
            self.places = self.places | {rider: self._seat(rider, ride) for rider, ride in self.riders.items()}

    def _seat(self, rider: str, vehicle: str) -> Placement:
        own, ride = self.map.pieces.get(rider), self.map.pieces[vehicle]
        return ride.but(side=(own.side if own else self.encounter.side_of(rider)) or ride.side)

    def __contains__(self, piece: str) -> bool:
        return piece in self.places

    def box(self, piece: str) -> Box:
        return self._boxes.get(piece) or self._boxes.setdefault(piece, self.places[piece].box)

    def distance(self, one: str, other: str) -> float:
        return self.ground.distance(self.box(one), self.box(other))

    def cover(self, shooter: str, target: str) -> int | None:
        """None if there is no line."""
        return self.ground.cover_between(self.box(shooter), self.box(target))

    def has_line(self, one: str, other: str) -> bool:
        pair = (one, other) if one < other else (other, one)
        if pair not in self._lines:
            self._lines[pair] = self.ground.has_line(self.box(one), self.box(other))
        return self._lines[pair]

    def reaches(self, one: str, other: str, reach: int = 0) -> bool:
        """With no reach, whether they are adjacent."""
        ours, theirs = self.box(one), self.box(other)
        return steps_between(ours, theirs) <= 1 + reach and self.ground.has_line(ours, theirs)

    def are_allies(self, one: str, other: str) -> bool:
        side = self.places[one].side
        return side is not None and side == self.places[other].side

    def are_foes(self, one: str, other: str) -> bool:
        ours, theirs = self.places[one].side, self.places[other].side
        return ours != theirs and None not in (ours, theirs)

    def stands(self, piece: str) -> bool:
        """It takes up its squares: it is in sight, and a vehicle or a character on their own feet."""
        if (sheet := self.state.characters.get(piece)) is None:
            return not self.state.vehicles[piece].hidden
        return not sheet.hidden and not sheet.is_down and piece not in self.riders

    @cached_property
    def standing(self) -> dict[str | None, dict[str, Box]]:
        """The pieces that take up their squares, by side."""
        sides: dict[str | None, dict[str, Box]] = {}
        for one in filter(self.stands, self.map.pieces):
            sides.setdefault(self.places[one].side, {})[one] = self.box(one)
        return sides

    def around(self, piece: str, reach: int = 0) -> list[str]:
        """The standing characters that are adjacent to it, or within that reach, in the order of their ids."""
        return self._near(piece, reach, self.stands)

    def bodies_around(self, piece: str) -> list[str]:
        """The living who are adjacent to it, hidden or fallen too, as an area would catch them."""
        return self._near(
            piece, 0, lambda one: one not in self.riders and not self.state.characters[one].has(*_PAST_REACH)
        )

    def _near(self, piece: str, reach: int, counts: Callable[[str], bool]) -> list[str]:
        box = self.box(piece)
        left, right, top, bottom = box.x - reach, box.x + box.size + reach, box.y - reach, box.y + box.size + reach
        near = [
            one
            for one, at in self.places.items()
            if at.x <= right and at.y <= bottom and at.x + at.squares >= left and at.y + at.squares >= top
        ]
        characters = (one for one in near if one != piece and one in self.state.characters and counts(one))
        return sorted(one for one in characters if self.ground.has_line(box, self.box(one)))

    def neighbours(self, attacker: str, target: str) -> Neighbours:
        foes, allies, others = [], [], []
        for one in self.around(target):
            if one == attacker:
                continue
            if self.are_allies(one, target):
                allies.append(one)
            elif self.are_allies(one, attacker):
                foes.append(one)
            else:
                others.append(one)
        return Neighbours(tuple(foes), tuple(allies), tuple(others))

    def foes_of(self, piece: str) -> list[str]:
        """The characters of other sides who are up and in sight, the nearest first, then by id."""
        return list(self.distances_to_foes(piece))

    def distances_to_foes(self, piece: str) -> Mapping[str, float]:
        """In the order of `foes_of`."""
        if piece not in self._foes:
            sheets = (self.state.characters.get(one) for one in self.places if self.are_foes(piece, one))
            able = (sheet.id for sheet in sheets if sheet and not sheet.hidden and not sheet.is_down)
            self._foes[piece] = {one: far for far, one in sorted((self.distance(piece, one), one) for one in able)}
        return self._foes[piece]

    def under(self, area: Area) -> list[str]:
        """The pieces that it catches, hidden or not, the nearest to its origin first, then by id."""
        if not self.ground.holds(area.origin):
            return []
        depths = ((area.depth_of(self.ground, self.box(one)), one) for one in self._exposed(area))
        return [one for _, one in sorted((depth, one) for depth, one in depths if depth is not None)]

    def _exposed(self, area: Area) -> Iterator[str]:
        """Nothing reaches the dead, a wreck or a burrower, and a cone does not catch whoever stands where it starts."""
        for one, place in self.places.items():
            piece, ride = self.state.piece(one), self.state.vehicles.get(self.riders.get(one, ""))
            gone = piece is None or (piece.wrecked if isinstance(piece, Vehicle) else piece.has(*_PAST_REACH))
            if not gone and not (ride and ride.enclosed) and (area.is_blast or place.box != area.source):
                yield one


def _riders(state: TableState, battle_map: BattleMap) -> dict[str, str]:
    crews = (crew for crew in state.crews.values() if crew.vehicle in battle_map.pieces)
    return {rider: crew.vehicle for crew in crews for rider in crew.aboard}


def board_of(state: TableState, piece: str) -> Board | None:
    """The map that a character or vehicle is on, if any."""
    for encounter in state.encounters.values():
        if (battle_map := encounter.map) and (
            piece in battle_map.pieces or (state.crews and piece in _riders(state, battle_map))
        ):
            return Board(state, encounter, battle_map)
    return None


def board_in(state: TableState, encounter_id: str) -> Board | None:
    """An encounter's map, if there still is one."""
    encounter = state.encounters.get(encounter_id)
    return Board(state, encounter, encounter.map) if encounter and encounter.map else None
