"""The GM's own dice tables."""

from tapete_engine.table.events.own_tables import OwnTableRolled, OwnTableSet
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


@tells(OwnTableSet)
def _set(w: Words, it: OwnTableSet) -> str:
    return w.say("own_table.set" if it.snapshot else "own_table.removed", name=w.quoted(it.name))


@tells(OwnTableRolled)
def _rolled(w: Words, it: OwnTableRolled) -> str:
    return w.say(
        "own_table.rolled_for" if it.character else "own_table.rolled",
        name=w.quoted(it.name),
        who=w.name(it.character),
        roll=w.roll(it.dice, it.modifiers, it.total),
        text=w.quoted(it.text),
    )
