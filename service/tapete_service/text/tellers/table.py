"""The table itself, its decisions, and the GM's corrections."""

from tapete_engine.table.events.actions import (
    ActionFinished,
    ActionPaused,
    CommandReceived,
    DecisionMade,
    DecisionOpened,
    PlanSet,
    RuleForced,
)
from tapete_engine.table.events.table import (
    ClockAdvanced,
    CounterSet,
    NoteAdded,
    NoteClosed,
    SeatRevoked,
    SeatSet,
    TableChanged,
    TableOpened,
)
from tapete_service.text.decisions import note_words, option_words, priced_option, question
from tapete_service.text.telling import silent, tells
from tapete_service.text.words import Words

silent(CommandReceived, ActionPaused, ActionFinished)


@tells(TableOpened)
def _opened(w: Words, it: TableOpened) -> str:
    return w.say("table.opened", name=it.name)


@tells(TableChanged)
def _changed(w: Words, it: TableChanged) -> str | None:
    values = {"name": it.name, **dict(it.rules), **dict(it.settings)}

    def setting(name: str) -> str:
        value = values.get(name)
        if isinstance(value, bool) or value is None:
            shown: str | None = w.say(f"value.{str(value).lower()}")
        elif isinstance(value, int):
            shown = w.duration(value) if name.endswith("_seconds") else w.number(value)
        elif isinstance(value, str):
            shown = value if name == "name" else w.term("trait" if name.endswith("_trait") else "value", value)
        else:
            shown = None
        return w.join((w.term("setting", name), shown), ": ")

    return w.say("table.changed", settings=w.join(map(setting, it.changed_fields), "; ")) if it.changed_fields else None


@tells(SeatSet)
def _seat(w: Words, it: SeatSet) -> str | None:
    if w.place and isinstance(w.events[w.place - 1], TableOpened):
        return None
    runs = w.aside(w.names(it.snapshot.characters))
    return w.say("table.seat", name=it.snapshot.name, role=w.say(f"role.{it.snapshot.role}"), characters=runs)


@tells(SeatRevoked)
def _revoked(w: Words, it: SeatRevoked) -> str:
    return w.say("table.revoked")


@tells(NoteAdded)
def _note(w: Words, it: NoteAdded) -> str:
    return note_words(w, it)


@tells(NoteClosed)
def _note_closed(w: Words, it: NoteClosed) -> str | None:
    return w.say("table.note_closed", text=it.text) if it.text else None


@tells(CounterSet)
def _counter(w: Words, it: CounterSet) -> str:
    if it.value is None:
        return w.say("table.counter_removed", name=it.name)
    return w.say("table.counter", name=it.name, value=w.number(it.value))


@tells(ClockAdvanced)
def _clock(w: Words, it: ClockAdvanced) -> str | None:
    """The seconds of a combat round go without saying."""
    return w.say("table.clock", time=w.duration(it.seconds)) if it.seconds >= 60 else None


@tells(RuleForced)
def _forced(w: Words, it: RuleForced) -> str:
    return w.say("table.forced", reason=w.term("code", it.code))


@tells(PlanSet)
def _plan(w: Words, it: PlanSet) -> str | None:
    if it.reason == "played":
        return None
    return w.say(f"plan.{it.reason}", who=w.name(it.character), actions=w.count("actions", it.steps_left))


@tells(DecisionOpened)
def _asked(w: Words, it: DecisionOpened) -> str | None:
    """A question that the same post goes on to answer is not asked."""
    decision = it.snapshot
    answered = any(isinstance(one, DecisionMade) and one.decision == decision.id for one in w.events[w.place :])
    if answered or (it.renewed and decision.character):
        return None
    options = w.listed((priced_option(w, decision, option) for option in decision.options), "list.or")
    return w.sentences(
        question(w, decision),
        w.say("asks.player" if decision.character else "asks.gm", options=options),
        w.say("asks.deadline", time=w.moment(decision.deadline)) if decision.deadline else None,
    )


@tells(DecisionMade)
def _answered(w: Words, it: DecisionMade) -> str | None:
    """Where nobody had a choice, what follows says enough."""
    rolls_as_asked = it.kind == "called_roll" and it.option != "decline" and it.by in ("player", "orders")
    if it.by in ("default", "lapsed") or rolls_as_asked:
        return None
    option = option_words(w, it.kind, it.option, it.character)
    if it.character is None:
        return w.say("decided.gm_timeout" if it.by == "timeout" else "decided.gm_alone", option=option)
    return w.say(f"decided.{it.by}", who=w.name(it.character), option=option)
