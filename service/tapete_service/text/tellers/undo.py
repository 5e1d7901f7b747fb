"""What the GM takes back or amends."""

from tapete_engine.table.events.actions import TakenBack, Undone
from tapete_service.text.style import Safe
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


@tells(Undone)
def _undone(w: Words, it: Undone) -> str:
    return w.say(
        "undo.amended" if it.taken_back and it.taken_back.amended else "undo.undone", what=what_is_undone(w, it)
    )


def what_is_undone(w: Words, it: Undone) -> Safe:
    return _command(w, it.taken_back) if it.taken_back else w.say("undo.last_step")


def _command(w: Words, it: TakenBack) -> Safe:
    command = it.command
    character = it.character if it.character and w.reader.label(it.character) else None
    if command.startswith("roll_"):
        command = "roll" if character else "bare_roll"
    key, who = f"taken_back.{command}", w.name(character)
    if w.has(key) and (character or "{who}" not in w.template(key)):
        return w.say(key, who=who)
    if character is None:
        return w.say("undo.last_step")
    if w.has(f"action.{command}"):
        return w.say("undo.action", who=who, action=w.term("action", command))
    return w.say("undo.about", who=who)
