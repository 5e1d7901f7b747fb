"""The frames for the sockets of one seat that asked for the same things beyond events."""

from collections import deque
from itertools import islice
from typing import NamedTuple

from starlette.types import Message

from tapete_engine.referee.agenda import Agenda
from tapete_engine.table.seats import Seat
from tapete_service.feed.fanout import Fanout, Follower
from tapete_service.text import Style
from tapete_service.text.open_decisions import DecisionsInWords

# A socket that is further behind is told to connect again.
_KEPT_CHARACTERS = 8_000_000


class Wants(NamedTuple):
    """What a socket asked for. The defaults are those of a plain feed, which needs no stream."""

    events: bool = True
    words: Style | None = None
    state: bool = False
    agenda: bool = False
    synced: bool = False


class Stream(Fanout):
    """Its head counts frames, since several may tell of one `seq`."""

    def __init__(self, seat_id: str, wants: Wants, as_of: int) -> None:
        super().__init__(0)
        self.seat_id, self.wants = seat_id, wants
        self.as_of = as_of
        """The `seq` that its frames reach."""
        self.agenda: tuple[Agenda, DecisionsInWords | None] | None = None
        """As it stands, with its words."""
        self.opening: list[Message] | None = None
        """What a socket that joins now starts from, once one has asked."""
        self.readers: set[Follower] = set()
        """All its sockets, whether or not they are keeping up."""
        self.is_broken = False
        self._kept: deque[Message] = deque()
        self._characters = 0

    def frames_after(self, cursor: int, seat: Seat) -> list[tuple[int, Message]] | None:
        if (skipped := len(self._kept) - (self.head - cursor)) < 0:
            return None
        return list(enumerate(islice(self._kept, skipped, None), cursor + 1))

    def extend(self, frames: list[Message], as_of: int) -> None:
        wanted = self.head - min((one.cursor for one in self.readers), default=self.head)
        while len(self._kept) > wanted or self._characters > _KEPT_CHARACTERS:
            self._characters -= len(self._kept.popleft()["text"])
        self._kept.extend(frames)
        self._characters += sum(len(frame["text"]) for frame in frames)
        self.head, self.as_of, self.opening = self.head + len(frames), as_of, None
        if frames:
            self.send_news()

    def break_off(self) -> None:
        self.is_broken = True
        self.release_all()
