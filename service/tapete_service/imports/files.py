"""Recognises a file, and turns it into sheets."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.referee.commands.imports import unused_id
from tapete_engine.table.state import MAX_PIECES
from tapete_service.imports.bonuses import credit_edges
from tapete_service.imports.draft import Draft
from tapete_service.imports.encoding import decoded
from tapete_service.imports.leveldb import refuse_leveldb
from tapete_service.imports.packs import looks_like_json, read_pack
from tapete_service.imports.statblocks.blocks import read_stat_blocks
from tapete_service.imports.text import tidied

MAX_WARNINGS = 2_000
_FENCED_JSON = re.compile(r"```(?:(?:nd)?json[lc]?)?\n(\[?\s*\{.*)```", re.DOTALL)
_DOCUMENTS = {
    b"%PDF": Phrase("a PDF"),
    b"PK\x03\x04": Phrase("a ZIP archive or an office document"),
    b"{\\rtf": Phrase("an RTF document"),
}
_EXPECTED = Phrase("Send JSON from Foundry VTT or Savaged.us, or stat blocks that have `Attributes:` or `Atributos:`.")


class Imported(NamedTuple):
    sheets: tuple[SavageSheet, ...]
    warnings: tuple[str, ...]


class Reading(NamedTuple):
    imported: Imported
    unapplied: tuple[tuple[str, ...], ...]
    """For each sheet, what the file says and no field holds."""


def read_file(content: bytes) -> Imported:
    """Raises `unreadable_file` when there is no character in it."""
    return reading_of(content).imported


def reading_of(content: bytes) -> Reading:
    refuse_leveldb(content)
    for signature, kind in _DOCUMENTS.items():
        if content.startswith(signature):
            raise Malformed(
                "unreadable_file", Phrase("This is {kind}. Copy the text out of it, and send that.", kind=kind)
            )
    text = tidied(decoded(content))
    if fenced := _FENCED_JSON.fullmatch(text.strip()):
        text = fenced[1]
    warnings: list[str] = []
    found: Iterator[Draft] = (read_pack if looks_like_json(text) else read_stat_blocks)(text, warnings)
    drafts = list(islice(found, MAX_PIECES + 1))
    if len(drafts) > MAX_PIECES:
        raise Malformed("unreadable_file", Phrase("A file has at most {most:,} characters; split it.", most=MAX_PIECES))
    if not drafts:
        raise Malformed(
            "unreadable_file", Listing([Phrase("No character was found."), *warnings[:3], _EXPECTED], "sentences")
        )
    sheets: dict[str, SavageSheet] = {}
    for draft in drafts:
        credit_edges(draft)
        sheet = draft.sheet(unused_id(draft.wanted_id, sheets))
        sheets[sheet.id] = sheet
        warnings += (Phrase("{who}: {warning}", who=sheet.label, warning=warning) for warning in draft.warnings)
    if len(warnings) > MAX_WARNINGS:
        warnings[MAX_WARNINGS:] = [Phrase("There are {count:,} more warnings.", count=len(warnings) - MAX_WARNINGS)]
    return Reading(Imported(tuple(sheets.values()), tuple(warnings)), tuple(tuple(one.unapplied) for one in drafts))
