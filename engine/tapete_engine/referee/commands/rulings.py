"""The GM's rulings that both games have: conditions, modifiers, the clock, counters and notes."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Bonus, Id, Name, Text
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed, Missing
from tapete_engine.model.conditions import Condition, or_bare_name
from tapete_engine.model.savage.traits import trait_name
from tapete_engine.referee.commands.pieces import EditCharacter
from tapete_engine.referee.condition_names import condition_meant, conditions_meant
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.commands import Rolling
from tapete_engine.table.conditions import end_conditions_where, set_condition
from tapete_engine.table.counters import MAX_COUNTERS
from tapete_engine.table.events.table import CounterSet, NoteClosed
from tapete_engine.table.play import Play

MAX_CLOCK = 10**11


class AdvanceClock(Rolling, tag="advance_clock"):
    """Let game time pass: effects expire, the bleeding roll, and the wounded rest."""

    action: Literal["advance_clock"]
    days: Annotated[int, Field(ge=0, le=366)] = 0
    """Of 24 hours each. The four fields are added up, and at least one must be given."""
    hours: Annotated[int, Field(ge=0, le=1_000)] = 0
    """Added to the other three."""
    minutes: Annotated[int, Field(ge=0, le=10_000)] = 0
    """Added to the other three."""
    seconds: Annotated[int, Field(ge=0, le=100_000)] = 0
    """Added to the other three."""

    def begin(self, play: Play) -> Steps:
        seconds = ((self.days * 24 + self.hours) * 60 + self.minutes) * 60 + self.seconds
        if not seconds or play.state.clock + seconds > MAX_CLOCK:
            raise Malformed(
                "invalid_request",
                Phrase("Give some days, hours, minutes or seconds, up to {most} s in all.", most=MAX_CLOCK),
            )
        ruleset_of(play.state).advance_clock(play, seconds)
        return ()


class SetCounter(Command, tag="set_counter"):
    """Set a named counter, such as the Warp ratio (S52), or remove it with null."""

    action: Literal["set_counter"]
    name: Name
    """Any name. A new one makes a new counter."""
    value: Annotated[int, Field(ge=-(10**9), le=10**9)] | None
    """Null removes the counter."""

    def begin(self, play: Play) -> Steps:
        if self.value is not None and len(play.state.counters.keys() | {self.name}) > MAX_COUNTERS:
            raise Illegal("limit_reached", Phrase("A table has at most {most} counters.", most=MAX_COUNTERS))
        play.emit(CounterSet(name=self.name, value=self.value))
        return ()


class CloseNote(Command, tag="close_note"):
    """Strike a note off the GM's list."""

    action: Literal["close_note"]
    note: Annotated[str, Field(max_length=64)]
    """The id of an open note."""
    text: Text = ""
    """What the GM makes of it, for all to read."""

    def begin(self, play: Play) -> Steps:
        if (note := play.state.notes.get(self.note)) is None:
            raise Missing("unknown_note", Phrase("There is no open note {note!r}.", note=self.note))
        # A note's id is the `seq` of its event. Unless the GM has words for all, it closes as secretly as it opened.
        history = play.context.history if note.id.isdecimal() and 0 < int(note.id) <= play.state.seq else None
        if not self.text and history and (secrecy := history.event(int(note.id)).secrecy):
            play.action = play.action.but(audience=secrecy.audience)
        play.emit(NoteClosed(note=note.id, character=note.character, text=self.text))
        return ()


class SetCondition(Command, tag="set_condition"):
    """Give a character a condition."""

    action: Literal["set_condition"]
    character: Id
    """The id of whoever gets it."""
    condition: Annotated[Condition, or_bare_name(Condition)]
    """A bare name, or an object that can say when it ends. It replaces one with the same name and source.
    Savage: one that the rules give for a turn, such as `distracted`, lasts that long unless `ends` is null (S38)."""

    def begin(self, play: Play) -> Steps:
        character = play.find(self.character).id
        meant = self.condition.but(name=condition_meant(play.state, self.condition.name))
        set_condition(play, character, ruleset_of(play.state).imposed(play.state, meant))
        return ()


class EndCondition(Command, tag="end_condition"):
    """Take away every condition of this name, with any Fatigue that it brought for as long as it lasted."""

    action: Literal["end_condition"]
    character: Id
    """The id of whoever has it."""
    condition: Name
    """Its name, or that of the power that left it, in English or Spanish."""

    def begin(self, play: Play) -> Steps:
        sheet, name = play.find(self.character), condition_meant(play.state, self.condition)
        if not (meant := conditions_meant(play.state, sheet, self.condition)):
            raise Illegal("not_applicable", Phrase("{who} has no condition {name!r}.", who=sheet.label, name=name))
        end_conditions_where(play, sheet.id, meant.__contains__)
        for condition in meant:
            ruleset_of(play.state).lifted(play, sheet.id, condition)
        return ()


class SetModifier(Command, tag="set_modifier"):
    """Put a named modifier on a sheet, in place of any with that name. A value of 0 removes it.

    With `all_edges`, one that gives `applies_to` leaves what its namesakes do to anything else.
    """

    action: Literal["set_modifier"]
    character: Id
    """The id of the sheet to put it on."""
    source: Name
    """The label shown with each roll."""
    value: Bonus
    """Negative for a penalty, and 0 to remove it."""
    applies_to: Annotated[tuple[Name, ...], Field(max_length=50)] = ()
    """As on the sheet. By default, every trait roll or check."""

    def begin(self, play: Play) -> Steps:
        written = play.find(self.character).model_dump(mode="json")["modifiers"]
        if play.rules.all_edges and self.applies_to:
            taken = set(map(trait_name, self.applies_to))
            for one in written:
                if one["source"] == self.source:
                    one["applies_to"] = [scope for scope in one["applies_to"] if scope not in taken]
            modifiers = [one for one in written if one["applies_to"]]
        else:
            modifiers = [one for one in written if one["source"] != self.source]
        if self.value:
            scope = {"applies_to": list(self.applies_to)} if self.applies_to else {}
            modifiers.append({"source": self.source, "value": self.value, **scope})
        return EditCharacter(character=self.character, changes={"modifiers": modifiers}).begin(play)
