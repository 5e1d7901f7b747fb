"""Questions, their options, and notes for the GM in words."""

from tapete_engine.base.names import fold
from tapete_engine.model.savage.catalogue import EDGES
from tapete_engine.table.actions import Decision, Option
from tapete_engine.table.events.table import NoteAdded
from tapete_engine.table.state import Note
from tapete_service.text.powers import story_note
from tapete_service.text.style import Safe
from tapete_service.text.words import Words

_EDGES_BY_OPTION = {fold(name): name for name in EDGES}


def question(w: Words, decision: Decision) -> Safe:
    def detail(name: str, value: int | str) -> Safe:
        if isinstance(value, int):
            return w.count(name, value) if w.has(f"{name}.one") else w.number(value)
        if name == "purpose":
            return w.say(f"rolls_to.{value}")
        return w.card(value) if name == "card" else w.term(name, value)

    if decision.kind == "called_roll":
        return _called_roll(w, decision)
    details = {name: detail(name, value) for name, value in decision.details.items()}
    # A question that was handed to the GM names its character in `about`, and nobody else.
    who, about = (decision.character, decision.about) if decision.character else (decision.about, None)
    key = f"decision.{decision.kind}"
    if decision.character is None and "{who}" not in w.template(key):
        about = who
    return w.say(key, **{**details, "who": w.name(who), "about": w.name(about)})


def _called_roll(w: Words, decision: Decision) -> Safe:
    """Its options name the traits."""
    modifier, target, label = map(decision.details.get, ("modifier", "target_number", "label"))
    terms = (
        w.say("roll_call.at", modifier=w.signed(int(modifier))) if modifier else None,
        None if target is None else w.say("roll.against", number=w.number(int(target))),
        w.aside(w.quoted(str(label))) if label else None,
    )
    return w.say("decision.called_roll", who=w.name(decision.character or decision.about), terms=w.join(terms, ""))


def option_words(w: Words, kind: str, option: str, character: str | None, label: str | None = None) -> Safe:
    """An infinitive, such as `keep the roll`. An id such as `attack:sword` names a weapon."""
    verb, _, weapon = option.partition(":")
    if kind == "rank_edge" and option in _EDGES_BY_OPTION:
        return w.say("option.rank_edge.edge", edge=w.term("edge", _EDGES_BY_OPTION[option]))
    if kind == "free_attack" and weapon:
        return w.say("option.free_attack.attack", weapon=w.weapon(character or "", weapon))
    if kind == "called_roll" and weapon:
        return w.say("option.called_roll.roll", trait=w.trait(character, weapon))
    if label:
        return w.text(label)
    return w.say(f"option.{kind}.{verb}") if w.has(f"option.{kind}.{verb}") else w.text(option.replace("_", " "))


def priced_option(w: Words, decision: Decision, option: Option) -> Safe:
    words = option_words(w, decision.kind, option.id, decision.character or decision.about, option.label)
    return Safe(words + w.aside(w.count("bennies", option.bennies) if option.bennies else None))


def note_words(w: Words, note: Note | NoteAdded) -> Safe:
    if note.kind.startswith(("power:", "power_raised:")):
        return w.sentences(story_note(w, note.kind, note.character), w.quoted(note.text) if note.text else None)
    key = f"note.{note.kind}" if w.has(f"note.{note.kind}") else "note.other"
    text = w.term(note.kind, note.text) if note.kind in ("critical_hit", "out_of_control") else note.text
    return w.sentences(w.say(key, who=w.name(note.character)), w.say("quoted", text=text) if text else None)
