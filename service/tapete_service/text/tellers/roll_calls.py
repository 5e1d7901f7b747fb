"""A roll that the GM asks of several characters."""

from tapete_engine.model.roll_call import CalledResult
from tapete_engine.table.events.roll_calls import CalledRollSettled, RollCallAnswered, RollCallClosed, RollCalled
from tapete_service.text.style import Safe
from tapete_service.text.telling import silent, tells
from tapete_service.text.words import NOTHING, Words

silent(CalledRollSettled, RollCallClosed)


def _asked(w: Words, traits: tuple[str, ...], modifier: int, label: str | None) -> Safe:
    named = w.listed((w.term("trait", one) for one in traits), "roll_call.or")
    harder = w.say("roll_call.at", modifier=w.signed(modifier)) if modifier else NOTHING
    return Safe(named + harder + w.aside(w.quoted(label) if label else None))


@tells(RollCalled)
def _called(w: Words, it: RollCalled) -> str:
    roll = _asked(w, it.traits, it.modifier, it.label)
    return w.say(f"roll_call.{it.visibility}", who=w.names(it.characters), roll=roll)


@tells(RollCallAnswered)
def _answered(w: Words, it: RollCallAnswered) -> str:
    call = it.snapshot
    best_first = sorted(call.results, key=lambda one: (one.total is None, -(one.total or 0)))
    results = w.join((_result(w, one) for one in best_first), "; ")
    return w.say("roll_call.results", roll=_asked(w, call.traits, call.modifier, call.label), results=results)


def _result(w: Words, it: CalledResult) -> Safe:
    if it.total is None:
        return w.say("roll_call.did_not_roll", who=w.name(it.character))
    outcome = w.count("raises", it.raises) if it.raises else w.say(f"outcome.{it.outcome}")
    declined = w.say("roll_call.declined") if it.outcome == "partial" and not it.succeeded else None
    return Safe(f"{w.name(it.character)} {w.number(it.total)}{w.aside(outcome, declined)}")
