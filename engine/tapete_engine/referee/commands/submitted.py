"""A player's own sheet: sending it, and accepting, declining or withdrawing it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden, Illegal, Malformed, Missing
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.submitted import SubmittedSheet
from tapete_engine.referee.commands.imports import ImportCharacters
from tapete_engine.referee.importing.not_applied import not_applied
from tapete_engine.referee.rulesets import admitted
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.event import Event
from tapete_engine.table.events.submitted import SheetSubmitted, SubmittedSheetClosed
from tapete_engine.table.play import Play

MAX_WAITING = 3
MAX_SHEET_CHARACTERS = 100_000
MAX_WARNINGS = 100


def require_submittable(play: Play, sheets: Sequence[Sheet]) -> None:
    if play.caller.role != "player":
        only_players = Phrase("Only a player's seat submits a sheet.")
        raise (
            Illegal("not_applicable", only_players) if play.caller.is_gm else Forbidden("read_only_seat", only_players)
        )
    if len(sheets) > 1:
        raise Malformed(
            "invalid_request", Phrase("The file has {count} characters; submit one at a time.", count=len(sheets))
        )
    admitted(play.state, sheets[0])
    if len(sheets[0].model_dump_json()) > MAX_SHEET_CHARACTERS:
        too_long = Phrase("A submitted sheet has at most {most:,} characters of JSON.", most=MAX_SHEET_CHARACTERS)
        raise Illegal("limit_reached", too_long)


def _tell(play: Play, seat: str, event: Event) -> None:
    """To the GM and that seat alone, whoever hears the rest of the command."""
    action = play.action
    play.action = action.but(audience=(seat,))
    play.emit(event)
    play.action = action


def _close(
    play: Play, one: SubmittedSheet, outcome: Literal["accepted", "declined", "withdrawn"], why: str = ""
) -> None:
    _tell(play, one.seat, SubmittedSheetClosed(submitted=one.id, name=one.sheet.label, outcome=outcome, reason=why))


def _find(play: Play, submitted: str) -> SubmittedSheet:
    """Another player's looks like an absent one."""
    one = play.state.submitted_sheets.get(submitted)
    if one is None or not (play.caller.is_gm or one.seat == play.caller.id):
        raise Missing("unknown_submitted_sheet", Phrase("No submitted sheet {id!r} is waiting.", id=submitted[:80]))
    return one


class SubmitSheet(Command, tag="submit_sheet"):
    """It takes the place of the sender's last one for the same character."""

    gm_only: ClassVar[bool] = False
    sheets: tuple[SavageSheet, ...]
    character: Id | None = None
    warnings: tuple[str, ...] = ()
    only_noted: tuple[str, ...] = ()

    def begin(self, play: Play) -> Steps:
        require_submittable(play, self.sheets)
        seat, (sheet,) = play.caller, self.sheets
        if self.character:
            play.find_own(self.character)
        for one in self._waiting(play):
            if one.character == self.character and (one.character or fold(one.sheet.label) == fold(sheet.label)):
                _close(play, one, "withdrawn")
        if len(self._waiting(play)) >= MAX_WAITING:
            raise Illegal("limit_reached", Phrase("A seat has at most {most} sheets waiting.", most=MAX_WAITING))
        submitted = SubmittedSheet(
            id=str(play.next_seq),
            seat=seat.id,
            character=self.character,
            sheet=sheet,
            warnings=self.warnings[:MAX_WARNINGS],
            not_applied=not_applied(sheet, play.state.rules, self.only_noted),
        )
        _tell(play, seat.id, SheetSubmitted(seat_name=seat.name, submitted=submitted.id, snapshot=submitted))
        return ()

    def _waiting(self, play: Play) -> list[SubmittedSheet]:
        return [one for one in play.state.submitted_sheets.values() if one.seat == play.caller.id]


class AcceptSheet(Command, tag="accept_sheet"):
    submitted: str

    def begin(self, play: Play) -> Steps:
        one = _find(play, self.submitted)
        seat = play.find_seat(one.seat)
        if one.character and not seat.runs(play.find(one.character).id):
            lost = Phrase("{seat} no longer runs {who}.", seat=seat.name, who=play.name_of(one.character))
            raise Illegal("not_applicable", lost)
        _close(play, one, "accepted")
        return ImportCharacters(sheets=(one.sheet,), seat=seat.id, character=one.character).begin(play)


class Declining(Frozen):
    """Why a sheet is turned down."""

    reason: Annotated[str, Field(max_length=1_000)] = ""
    """For its sender alone."""


class DeclineSheet(Declining, Command, tag="decline_sheet"):
    submitted: str

    def begin(self, play: Play) -> Steps:
        _close(play, _find(play, self.submitted), "declined", self.reason)
        return ()


class WithdrawSheet(Command, tag="withdraw_sheet"):
    gm_only: ClassVar[bool] = False
    submitted: str

    def begin(self, play: Play) -> Steps:
        _close(play, _find(play, self.submitted), "withdrawn")
        return ()
