"""The sheets that players send to the GM."""

from tapete_engine.table.events.submitted import SheetSubmitted, SubmittedSheetClosed
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


@tells(SheetSubmitted)
def _submitted(w: Words, it: SheetSubmitted) -> str:
    key = "submitted.update" if it.snapshot.character else "submitted.new"
    return w.say(key, who=it.seat_name, name=it.snapshot.sheet.label)


@tells(SubmittedSheetClosed)
def _closed(w: Words, it: SubmittedSheetClosed) -> str:
    if it.reason:
        return w.say("submitted.declined_because", name=it.name, text=w.quoted(it.reason))
    return w.say(f"submitted.{it.outcome}", name=it.name)
