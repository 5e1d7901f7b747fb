"""Saying something at the table."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from tapete_engine.base.frozen import Id, Text
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.piece import Piece
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.events.story import MessagePosted
from tapete_engine.table.play import Play


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError(Phrase("a message must say something"))
    return text


class PostMessage(Command, tag="post_message"):
    """Words for the log and the round's post. It takes no turn, and waits for no decision."""

    gm_only: ClassVar[bool] = False
    undoable: ClassVar[bool] = False
    text: Annotated[Text, Field(min_length=1), AfterValidator(_not_blank)]
    """Plain text, which no rule reads."""
    character: Id | None = None
    """The id of the character who speaks, whom a player must run; null to speak as the seat."""
    visibility: Literal["all", "whisper"] = "all"
    """A `whisper` reaches the GM, the sender, the character's player and the seats in `to`."""
    to: Annotated[tuple[Id, ...], Field(max_length=100)] = ()
    """The ids of seats to whisper to. Giving any makes the message a whisper."""

    def begin(self, play: Play) -> Steps:
        if self.character:
            self._require_known(play, play.find_own(self.character))
        if whisper := self.visibility == "whisper" or bool(self.to):
            play.whisper(self.character, self.to)
        seat = play.caller
        play.emit(
            MessagePosted(seat=seat.id, seat_name=seat.name, character=self.character, text=self.text, whisper=whisper)
        )
        return ()

    def _require_known(self, play: Play, speaker: Piece) -> None:
        """A whisper to somebody who may not know of its speaker would never arrive."""
        for seat in map(play.find_seat, self.to):
            if speaker.hidden and not seat.runs(speaker.id):
                unheard = Phrase(
                    "{who} is hidden from {seat}, who would not get the message. Send it with no `character`.",
                    who=speaker.label,
                    seat=seat.name,
                )
                raise Illegal("not_applicable", unheard)
