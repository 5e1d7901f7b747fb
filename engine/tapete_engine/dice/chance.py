"""The one source of chance: entered faces first, then recorded ones, then the injected generator."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed, Overrun
from tapete_engine.dice.traced import Die, Role, fallen

_Item = TypeVar("_Item")

MAX_SIDES = 1_000_000
MAX_DRAWS = 50_000
Faces = dict[Role, Annotated[tuple[Annotated[int, Field(ge=1, le=MAX_SIDES)], ...], Field(max_length=2_000)]]
Generator = Callable[[int], int]
"""Given a number of sides, returns a face from 1 to that number."""


class Draw(NamedTuple):
    """One face as it was drawn, kept so that an action can be amended with the same dice."""

    role: str
    """Followed by `@` and an id where it was drawn for one victim among several."""
    sides: int
    face: int
    entered: bool


# A draw is a value, and finding a common one is quicker than building it.
_draw_of = lru_cache(maxsize=4096)(Draw)


class Chance:
    """It serves one command."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self._entered: dict[Role, deque[int]] = {}
        self._cards: list[str] = []
        self._recorded: dict[tuple[str, int], deque[Draw]] = {}
        self._set_aside: list[Draw] = []
        self._victim_suffix = ""
        self.draws: list[Draw] = []

    def enter(self, faces: Mapping[Role, Iterable[int]], cards: Iterable[str] = ()) -> None:
        for role, values in faces.items():
            self._entered.setdefault(role, deque()).extend(values)
        self._cards.extend(cards)

    def replay(self, draws: Iterable[Draw]) -> None:
        """Use these faces again, each for a die of the same role and size."""
        for draw in draws:
            self._recorded.setdefault((draw.role, draw.sides), deque()).append(draw)

    def stop_replaying(self) -> None:
        """What is rolled from here on belongs to another action, which must not get these faces."""
        self._set_aside = self.unused_draws
        self._recorded = {}

    @contextmanager
    def for_victim(self, victim: str | None) -> Iterator[None]:
        """What is drawn meanwhile is replayed for this victim alone, whoever else an amendment adds or drops."""
        before = self._victim_suffix
        self._victim_suffix = f"@{victim}" if victim else before
        try:
            yield
        finally:
            self._victim_suffix = before

    def roll(self, role: Role, sides: int, *, aces: bool = False) -> Die:
        """One die. If it aces, each highest face is rolled again and added (S2)."""
        draw = self._draw(role, sides)
        face, entered = draw.face, draw.entered
        if not aces or face != sides or sides == 1:
            return fallen(role, sides, (face,), entered)
        faces = [face]
        while faces[-1] == sides:
            faces.append(self._draw(role, sides).face)
        return fallen(role, sides, tuple(faces), entered)

    def pick(self, items: Sequence[_Item]) -> _Item:
        """One item at random; no die is rolled when there is only one."""
        return items[0] if len(items) == 1 else items[self._draw("pick", len(items)).face - 1]

    def card(self, deck: Sequence[str]) -> str:
        """One of the cards left in a deck. A deck has no order, so there is none to leak."""
        if not self._cards:
            draw = self._unentered("card", len(deck))
        elif (card := self._cards.pop(0)) in deck:
            draw = Draw("card", len(deck), deck.index(card) + 1, entered=True)
        else:
            raise Malformed("impossible_card", Phrase("The card {card} is not in the deck now.", card=card))
        self.draws.append(draw)
        return deck[draw.face - 1]

    @property
    def unused_faces(self) -> dict[Role, tuple[int, ...]]:
        return {role: tuple(faces) for role, faces in self._entered.items() if faces}

    @property
    def unused_draws(self) -> list[Draw]:
        return [*self._set_aside, *(draw for draws in self._recorded.values() for draw in draws)]

    def _draw(self, role: Role, sides: int) -> Draw:
        if len(self.draws) >= MAX_DRAWS:
            raise Overrun(
                Phrase("One command may roll at most {most:,} dice, aces included. Do less at once.", most=MAX_DRAWS)
            )
        if self._entered and (entered := self._entered.get(role)):
            if (face := entered.popleft()) > sides:
                raise Malformed(
                    "impossible_face",
                    Phrase("faces.{role} has a {face}, but that die is a d{sides}.", role=role, face=face, sides=sides),
                )
            draw = Draw(role + self._victim_suffix, sides, face, entered=True)
        else:
            draw = self._unentered(role, sides)
        self.draws.append(draw)
        return draw

    def _unentered(self, role: str, sides: int) -> Draw:
        own = role + self._victim_suffix
        if self._recorded and (recorded := self._recorded.get((own, sides)) or self._recorded.get((role, sides))):
            return recorded.popleft()._replace(role=own)
        return _draw_of(own, sides, self._generator(sides), False)
