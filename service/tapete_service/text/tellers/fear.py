"""Fear."""

import re

from tapete_engine.savage.events.fear import FearFaced, FearIgnored, FearsForgotten, FearTableRolled, Panicked
from tapete_engine.table.events.pieces import CharacterSet
from tapete_service.text.telling import silent, tells
from tapete_service.text.words import Words

_PHOBIA = re.compile(r"Phobia \((?:Minor|Major), (.+)\)", re.DOTALL)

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
    told = w.say("fear.table", who=w.name(it.character), roll=roll, result=w.say(f"fright.{it.result}"))
    feared = _new_phobia(w, it)
    return w.sentences(told, w.say("fear.phobia_of", feared=w.quoted(feared)) if feared else None)


def _new_phobia(w: Words, it: FearTableRolled) -> str:
    """What it is of, as the sheet that follows writes it. A secret sheet comes without its Edges."""
    for event in w.later(1) if it.result in ("minor_phobia", "major_phobia") else ():
        if isinstance(event, CharacterSet) and event.character == it.character:
            edges = getattr(event.sheet, "edges", ())
            return written[1] if edges and (written := _PHOBIA.fullmatch(edges[-1])) else ""
    return ""


@tells(Panicked)
def _panicked(w: Words, it: Panicked) -> str:
    if not it.squares:
        return w.say("fear.cannot_flee", who=w.name(it.character))
    squares = w.count("squares", it.squares)
    return w.say("fear.flees", who=w.name(it.character), squares=squares, dice=w.aside(w.dice(it.dice)))
