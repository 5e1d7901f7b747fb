"""Fear."""

from tapete_engine.savage.events.fear import FearFaced, FearIgnored, FearsForgotten, FearTableRolled, Panicked
from tapete_service.text.telling import silent, tells
from tapete_service.text.words import Words

silent(FearsForgotten)


@tells(FearFaced)
def _faced(w: Words, it: FearFaced) -> str:
    cause = w.aside(w.name(it.source) if it.source else None, w.quoted(it.label) if it.label else None)
    return w.say(f"fear.{it.kind}", who=w.names(it.characters), cause=cause)


@tells(FearIgnored)
def _ignored(w: Words, it: FearIgnored) -> str:
    return w.say("fear.ignored", who=w.name(it.character))


@tells(FearTableRolled)
def _table(w: Words, it: FearTableRolled) -> str:
    roll = w.roll(it.dice, it.modifiers, it.total)
    return w.say("fear.table", who=w.name(it.character), roll=roll, result=w.say(f"fright.{it.result}"))


@tells(Panicked)
def _panicked(w: Words, it: Panicked) -> str:
    if not it.squares:
        return w.say("fear.cannot_flee", who=w.name(it.character))
    squares = w.count("squares", it.squares)
    return w.say("fear.flees", who=w.name(it.character), squares=squares, dice=w.aside(w.dice(it.dice)))
