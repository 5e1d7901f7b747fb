"""Asking the table to roll: one request, a decision for each player, and the results together."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Frozen, Id, Name
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Missing
from tapete_engine.base.validation import validated
from tapete_engine.dice.traced import sum_of
from tapete_engine.model.roll_call import Audience, CalledResult, RollCall
from tapete_engine.model.savage.traits import trait_name
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.rulesets import refuse_other_games_fields
from tapete_engine.savage.acts.rolls import TraitRollFields
from tapete_engine.savage.effects.facts import Situations
from tapete_engine.savage.rolls.dice import TARGET_NUMBER, RollSpec, TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.special.checks.choices import roll_check
from tapete_engine.special.checks.spec import CheckSpec, declare_check
from tapete_engine.special.checks.verdict import Attempt, Verdict
from tapete_engine.special.requests import CheckFields
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.calling import Call, those_called
from tapete_engine.table.commands import Modified, Rolling
from tapete_engine.table.events.roll_calls import CalledRollSettled, RollCallAnswered, RollCallClosed, RollCalled
from tapete_engine.table.flow import WhenFree, together
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options, waiting_in

MAX_ROLL_CALLS = 10


class _SavageTerms(Frozen):
    target_number: Annotated[int, Field(ge=-100, le=1_000)] = TARGET_NUMBER
    """Savage: what a success needs."""
    situations: Situations = ()
    """Savage: the situational Edges and Hindrances that hold, for whoever has them."""


class _SpecialTerms(Frozen):
    skill: Name | None = None
    """Special: the skill that applies, for whoever has it."""
    advantage: bool = False
    """Special: roll three dice and keep the highest two (F5)."""
    disadvantage: bool = False
    """Special: roll three dice and keep the lowest two (F5)."""


class _Terms(_SavageTerms, _SpecialTerms, Modified):
    trait: Name
    """An attribute or a savage skill, in English or Spanish."""
    or_traits: Annotated[tuple[Name, ...], Field(max_length=5)] = ()
    """Others that a character may roll in its place. Whoever does not choose rolls their best."""

    def specs(self, play: Play, character: str) -> dict[str, RollSpec | CheckSpec]:
        """The character's roll with each trait, by its English name, the best first."""
        sheet, rolls = play.state.characters[character], dict[str, RollSpec | CheckSpec]()
        own = _SpecialTerms if isinstance(sheet, SpecialSheet) else _SavageTerms
        given = self.model_dump(include={*own.model_fields, *Modified.model_fields})
        for trait in (self.trait, *self.or_traits):
            if isinstance(sheet, SpecialSheet):
                check = declare_check(play, sheet, validated(CheckFields, {**given, "trait": trait}))
                rolls[check.attribute or trait] = check
            else:
                roll = validated(TraitRollFields, {**given, "trait": trait}).trait_roll_spec(play, sheet)
                rolls[roll.trait or trait] = roll
        return dict(sorted(rolls.items(), key=lambda one: -_promise(one[1])))


def _promise(spec: RollSpec | CheckSpec) -> float:
    return sum_of(spec.modifiers) + (spec.sides / 2 if isinstance(spec, RollSpec) else 0)


class CallRoll(_Terms, Call, tag="call_roll"):
    """Ask several characters for one roll. Each player gets a decision, and the GM's own characters roll at once."""

    action: Literal["call_roll"]
    visibility: Audience = "all"
    """With `whisper`, each player learns only of their own roll. With `gm`, all are rolled at once, and no player is
    told."""

    def begin(self, play: Play) -> Steps:
        system = play.state.system
        own, other = (_SavageTerms, _SpecialTerms) if system == "savage" else (_SpecialTerms, _SavageTerms)
        refuse_other_games_fields(self, own, other, system)
        characters = those_called(play, self.characters)
        terms = _Terms(**self.model_dump(include=set(_Terms.model_fields)))
        # Declaring every roll now refuses a bad one before anybody is asked.
        rolls = [terms.specs(play, one) for one in characters]
        named = map(trait_name, (self.trait, *self.or_traits)) if system == "savage" else rolls[0]
        _make_room(play)
        if self.visibility != "all":
            play.action = play.action.but(audience=())
        with self.caused_by_all(play, characters):
            called = RollCalled(
                characters=tuple(characters),
                label=self.label,
                traits=tuple(dict.fromkeys(named)),
                modifier=sum_of(self.declared_modifiers()),
                visibility=self.visibility,
            )
            play.emit(called)
        label = None if any(play.state.characters[one].hidden for one in characters) else self.label
        asks = [_Ask(call=play.action.id, character=one, terms=terms, label=label) for one in characters]
        if self.visibility != "whisper":
            return together(((ask,) for ask in asks), characters)
        for ask in asks:
            play.spawn((ask,), audience=tuple(play.state.seats_running(ask.character)))
        return ()


