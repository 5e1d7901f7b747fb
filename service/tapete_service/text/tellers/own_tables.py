"""The GM's own dice tables."""

from tapete_engine.table.events.own_tables import CustomDiceTableRolled, CustomDiceTableSet
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


@tells(CustomDiceTableSet)
def _set(w: Words, it: CustomDiceTableSet) -> str:
    return w.say("own_table.set" if it.snapshot else "own_table.removed", name=w.quoted(it.dice_table))


@tells(CustomDiceTableRolled)
def _rolled(w: Words, it: CustomDiceTableRolled) -> str:
    return w.say(
        "own_table.rolled_for" if it.character else "own_table.rolled",
        name=w.quoted(it.dice_table),
        who=w.name(it.character),
        roll=w.roll(it.dice, it.modifiers, it.total),
        text=w.quoted(it.text),
    )
