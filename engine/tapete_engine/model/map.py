"""A battle map: its terrain, and where each piece stands (M1)."""

from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.frozen import EMPTY, Id, Name
from tapete_engine.base.guarded import Guarded, Plain
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.sameness import Same
from tapete_engine.geometry.ground import Ground, Patch, TerrainKind
from tapete_engine.geometry.squares import Box, Diagonals, Point, square_name

MAX_MAP_SIDE = 200
MAX_TERRAIN = 1_000
MAX_PLACED = 300
MAX_PIECE_SIDE = 12
_Coordinate = Annotated[int, Field(ge=0, lt=MAX_MAP_SIDE)]
_Side = Annotated[int, Field(ge=1, le=MAX_MAP_SIDE)]


class Square(Plain):
    """One square of a map. People read (2, 6) as C7."""

    x: _Coordinate
    """Its column, from 0 at the left."""
    y: _Coordinate
    """Its row, from 0 at the top."""

    @classmethod
    def of(cls, point: Point) -> "Square":
        return Square.unchecked(x=point[0], y=point[1])

    @property
    def point(self) -> Point:
        return self.x, self.y

    @property
    def label(self) -> str:
        return square_name(self.x, self.y)


class Terrain(Square):
    """A rectangle of terrain, from its top left square. Where several overlap, all count."""

    kind: TerrainKind
    """A `wall` stops lines and steps, `cover` hinders shots, and a step into `rough` ground costs double."""
    width: _Side = 1
    """In squares."""
    height: _Side = 1
    """In squares."""
    cover: Annotated[int, Field(ge=2, le=8)] | None = None
    """The penalty to hit, which `cover` needs and the other kinds do not take (M3)."""

    @model_validator(mode="after")
    def _cover_has_a_value(self) -> Self:
        if (self.kind == "cover") != (self.cover is not None):
            raise ValueError(Phrase("terrain of the kind `cover` needs a `cover` from 2 to 8, and no other takes one"))
        return self


class Placement(Square):
    """Where a character or vehicle stands, by its top left square."""

    squares: Annotated[int, Field(ge=1, le=MAX_PIECE_SIDE)] = 1
    """It covers this many squares each way."""
    side: Name | None = None
    """Pieces of one side are allies, and one with none is nobody's ally or foe. At a table, by default the
    combatant's."""

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.squares)


Placements = Annotated[dict[Id, Placement], Field(max_length=MAX_PLACED)]


class BattleMap(Guarded):
    """A grid of squares, from which distance, cover and neighbours follow."""

    width: Annotated[_Side, Public()]
    """In squares."""
    height: Annotated[_Side, Public()]
    """In squares."""
    diagonals: Annotated[Diagonals, Public()] = "one"
    """A diagonal step is `one` square, `alternating` between one and two, or its `exact` length (M2)."""
    pieces: Annotated[Placements, Mention()] = EMPTY
    """By the id of a character or vehicle. The hidden are left out for those who may not see them."""
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MAX_TERRAIN), Public()] = ()
    """Walls, cover and rough ground."""

    @model_validator(mode="after")
    def _all_fits(self) -> Self:
        for one in self.terrain:
            if one.x + one.width > self.width or one.y + one.height > self.height:
                raise ValueError(
                    Phrase(
                        "the terrain at {square} goes off a map of {width} by {height}",
                        square=one.label,
                        width=self.width,
                        height=self.height,
                    )
                )
        ground = self.ground
        for piece, place in self.pieces.items():
            if ground.is_open(place.box):
                continue
            if ground.holds(place.box):
                raise ValueError(Phrase("{piece!r} at {square} is on a wall", piece=piece, square=place.label))
            raise ValueError(
                Phrase(
                    "{piece!r} at {square} is off a map of {width} by {height}",
                    piece=piece,
                    square=place.label,
                    width=self.width,
                    height=self.height,
                )
            )
        return self

    @property
    def ground(self) -> Ground:
        return _ground(self.width, self.height, self.diagonals, Same(self.terrain))


@lru_cache(maxsize=32)
def _ground(width: int, height: int, diagonals: Diagonals, terrain: Same[tuple[Terrain, ...]]) -> Ground:
    patches = (Patch(one.kind, one.x, one.y, one.width, one.height, one.cover or 1) for one in terrain.value)
    return Ground(width, height, diagonals, patches)
