"""What people say, and what they call their actions."""

from tapete_engine.table.events.story import ActionLabeled, MessagePosted, MetaSet
from tapete_service.text.telling import silent, tells
from tapete_service.text.words import Words

silent(MetaSet)


@tells(MessagePosted)
def _message(w: Words, it: MessagePosted) -> str:
    key = f"message.{'whispered' if it.whisper else 'said'}_by_{'character' if it.character else 'seat'}"
    return w.say(key, who=w.name(it.character) if it.character else it.seat_name, text=w.quoted(it.text))


@tells(ActionLabeled)
def _label(w: Words, it: ActionLabeled) -> str:
    return w.quoted(it.label)
