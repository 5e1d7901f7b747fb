"""Events about an encounter's map, and the pieces on it."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public, Subject
from tapete_engine.base.frozen import Id, with_item, without_item
from tapete_engine.base.guarded import Inside
from tapete_engine.model.either import Encounter
from tapete_engine.model.map import BattleMap, Placement, Square
from tapete_engine.table.event import EncounterEvent, Event


class MapSet(EncounterEvent):
    """An encounter got a map or lost it, or its size or terrain changed."""

    type: Literal["map_set"] = "map_set"
    map: Annotated[BattleMap | None, Inside()]
    """The whole map, as it now stands; null if there is none."""

    def changed(self, encounter: Encounter) -> Encounter:
        return encounter.but(map=self.map)


class _PieceEvent(EncounterEvent):
    piece: Annotated[Id, Subject()]
    """The id of a character or vehicle."""

    def placed(self, before: Placement | None) -> Placement | None:
        raise NotImplementedError

    def changed(self, encounter: Encounter) -> Encounter:
        if encounter.map is None:
            raise ValueError("the encounter has no map")
        pieces = encounter.map.pieces
        now = self.placed(pieces.get(self.piece))
        pieces = with_item(pieces, self.piece, now) if now else without_item(pieces, self.piece)
        return encounter.but(map=encounter.map.but(pieces=pieces))


class PiecePlaced(_PieceEvent):
    """A piece was put on the map, taken off it, or set down elsewhere without walking there."""

    type: Literal["piece_placed"] = "piece_placed"
    placement: Annotated[Placement | None, Public()]
    """Where it now stands; null if it is off the map."""

    def placed(self, before: Placement | None) -> Placement | None:
        return self.placement


class PieceMoved(_PieceEvent):
    """A character walked across the map. A move that a free attack interrupts has one of these for each part."""

    type: Literal["piece_moved"] = "piece_moved"
    start: Annotated[Square, Public()]
    """Where it stood."""
    path: Annotated[tuple[Square, ...], Public()]
    """The squares that it stepped into, in order. It now stands on the last."""
    squares: Annotated[float, Public()]
    """The movement that this cost (M8)."""

    def placed(self, before: Placement | None) -> Placement | None:
        return before and before.but(x=self.path[-1].x, y=self.path[-1].y)


class MapOverruled(Event):
    """The GM gave something that the map would have said (M6)."""

    type: Literal["map_overruled"] = "map_overruled"
    character: Annotated[Id, Subject()]
    """The id of whoever acts."""
    target: Annotated[Id | None, Subject()]
    """The id of whom it is about; null if it is about the whole action."""
    fields: Annotated[tuple[str, ...], Public()]
    """The request's fields that replaced the map's word, such as `distance` or `cover`."""
