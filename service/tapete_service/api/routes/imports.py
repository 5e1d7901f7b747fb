"""Reading characters from other tools' files."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Annotated, NamedTuple, cast

from fastapi import Depends, Query, Request, Response

from tapete_engine.base.access import Tailored
from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.model.either import Rules
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.submitted import NotApplied
from tapete_engine.referee.commands.imports import ImportCharacters
from tapete_engine.referee.importing.not_applied import not_applied
from tapete_engine.referee.importing.preview import ImportPreview
from tapete_engine.referee.importing.sheets import as_a_players
from tapete_engine.referee.reply import Outcome
from tapete_engine.savage.stats import admitted, derived
from tapete_engine.table.events.pieces import CharacterSet
from tapete_engine.table.state import TableState
from tapete_service.api.callers import Caller, Writer, answer_from_table
from tapete_service.api.envelope import Envelope, envelope_json, json_response
from tapete_service.api.routers import open_router, table_router
from tapete_service.api.sent_files import (
    FILE,
    only_noted_in,
    read_sent_file,
    warnings_of,
)
from tapete_service.api.style import FullStyle
from tapete_service.imports.files import Reading
from tapete_service.store.visit import Visit
from tapete_service.text import Style
from tapete_service.workload import WORKLOAD, clients_account

router = open_router("Import", 413, 422)
at_table = table_router("Import")


class _Warned(Frozen):
    warnings: Annotated[tuple[str, ...], Tailored()]
    """What was not understood, left out or worth checking. One about a character starts with its name.
    They are in the language of `lang`, or else of `Accept-Language`."""


class _Reported(_Warned):
    not_applied: Annotated[dict[str, tuple[NotApplied, ...]], Tailored()]
    """By id, what the referee will not apply of each character. It is empty for one that works in full."""


class ImportedCharacters(_Reported):
    """The characters of a file."""

    characters: tuple[SavageSheet, ...]
    """In the file's order, each valid as input to any verb."""


class ImportEnvelope(_Reported, Envelope):
    """The characters that a file added to a table, or updated."""


class PreviewedImport(_Warned, ImportPreview):
    """What importing or submitting a file would do."""


_PROSE = " The file's prose then goes in `gm_notes`."
Hidden = Annotated[bool, Query(description=f"Players do not know that these characters exist.{_PROSE}")]
SecretStats = Annotated[bool, Query(description=f"Players see them, but not their numbers.{_PROSE}")]
Player = Annotated[bool, Query(description="They are players' Wild Cards, with a player's starting Bennies.")]
AllEdges = Annotated[bool, Query(description="Work out `derived` and `not_applied` as with the setting `all_edges`.")]
ForSeat = Annotated[Id | None, Query(description="The id of the seat that is to run them. It implies `player`.")]
Update = Annotated[bool, Query(description="A sheet updates the character who has its name, or else its id.")]
Updated = Annotated[Id | None, Query(description="The id of the character that the file's only sheet updates.")]


def _report(
    sheets: Iterable[SavageSheet], reading: Reading, rules: Rules, style: Style
) -> dict[str, tuple[NotApplied, ...]]:
    noted = only_noted_in(reading, style)
    return {sheet.id: not_applied(sheet, rules, its) for sheet, its in zip(sheets, noted, strict=False)}


def _presented(reading: Reading, style: Style, rules: Rules, player: bool) -> str:
    state = TableState(rules=rules)
    sheets = [admitted(state, as_a_players(one, rules) if player else one) for one in reading.imported.sheets]
    return ImportedCharacters.model_construct(
        characters=tuple(sheet.but(derived=derived(state, sheet)) for sheet in sheets),
        warnings=warnings_of(reading.imported, style),
        not_applied=_report(sheets, reading, rules, style),
    ).model_dump_json()


@router.post("/import", response_model=ImportedCharacters, openapi_extra=FILE)
async def import_characters(
    request: Request,
    style: FullStyle,
    hidden: Hidden = False,
    secret_stats: SecretStats = False,
    player: Player = False,
    all_edges: AllEdges = False,
) -> Response:
    """Read the characters in a file. Nothing is stored."""
    reading = await read_sent_file(request, hidden=hidden, secret_stats=secret_stats, player=player)
    presenting = partial(_presented, reading, style, Rules(all_edges=all_edges), player)
    return json_response(await WORKLOAD.aside(clients_account("import"), presenting))


class _Asked(NamedTuple):
    reading: Reading
    command: ImportCharacters


async def _asked(
    request: Request,
    hidden: Hidden = False,
    secret_stats: SecretStats = False,
    player: Player = False,
    seat: ForSeat = None,
    update: Update = False,
    character: Updated = None,
) -> Callable[[], Awaitable[_Asked]]:
    """The file is read only once the caller and every parameter have been checked."""

    async def read() -> _Asked:
        is_new = bool(player or seat) and not (update or character)
        reading = await read_sent_file(request, hidden=hidden, secret_stats=secret_stats, player=is_new)
        options = {"player": player, "seat": seat, "update": update, "character": character}
        given = {name: value for name, value in options.items() if value}
        return _Asked(reading, ImportCharacters.model_validate({"sheets": reading.imported.sheets, **given}))

    return read


Asked = Annotated[Callable[[], Awaitable[_Asked]], Depends(_asked)]


@at_table.post("/import", response_model=ImportEnvelope, status_code=201, openapi_extra=FILE)
async def import_characters_at_table(writer: Writer, asked: Asked) -> Response:
    """Add or update every character in a file, or none. A new one whose id is taken gets a number. For the GM."""
    reading, command = await asked()

    def render(outcome: Outcome) -> str:
        written = (one for one in outcome.reply.events if isinstance(one, CharacterSet) and one.reason != "rules")
        style = writer.form.style
        report = _report((cast(SavageSheet, one.sheet) for one in written), reading, outcome.reader.rules, style)
        shown = outcome.made_minimal() if writer.form.minimal else outcome
        return envelope_json(shown, style, warnings=warnings_of(reading.imported, style), not_applied=report)

    body = await writer.adding(len(command.sheets)).execute(command, render)
    return writer.form.response(body, 201)


@at_table.post("/import/preview", response_model=PreviewedImport, openapi_extra=FILE)
async def preview_import(request: Request, caller: Caller, style: FullStyle, asked: Asked) -> Response:
    """What importing a file would do, or for a player, submitting it. Nothing is stored."""
    reading, command = await asked()

    def look(visit: Visit) -> PreviewedImport:
        preview = visit.import_preview(command, only_noted_in(reading, style))
        return PreviewedImport.unchecked(**dict(preview), warnings=warnings_of(reading.imported, style))

    return await answer_from_table(request, caller, look)
