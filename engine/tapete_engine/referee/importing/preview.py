"""What an import would do, before it is done."""

from collections.abc import Sequence
from typing import Annotated

from tapete_engine.base.access import Tailored
from tapete_engine.base.guarded import Guarded
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.submitted import NotApplied
from tapete_engine.referee.commands.imports import ImportCharacters
from tapete_engine.referee.commands.submitted import require_submittable
from tapete_engine.referee.importing.not_applied import not_applied
from tapete_engine.referee.offers import trial
from tapete_engine.referee.views import view
from tapete_engine.savage.stats import derived
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import TableState


class ImportPreview(Guarded):
    """The characters of a file, as the table would have them."""

    characters: Annotated[tuple[SavageSheet, ...], Tailored()]
    """In the file's order. A player is not told whether a new one's id will get a number."""
    updates: Annotated[tuple[str, ...], Tailored()]
    """The ids of those that are at the table already, and would be updated."""
    not_applied: Annotated[dict[str, tuple[NotApplied, ...]], Tailored()]
    """By id, what the referee will not apply of each under this table's rules."""


def preview_import(
    state: TableState, seat: Seat, command: ImportCharacters, only_noted: Sequence[Sequence[str]]
) -> ImportPreview:
    """For a player it is that of submitting the file."""
    play, alone = trial(state, seat), TableState(rules=state.rules)
    if not seat.is_gm:
        require_submittable(play, command.sheets)
        command = ImportCharacters(sheets=command.sheets, player=True, character=command.character)
    arrivals = command.arrivals(play)
    seen = [view(state, seat, after) if before else after for before, after in arrivals]
    return ImportPreview.unchecked(
        characters=tuple(sheet.but(derived=derived(alone, sheet)) for sheet in seen),
        updates=tuple(before.id for before, _ in arrivals if before),
        not_applied={
            sheet.id: not_applied(sheet, state.rules, noted) for sheet, noted in zip(seen, only_noted, strict=True)
        },
    )
