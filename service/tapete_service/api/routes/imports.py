"""Reading characters from other tools' files."""

from functools import partial
from typing import Annotated, Any

from fastapi import Query, Request, Response

from tapete_engine.base.access import Tailored
from tapete_engine.base.frozen import Frozen
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.referee.commands.imports import ImportCharacters
from tapete_engine.referee.reply import Outcome
from tapete_engine.savage.stats import admitted, derived
from tapete_engine.table.state import TableState
from tapete_service.api.bodies import read_body
from tapete_service.api.callers import Writer
from tapete_service.api.envelope import Envelope, envelope_json, json_response
from tapete_service.api.routers import open_router, table_router
from tapete_service.api.style import TextStyle
from tapete_service.imports import Imported, kept_secret, read_file
from tapete_service.text import Style, translated
from tapete_service.workload import WORKLOAD, clients_account

router = open_router("Import", 413, 422)
at_table = table_router("Import")

MAX_FILE_BYTES = 10_000_000
_EXAMPLE = """Tunnel rat
Attributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6
Skills: Fighting d6, Notice d8
Pace: 6; Parry: 5; Toughness: 6 (1)
Gear: Knife (Str+d4)
"""
_FILE: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "description": "The file's bytes, whatever the content type: Foundry VTT SWADE actors, or stat blocks.",
        "content": {
            "text/plain": {"schema": {"type": "string"}, "examples": {"a stat block": {"value": _EXAMPLE}}},
            "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
        },
    }
}


class _Warned(Frozen):
    warnings: Annotated[tuple[str, ...], Tailored()]
    """What was not understood, left out or worth checking. One about a character starts with its name.
    They are in the language of `lang`, or else of `Accept-Language`."""


class ImportedCharacters(_Warned):
    """The characters of a file."""

    characters: tuple[SavageSheet, ...]
    """In the file's order, each valid as input to any verb."""


class ImportEnvelope(_Warned, Envelope):
    """The characters that a file added to a table."""


_PROSE = " The file's prose then goes in `gm_notes`."
Hidden = Annotated[bool, Query(description=f"Players do not know that these characters exist.{_PROSE}")]
SecretStats = Annotated[bool, Query(description=f"Players see them, but not their numbers.{_PROSE}")]


def _sheets_in(content: bytes, hidden: bool, secret_stats: bool) -> Imported:
    return kept_secret(read_file(content), hidden=hidden, secret_stats=secret_stats)


async def _read(request: Request, hidden: bool, secret_stats: bool) -> Imported:
    content = await read_body(request, MAX_FILE_BYTES)
    reading = partial(_sheets_in, content, hidden, secret_stats)
    return await WORKLOAD.on_file(clients_account("import"), reading, len(content))


def _warnings(imported: Imported, style: Style) -> tuple[str, ...]:
    return tuple(translated(warning, style.language) for warning in imported.warnings)


def _presented(imported: Imported, style: Style) -> str:
    state = TableState()
    sheets = (admitted(state, sheet) for sheet in imported.sheets)
    characters = tuple(sheet.but(derived=derived(state, sheet)) for sheet in sheets)
    return ImportedCharacters.model_construct(
        characters=characters, warnings=_warnings(imported, style)
    ).model_dump_json()


@router.post("/import", response_model=ImportedCharacters, openapi_extra=_FILE)
async def import_characters(
    request: Request, style: TextStyle, hidden: Hidden = False, secret_stats: SecretStats = False
) -> Response:
    """Read the characters in a file. Nothing is stored."""
    imported = await _read(request, hidden, secret_stats)
    return json_response(await WORKLOAD.aside(clients_account("import"), lambda: _presented(imported, style)))


@at_table.post("/import", response_model=ImportEnvelope, status_code=201, openapi_extra=_FILE)
async def import_characters_at_table(
    request: Request, writer: Writer, hidden: Hidden = False, secret_stats: SecretStats = False
) -> Response:
    """Add every character in a file to the table, or none. An id that is taken gets a number. For the GM."""
    imported = await _read(request, hidden, secret_stats)

    def render(outcome: Outcome) -> str:
        return envelope_json(outcome, writer.form.style, warnings=_warnings(imported, writer.form.style))

    adding = writer.adding(len(imported.sheets))
    body = await adding.execute(ImportCharacters(sheets=imported.sheets), render, minimal=writer.form.minimal)
    return writer.form.response(body, 201)
