"""Opening a table, and changing its name, rules and settings."""

from typing import ClassVar

from tapete_engine.base.frozen import EMPTY, Name
from tapete_engine.model.either import Rules, System
from tapete_engine.model.meta import GivenMeta
from tapete_engine.referee.commands.meta import MetaChanges, change_meta
from tapete_engine.referee.rulesets import require_fitting
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.events.story import MetaSet
from tapete_engine.table.events.table import SeatSet, TableChanged, TableOpened
from tapete_engine.table.play import Play
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import TableSettings

FIRST_SEAT = Seat(id="gm", name="GM", role="gm")


class OpenTable(Command, tag="open_table"):
    """A new table."""

    undoable: ClassVar[bool] = False
    name: Name = "Table"
    """A title, shown in text."""
    system: System = "savage"
    """The game that it plays. It cannot change."""
    rules: Rules = Rules()
    """The game's settings."""
    settings: TableSettings = TableSettings()
    """The table's own: deadlines, and who may enter dice."""
    meta: GivenMeta = EMPTY
    """The client's own JSON object, of up to 4 KB. No rule reads it."""

    def begin(self, play: Play) -> Steps:
        require_fitting(self.rules, self.system)
        play.emit(TableOpened(name=self.name, system=self.system, rules=self.rules, settings=self.settings))
        play.emit(SeatSet(seat=FIRST_SEAT.id, snapshot=FIRST_SEAT))
        if self.meta:
            play.emit(MetaSet(meta=self.meta))
        return ()


class EditTable(MetaChanges, Command, tag="edit_table"):
    """Only what is given changes, except that naming a preset starts the rules afresh from it."""

    name: Name | None = None
    """A new title."""
    rules: Rules | None = None
    """The game's settings to change."""
    settings: TableSettings | None = None
    """The table's own settings to change."""

    def begin(self, play: Play) -> Steps:
        if "meta" in self.model_fields_set:
            change_meta(play, "table", None, self.meta)
        state = play.state
        rules = state.rules.overridden_by(self.rules.model_dump(exclude_unset=True)) if self.rules else state.rules
        require_fitting(rules, state.system)
        settings = (
            state.settings.but(**self.settings.model_dump(exclude_unset=True)) if self.settings else state.settings
        )
        name = self.name or state.name
        before = {"name": state.name, **dict(state.rules), **dict(state.settings)}
        changed = tuple(key for key, value in (("name", name), *rules, *settings) if before[key] != value)
        play.emit(TableChanged(name=name, rules=rules, settings=settings, changed_fields=changed))
        return ()
