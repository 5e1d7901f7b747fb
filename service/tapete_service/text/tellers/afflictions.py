"""Poison and paralysis."""

from tapete_engine.model.savage.catalogue import CONDITIONS
from tapete_engine.savage.events.afflictions import DurationRolled
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


@tells(DurationRolled)
def _duration(w: Words, it: DurationRolled) -> str:
    fatal = it.condition_name in CONDITIONS and CONDITIONS[it.condition_name].fatal
    length, dice = w.say(f"duration.{it.unit}", n=it.length), w.aside(w.dice(it.dice))
    return w.say("duration.fatal" if fatal else "duration.rolled", who=w.name(it.character), length=length, dice=dice)
