"""Keeps the prose of a hidden or secret import from players, who would otherwise read it on a reveal."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.referee.importing.sheets import MAX_NOTES, prose_of, with_prose_for_the_gm
from tapete_service.imports.files import Imported


def kept_secret(imported: Imported, *, hidden: bool, secret_stats: bool) -> Imported:
    if not (hidden or secret_stats):
        return imported
    cut = (
        Phrase(
            "{who}: with the weapons' notes, the GM's were cut at {most:,} characters.", who=one.label, most=MAX_NOTES
        )
        for one in imported.sheets
        if len(prose_of(one)) > MAX_NOTES
    )
    sheets = (with_prose_for_the_gm(one).but(hidden=hidden, secret_stats=secret_stats) for one in imported.sheets)
    return Imported(tuple(sheets), (*imported.warnings, *cut))
