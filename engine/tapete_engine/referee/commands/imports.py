"""Adding the characters of an imported file."""

from collections.abc import Container
from itertools import count
from typing import Annotated

from pydantic import Field

from tapete_engine.model.either import Sheet
from tapete_engine.referee.commands.pieces import AddCharacters
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.play import Play
from tapete_engine.table.state import MAX_PIECES

_ROOM_FOR_A_NUMBER = 58


def unused_id(wanted: str, taken: Container[str]) -> str:
    """`ork`, or else the first of `ork-2`, `ork-3` that is free."""
    numbered = (f"{wanted[:_ROOM_FOR_A_NUMBER]}-{number}" for number in count(2))
    return next(one for one in numbered if one not in taken) if wanted in taken else wanted


class ImportCharacters(Command, tag="import_characters"):
    """Nobody chose these ids, so one that is taken gets a number and is not refused."""

    sheets: Annotated[tuple[Sheet, ...], Field(min_length=1, max_length=MAX_PIECES)]

    def begin(self, play: Play) -> Steps:
        taken = {*play.state.characters, *play.state.vehicles}
        sheets = []
        for sheet in self.sheets:
            sheets.append(sheet.but(id=unused_id(sheet.id, taken)))
            taken.add(sheets[-1].id)
        return AddCharacters.model_construct(sheets=tuple(sheets)).begin(play)
