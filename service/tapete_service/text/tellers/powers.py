"""Casting, and powers that last."""

from tapete_engine.savage.events.powers import (
    AllyJoined,
    CastingFailed,
    PowerDeclared,
    PowerDiceRolled,
    PowerEnded,
    PowerResolved,
    RunningPowerSet,
)
from tapete_service.text.powers import choice_words, power_name
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


@tells(PowerDeclared)
def _declared(w: Words, it: PowerDeclared) -> str:
    aim = "at" if it.at_square else "alone" if not it.targets else "self" if it.targets == (it.caster,) else "on"
    details = w.aside(
        choice_words(w, it.choice) if it.choice else None,
        *(w.term("power_modifier", one) for one in it.power_modifiers),
    )
    return w.say(
        f"cast.{aim}",
        who=w.name(it.caster),
        power=power_name(w, it.power, it.name),
        details=details,
        targets=w.names(it.targets),
        square=it.at_square.label if it.at_square else "",
    )


@tells(PowerResolved)
def _resolved(w: Words, it: PowerResolved) -> str:
    modifiers = w.aside(w.modifiers(it.modifiers))
    return w.say(f"cast.{it.outcome}", who=w.name(it.target), total=w.number(it.total), modifiers=modifiers)


@tells(CastingFailed)
def _failed(w: Words, it: CastingFailed) -> str:
    return w.say(f"cast.{it.reason}", who=w.name(it.caster))


@tells(RunningPowerSet)
def _running(w: Words, it: RunningPowerSet) -> str | None:
    running = it.snapshot
    if it.reason == "counted":
        return None
    span: str | None
    if running.rounds:
        span = w.count("running.rounds", it.times * running.span)
    else:
        span = w.duration(it.times * running.span) if running.until is not None else None
    power = power_name(w, running.power, running.name)
    return w.say(f"running.{it.reason if span else 'permanent'}", who=w.name(it.character), power=power, span=span)


@tells(PowerEnded)
def _ended(w: Words, it: PowerEnded) -> str:
    key = f"running.{it.reason if it.reason in ('lapsed', 'dropped', 'dispelled') else 'ended'}"
    return w.say(key, who=w.name(it.character), power=power_name(w, it.power, it.name))


@tells(PowerDiceRolled)
def _dice(w: Words, it: PowerDiceRolled) -> str:
    return w.count(f"cast.{it.measures}", it.total, who=w.name(it.target), dice=w.aside(w.dice(it.dice)))


@tells(AllyJoined)
def _joined(w: Words, it: AllyJoined) -> str:
    return w.say("cast.ally_joined", who=w.name(it.character))
