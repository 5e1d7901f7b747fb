"""Who sits at a table."""

from typing import Annotated, Literal

from tapete_engine.base.access import Mention, Public
from tapete_engine.base.frozen import EMPTY, Ids, Name
from tapete_engine.base.guarded import Guarded
from tapete_engine.model.meta import Meta

SeatRole = Literal["gm", "player", "spectator", "bot"]


class Seat(Guarded):
    """One person's or program's place at a table."""

    id: Annotated[str, Public()]
    """Made by the server. `as_seat` and a whisper's `to` take it."""
    name: Annotated[Name, Public()]
    """What the person is called."""
    role: Annotated[SeatRole, Public()]
    """A `bot` sees what a spectator sees, and may act on behalf of any player."""
    characters: Annotated[Ids, Mention()] = ()
    """The ids of the characters that a player runs."""
    meta: Annotated[Meta, Public()] = EMPTY
    """The client's own JSON object, of up to 4 KB. No rule reads it. Left out when it is empty."""

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def runs(self, character: str) -> bool:
        return self.role == "gm" or character in self.characters


# Stands in for a caller where there is none: in stateless calls, and when a deadline passes.
REFEREE = Seat(id="referee", name="Referee", role="gm")
# Sees what every seat sees. No audience has its id.
SPECTATOR = Seat(id="", name="Spectator", role="spectator")
