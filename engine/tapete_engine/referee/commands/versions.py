"""Refuses an edit that would overwrite what has happened to a sheet since its sender read it."""

from typing import Any

from tapete_engine.base.patch import overwritten
from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.model.piece import Piece
from tapete_engine.table.play import Play


def require_unchanged(play: Play, piece: Piece, changes: dict[str, Any], as_of: int | None) -> None:
    """Only the values that the edit sets count, so one may rename a rifle that has been fired meanwhile."""
    if as_of is None or as_of == play.state.seq or (history := play.context.history) is None:
        return
    if as_of > play.state.seq:
        raise Malformed("invalid_request", Phrase("as_of: the log ends at {seq}.", seq=play.state.seq))
    past = history.state_before(as_of + 1)
    was, seat = past.piece(piece.id), past.seats.get(play.caller.id)
    # A sheet that was not the caller's to read must not be compared for them.
    could_edit = play.caller.is_gm or (seat is not None and seat.runs(piece.id))
    then = was.model_dump(mode="json") if was and could_edit else {}
    now = piece.model_dump(mode="json")
    edits = ((name, patch) for name, patch in changes.items() if name != "meta")
    if fields := [name for name, patch in edits if overwritten(then.get(name), now.get(name), patch)]:
        detail = Phrase(
            "The sheet of {who} has changed since you read it, in {fields}. Read it again.",
            who=piece.label,
            fields=Listing(fields),
        )
        raise Illegal("sheet_changed", detail)
