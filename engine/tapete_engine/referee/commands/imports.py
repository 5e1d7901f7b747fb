"""Adding the characters of an imported file, or updating those who are there."""

from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import count, groupby
from typing import Annotated, NamedTuple, cast

from pydantic import Field

from tapete_engine.base.frozen import Id
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.base.validation import validated
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.referee.commands.pieces import AddCharacters, edit_labels
from tapete_engine.referee.importing.sheets import as_a_players, updated
from tapete_engine.referee.rulesets import admitted, ruleset_of
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.events.pieces import CharacterSet
from tapete_engine.table.events.table import SeatSet
from tapete_engine.table.play import Play
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import MAX_PIECES

_ROOM_FOR_A_NUMBER = 58


def unused_id(wanted: str, taken: Container[str]) -> str:
    """`ork`, or else the first of `ork-2`, `ork-3` that is free."""
    numbered = (f"{wanted[:_ROOM_FOR_A_NUMBER]}-{number}" for number in count(2))
    return next(one for one in numbered if one not in taken) if wanted in taken else wanted


class Arrival(NamedTuple):
    before: SavageSheet | None
    """The character whom it updates, if any."""
    after: SavageSheet


class ImportCharacters(Command, tag="import_characters"):
    """Nobody chose these ids, so one that is taken gets a number and is not refused."""

    sheets: Annotated[tuple[Sheet, ...], Field(min_length=1, max_length=MAX_PIECES)]
    player: bool = False
    """They are players' characters."""
    seat: str | None = None
    """The player's seat that is to run them, which implies `player`."""
    update: bool = False
    """A sheet updates the character who has its name, or else its id."""
    character: Id | None = None
    """The id of the character whom the only sheet updates, whatever its name."""

    def begin(self, play: Play) -> Steps:
        arrivals = self.arrivals(play)
        for is_new, some in groupby(arrivals, lambda one: one.before is None):
            if is_new:
                AddCharacters.model_construct(sheets=tuple(one.after for one in some)).begin(play)
            else:
                for before, after in some:
                    _update(play, cast(SavageSheet, before), after)
        if self.seat:
            _give(play, play.find_seat(self.seat), (after.id for _, after in arrivals))
        ruleset_of(play.state).roster_changed(play)
        return ()

    def arrivals(self, play: Play) -> list[Arrival]:
        """What each sheet would become. A player's are numbered as if the table were empty, which tells no secret."""
        state = play.state
        taken = {*state.characters, *state.vehicles} if play.caller.is_gm else set()
        if self.seat and (seat := play.find_seat(self.seat)).role != "player":
            no_player = Phrase("Only a player's seat runs characters, and {seat} is not one.", seat=seat.name)
            raise Malformed("invalid_request", no_player)
        sheets = [cast(SavageSheet, admitted(state, sheet)) for sheet in self.sheets]
        arrivals = []
        for sheet, before in zip(sheets, self._updated(play), strict=True):
            if sheet.system == "savage" and (self.player or self.seat or (before and before.player)):
                sheet = as_a_players(sheet, state.rules)
            if before:
                arrivals.append(Arrival(before, cast(SavageSheet, admitted(state, updated(before, sheet)))))
            else:
                arrivals.append(Arrival(None, sheet.but(id=unused_id(sheet.id, taken))))
                taken.add(arrivals[-1].after.id)
        return arrivals

    def _updated(self, play: Play) -> list[SavageSheet | None]:
        if self.character:
            named = cast(SavageSheet, play.find_own(self.character))
            if len(self.sheets) > 1:
                several = Phrase(
                    "The file has {count} characters, and only one can update {who}.",
                    count=len(self.sheets),
                    who=named.label,
                )
                raise Malformed("invalid_request", several)
            return [named]
        left = {key: one for key, one in play.state.characters.items() if self.update and isinstance(one, SavageSheet)}
        by_name = defaultdict(list)
        for one in left.values():
            by_name[fold(one.label)].append(one.id)
        found = []
        for sheet in self.sheets:
            namesakes = [key for key in by_name[fold(sheet.label)] if key in left]
            if len(namesakes) > 1 and sheet.id not in namesakes:
                unclear = Phrase("Several characters are called {name}; say which one to update.", name=sheet.label)
                raise Malformed("invalid_request", unclear)
            found.append(left.pop(namesakes[0] if len(namesakes) == 1 else sheet.id, None))
        return found


def _update(play: Play, before: SavageSheet, after: SavageSheet) -> None:
    """As the GM's own edit, so that the same people hear of it. Its audience must not be that of the next sheet."""
    play.require_free(before)
    action = play.action
    play.emit(CharacterSet(character=after.id, sheet=after, **edit_labels(play, before, after)))
    play.action = action


def _give(play: Play, seat: Seat, ids: Iterable[str]) -> None:
    present = (one for one in seat.characters if one in play.state.characters)
    characters = tuple(dict.fromkeys((*present, *ids)))
    play.emit(SeatSet(seat=seat.id, snapshot=validated(Seat, dict(seat) | {"characters": characters})))
