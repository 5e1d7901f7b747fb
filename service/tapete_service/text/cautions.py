"""What a reply adds for its sender alone: that something on a sheet will do nothing."""

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.referee.reader import Reader
from tapete_engine.referee.reply import Reply
from tapete_engine.table.events.pieces import CharacterSet, ConditionSet
from tapete_service.text.style import LINE_BREAK, Style
from tapete_service.text.words import Words


def cautions(reply: Reply, reader: Reader, style: Style) -> str:
    """Lines to follow the result. At a table, only for a sheet that the command wrote to."""
    mistyped = {
        sheet.id: sheet.derived.unknown_scopes
        for sheet in reply.characters.values()
        if isinstance(sheet, SavageSheet) and sheet.derived and sheet.derived.unknown_scopes
    }
    if not mistyped:
        return ""
    written = {event.character for event in reply.events if isinstance(event, CharacterSet | ConditionSet)}
    w = Words(reader, style)
    return "".join(
        LINE_BREAK[style.markup] + w.say("unknown_scope", who=w.name(who), scopes=w.listed(scopes, "list.or"))
        for who, scopes in mistyped.items()
        if reply.seq is None or who in written
    )