def _make_room(play: Play) -> None:
    if len(play.state.roll_calls) < MAX_ROLL_CALLS:
        return
    if (oldest := next((one for one in play.state.roll_calls.values() if not one.is_open), None)) is None:
        raise Illegal("limit_reached", Phrase("At most {most} called rolls can wait at once.", most=MAX_ROLL_CALLS))
    play.emit(RollCallClosed(call=oldest.id))


def _record(play: Play, call: int, result: CalledResult) -> None:
    if str(call) in play.state.roll_calls:
        play.emit(CalledRollSettled(call=call, result=result))
        if not (whole := play.state.roll_calls[str(call)]).is_open:
            play.emit(RollCallAnswered(call=call, snapshot=whole))


class _OnePart(Step):
    call: int
    character: Id
    terms: _Terms


class _Ask(_OnePart, Question, tag="called_roll"):
    """It holds nobody, so play goes on around a player who has yet to answer."""

    label: Name | None

    def prompt(self, play: Play) -> Prompt:
        sheet = play.state.characters[self.character]
        if str(self.call) not in play.state.roll_calls or sheet.has("dead"):
            return Prompt(self.character, options("decline"))
        traits = list(self.terms.specs(play, self.character))
        offered = options(*(f"roll:{trait}" for trait in traits), "decline")
        unasked = sheet.orders.called_roll == "roll" or not play.state.is_seated(sheet.id)
        details: dict[str, int | str] = {"trait": traits[0], "modifier": sum_of(self.terms.declared_modifiers())}
        if self.terms.target_number != TARGET_NUMBER:
            details["target_number"] = self.terms.target_number
        if self.label:
            details["label"] = self.label
        return Prompt(self.character, offered, offered[0].id if unasked else None, details=details)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "decline":
            _record(play, self.call, CalledResult(character=self.character, outcome="declined"))
            return ()
        trait = choice.option.removeprefix("roll:")
        roll = _Roll(call=self.call, character=self.character, terms=self.terms, trait=trait)
        return (WhenFree(character=self.character, then=(roll,)),)


class _Roll(_OnePart, tag="make_called_roll"):
    trait: str

    def run(self, play: Play) -> Steps:
        spec = self.terms.specs(play, self.character)[self.trait]
        whose = CalledResult(character=self.character, trait=self.trait)
        if isinstance(spec, CheckSpec):
            return roll_check(play, _Checked(spec=spec, call=self.call, whose=whose))
        return roll_trait(play, spec, _Rolled(call=self.call, whose=whose))

    def holds(self) -> Iterable[str]:
        return (self.character,)


class _Rolled(AfterRoll, tag="roll.called"):
    call: int
    whose: CalledResult

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        result = self.whose.but(outcome=roll.outcome, total=roll.total, succeeded=roll.succeeded, raises=roll.raises)
        _record(play, self.call, result)
        return ()


class _Checked(Attempt, tag="attempt.called"):
    call: int
    whose: CalledResult

    def report(self, play: Play, verdict: Verdict) -> None:
        """Many share the action, so it has no one result."""

    def after(self, play: Play, verdict: Verdict) -> Steps:
        result = self.whose.but(outcome=verdict.outcome, total=verdict.total, succeeded=bool(verdict.succeeded))
        _record(play, self.call, result)
        return ()


class _AboutCall(Rolling):
    call: Annotated[int, Field(ge=0, le=2**62)]
    """The id of one of the table's `roll_calls`."""

    def found(self, play: Play) -> RollCall:
        if (call := play.state.roll_calls.get(str(self.call))) is None:
            raise Missing("unknown_roll_call", Phrase("There is no called roll {call}.", call=self.call))
        return call


class HurryRollCall(_AboutCall, tag="hurry_roll_call"):
    """Roll now for everybody who has not answered a call. Their Bennies and other choices are still theirs."""

    action: Literal["hurry_roll_call"]

    def begin(self, play: Play) -> Steps:
        call = self.found(play)
        for waiting in (one for action in play.state.actions.values() for one in waiting_in(action.steps)):
            if isinstance(waiting.question, _Ask) and waiting.question.call == call.id:
                play.answers[waiting.decision] = Choice(play.state.decisions[waiting.decision].default, "gm")
        if not play.answers:
            raise Illegal("not_applicable", Phrase("Everybody has answered that call."))
        return ()


class CloseRollCall(_AboutCall, tag="close_roll_call"):
    """Take a call off the GM's list. Whoever has not answered it is no longer asked."""

    action: Literal["close_roll_call"]

    def begin(self, play: Play) -> Steps:
        play.emit(RollCallClosed(call=self.found(play).id))
        return ()
