"""Reading the file of characters that a request carries."""

from functools import partial
from typing import Any

from fastapi import Request

from tapete_engine.base.phrase import Phrase
from tapete_service.api.bodies import read_body
from tapete_service.imports import Imported, kept_secret
from tapete_service.imports.files import Reading, reading_of
from tapete_service.text import Style, translated
from tapete_service.workload import WORKLOAD, clients_account

MAX_FILE_BYTES = 10_000_000
_EXAMPLE = """Tunnel rat
Attributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6
Skills: Fighting d6, Notice d8
Pace: 6; Parry: 5; Toughness: 6 (1)
Gear: Knife (Str+d4)
"""
FILE: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "description": "The file's bytes, of any content type: stat blocks, or JSON of Foundry VTT or Savaged.us.",
        "content": {
            "text/plain": {"schema": {"type": "string"}, "examples": {"a stat block": {"value": _EXAMPLE}}},
            "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
        },
    }
}


def _sheets_in(content: bytes, hidden: bool, secret_stats: bool, player: bool) -> Reading:
    imported, unapplied = reading_of(content)
    sheets, warnings = kept_secret(imported, hidden=hidden, secret_stats=secret_stats)
    dropped = (
        Phrase(
            "{who}: a player's character begins with the table's Bennies, not the file's {count}.",
            who=sheet.label,
            count=sheet.bennies,
        )
        for sheet in sheets
        if player and sheet.bennies
    )
    return Reading(Imported(sheets, (*warnings, *dropped)), unapplied)


async def read_sent_file(
    request: Request, *, hidden: bool = False, secret_stats: bool = False, player: bool = False
) -> Reading:
    content = await read_body(request, MAX_FILE_BYTES)
    reading = partial(_sheets_in, content, hidden, secret_stats, player)
    return await WORKLOAD.on_file(clients_account("import"), reading, len(content))


def warnings_of(imported: Imported, style: Style) -> tuple[str, ...]:
    return tuple(translated(warning, style.language) for warning in imported.warnings)


def only_noted_in(reading: Reading, style: Style) -> list[tuple[str, ...]]:
    return [tuple(translated(one, style.language) for one in noted) for noted in reading.unapplied]
