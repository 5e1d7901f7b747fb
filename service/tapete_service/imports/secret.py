"""Keeps the prose of a hidden or secret import from players, who would otherwise read it on a reveal."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_service.imports.draft import MAX_NOTES
from tapete_service.imports.files import Imported

_WITH_NOTES = ("weapons", "items", "powers")


def kept_secret(imported: Imported, *, hidden: bool, secret_stats: bool) -> Imported:
    if not (hidden or secret_stats):
        return imported
    sheets, warnings = [], list(imported.warnings)
    for sheet in imported.sheets:
        prose = _prose_of(sheet)
        if len(prose) > MAX_NOTES:
            warnings.append(
                Phrase(
                    "{who}: with the weapons' notes, the GM's were cut at {most:,} characters.",
                    who=sheet.label,
                    most=MAX_NOTES,
                )
            )
        bare = {field: tuple(one.but(notes="") for one in getattr(sheet, field)) for field in _WITH_NOTES}
        secret = {"hidden": hidden, "secret_stats": secret_stats, "gm_notes": prose[:MAX_NOTES]}
        sheets.append(sheet.but(notes="", **bare, **secret))
    return Imported(tuple(sheets), tuple(warnings))


def _prose_of(sheet: SavageSheet) -> str:
    owned = (one for field in _WITH_NOTES for one in getattr(sheet, field))
    others = (f"{one.name or one.id}: {one.notes}" for one in owned if one.notes not in sheet.notes)
    return "\n".join(filter(None, (sheet.notes, *others)))
