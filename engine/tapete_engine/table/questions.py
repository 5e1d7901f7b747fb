"""Steps that need somebody's answer."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, NamedTuple

from tapete_engine.base.frozen import EMPTY
from tapete_engine.base.phrase import Listing, Named, Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.base.stored import DUMP_WITH_TAG, LOAD_BY_TAG
from tapete_engine.table.actions import Decision, Option, Paused, Step, Steps
from tapete_engine.table.events.actions import DecisionMade, DecisionOpened
from tapete_engine.table.flow import Together
from tapete_engine.table.play import Choice, Play


class Prompt(NamedTuple):
    """A question as it stands now. It is worked out again whenever the state may have changed."""

    character: str | None
    """Whoever runs this character decides; None for the GM."""
    options: tuple[Option, ...]
    """The first is the default, and never costs a Benny."""
    ordered: str | None = None
    """The option that standing orders pick; None to ask."""
    on_timeout: str | None = None
    """The option that a deadline picks in place of the default."""
    gm_on_timeout: bool = False
    """A deadline hands the decision to the GM, with no new deadline."""
    about: str | None = None
    details: dict[str, int | str] = EMPTY

    def offers(self, option: str | None) -> bool:
        return any(one.id == option for one in self.options)


def options(*ids: str) -> tuple[Option, ...]:
    return tuple(Option(id=one) for one in ids)


class Question(Step):
    """Its tag is the decision's `kind`."""

    blocking: ClassVar[bool] = True
    expires: ClassVar[bool] = True

    def prompt(self, play: Play) -> Prompt:
        raise NotImplementedError

    def answered(self, play: Play, choice: Choice) -> Steps:
        raise NotImplementedError

    def run(self, play: Play) -> Steps | Paused:
        prompt = self.prompt(play)
        default = prompt.options[0].id
        if len(prompt.options) == 1 and not prompt.options[0].takes:
            return self.answered(play, Choice(default, "lapsed"))
        # A Benny spent, or a wait for the GM, would tell a player of a roll that they may not see.
        if prompt.character and play.is_kept_from(prompt.character):
            return self.close(play, prompt, Choice(default, "default"))
        if prompt.ordered is not None:
            return self.close(
                play, prompt, Choice(prompt.ordered if prompt.offers(prompt.ordered) else default, "orders")
            )
        if play.context.stateless:
            return self.close(play, prompt, Choice(default, "default"))
        waiting = Waiting(decision=str(play.next_seq), question=self)
        play.emit(DecisionOpened(decision=waiting.decision, snapshot=waiting.as_decision(play, prompt)))
        return Paused(waiting)

    def close(self, play: Play, prompt: Prompt, choice: Choice, decision: str | None = None) -> Steps:
        seat = play.caller.id if choice.by in ("player", "gm") else None
        made = DecisionMade(
            decision=decision,
            kind=self.tag,
            character=prompt.character,
            about=prompt.about,
            option=choice.option,
            by=choice.by,
            seat=seat,
        )
        play.emit(made)
        return self.answered(play, choice)


class Waiting(Step, tag="waiting"):
    """A question that has been asked."""

    decision: str
    question: Annotated[Question, LOAD_BY_TAG, DUMP_WITH_TAG]
    with_gm: bool = False

    def run(self, play: Play) -> Steps | Paused:
        prompt, asked = self.question.prompt(play), play.state.decisions[self.decision]
        overdue = self.decision in play.overdue
        if choice := self._choice(play, prompt, overdue):
            return self.question.close(play, prompt, choice, self.decision)
        waiting = self.but(with_gm=True) if overdue else self
        current = waiting.as_decision(play, prompt)
        if current.deadline and asked.deadline:
            current = current.but(deadline=asked.deadline)
        if current != asked:
            play.emit(DecisionOpened(decision=current.id, snapshot=current, renewed=True))
        return Paused(waiting)

    def holds(self) -> Iterable[str]:
        return self.question.holds()

    def as_decision(self, play: Play, prompt: Prompt) -> Decision:
        question = self.question
        # Asking a player about a roll that they may not see would show it to them.
        for_gm = self.with_gm or not self._decider_sees_action(play, prompt)
        return Decision(
            id=self.decision,
            kind=question.tag,
            action_id=play.action.id,
            character=None if for_gm else prompt.character,
            about=prompt.character or prompt.about if for_gm else prompt.about,
            details=prompt.details,
            options=prompt.options,
            default=prompt.options[0].id,
            blocking=question.blocking,
            deadline=play.fresh_deadline if question.blocking and question.expires and not self.with_gm else None,
        )

    def _decider_sees_action(self, play: Play, prompt: Prompt) -> bool:
        audience = play.action.audience
        seats = play.state.seats.values()
        return audience is None or any(seat.id in audience and prompt.character in seat.characters for seat in seats)

    def _choice(self, play: Play, prompt: Prompt, overdue: bool) -> Choice | None:
        default = prompt.options[0]
        if answer := play.answers.pop(self.decision, None):
            _check(answer, prompt, self.question.tag)
            return answer
        if len(prompt.options) == 1 and not default.takes:
            return Choice(default.id, "lapsed")
        if prompt.ordered is not None and prompt.offers(prompt.ordered) and not self.with_gm:
            return Choice(prompt.ordered, "orders")
        if overdue and not prompt.gm_on_timeout and not play.overdue[self.decision]:
            return Choice(prompt.on_timeout or default.id, "timeout")
        return None


def waiting_in(steps: Steps) -> Iterator[Waiting]:
    for step in steps:
        if isinstance(step, Waiting):
            yield step
        elif isinstance(step, Together):
            yield from (one for branch in step.branches for one in waiting_in(branch))


def _check(answer: Choice, prompt: Prompt, kind: str) -> None:
    def named(option: Option) -> Named:
        return Named(option.id, option.label or option.id, f"option.{kind}")

    option = next((one for one in prompt.options if one.id == answer.option), None)
    if option is None:
        offered = Listing(map(named, prompt.options))
        raise Malformed(
            "unknown_option",
            Phrase(
                "{option!r} is not an option here; the options are {offered}.", option=answer.option, offered=offered
            ),
        )
    if option.takes and not getattr(answer, option.takes):
        raise Malformed(
            "invalid_request",
            Phrase("The option {option!r} needs `{field}`.", option=named(option), field=option.takes),
        )
    if answer.characters and option.takes != "characters":
        raise Illegal("not_applicable", Phrase("The option {option!r} takes no characters.", option=named(option)))
