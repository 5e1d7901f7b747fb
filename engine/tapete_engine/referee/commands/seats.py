"""Adding, editing and revoking seats."""

from typing import ClassVar

from tapete_engine.base.frozen import EMPTY, Ids, Name
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.model.meta import GivenMeta
from tapete_engine.referee.commands.meta import MetaChanges, change_meta
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.events.table import SeatRevoked, SeatSet
from tapete_engine.table.play import Play
from tapete_engine.table.seats import Seat, SeatRole

MAX_SEATS = 100


def _set_seat(play: Play, seat: Seat) -> None:
    if seat.characters and seat.role != "player":
        raise Malformed(
            "invalid_request",
            Phrase("characters: only a player's seat has them, and this is a {role}'s.", role=seat.role),
        )
    # A seat keeps a removed character's id, in case an undo brings it back.
    held = before.characters if (before := play.state.seats.get(seat.id)) else ()
    for character in seat.characters:
        if character not in held:
            play.find(character)
    play.emit(SeatSet(seat=seat.id, snapshot=seat))
    ruleset_of(play.state).roster_changed(play)


class AddSeat(Command, tag="add_seat"):
    """A place at the table for one person or program."""

    undoable: ClassVar[bool] = False
    name: Name
    """What the person is called."""
    role: SeatRole = "player"
    """A `spectator` only watches. A `bot` watches too, and may act as any player with `as_seat`."""
    characters: Ids = ()
    """The ids of the characters that a player runs."""
    meta: GivenMeta = EMPTY
    """The client's own JSON object, of up to 4 KB. No rule reads it."""

    def begin(self, play: Play) -> Steps:
        if len(play.state.seats) >= MAX_SEATS:
            raise Illegal("limit_reached", Phrase("A table has at most {most} seats.", most=MAX_SEATS))
        _set_seat(play, Seat(id=f"s{play.next_seq}", **dict(self)))
        return ()


class SeatChanges(MetaChanges):
    """Only what is given changes. A seat's role cannot."""

    name: Name | None = None
    """What the person is called."""
    characters: Ids | None = None
    """The ids of all the characters that a player is to run, in place of the present ones."""


class EditSeat(SeatChanges, Command, tag="edit_seat"):
    undoable: ClassVar[bool] = False
    seat: str

    def begin(self, play: Play) -> Steps:
        if "meta" in self.model_fields_set:
            change_meta(play, "seat", self.seat, self.meta)
        _set_seat(play, play.find_seat(self.seat).but(**self.model_dump(exclude={"seat", "meta"}, exclude_none=True)))
        return ()


class ReissueToken(Command, tag="reissue_token"):
    """Records that a seat's token was replaced, so that whoever still holds the old one is cut off."""

    undoable: ClassVar[bool] = False
    seat: str

    def begin(self, play: Play) -> Steps:
        play.emit(SeatSet(seat=self.seat, snapshot=play.find_seat(self.seat)))
        return ()


class RevokeSeat(Command, tag="revoke_seat"):
    undoable: ClassVar[bool] = False
    seat: str

    def begin(self, play: Play) -> Steps:
        if play.find_seat(self.seat).is_gm and sum(seat.is_gm for seat in play.state.seats.values()) == 1:
            raise Illegal("in_use", Phrase("This is the table's only GM seat; add another before revoking it."))
        play.emit(SeatRevoked(seat=self.seat))
        return ()
