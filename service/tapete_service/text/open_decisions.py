"""All that is open at a table, worded for a front end's buttons."""

from typing import Annotated

from tapete_engine.base.access import Tailored
from tapete_engine.base.frozen import EMPTY
from tapete_engine.base.guarded import Guarded
from tapete_engine.odds.prospects import Stakes
from tapete_engine.odds.stakes import WeighingReader
from tapete_engine.table.actions import Decision
from tapete_service.text.decisions import note_words, option_words, question
from tapete_service.text.stakes import consequences, explanation
from tapete_service.text.style import Style
from tapete_service.text.words import Words


class Possibility(Guarded):
    """Something that may follow from an option."""

    text: Annotated[str, Tailored()]
    """In words."""
    chance: Annotated[float, Tailored()]
    """From 0 to 1."""


class DecisionInWords(Guarded):
    """One open decision, in the language asked for."""

    id: Annotated[str, Tailored()]
    """The decision's id."""
    question: Annotated[str, Tailored()]
    """What is at stake."""
    options: Annotated[dict[str, str], Tailored()]
    """By option id, what choosing it means."""
    public: Annotated[bool, Tailored()]
    """Whether every seat sees that it is open."""
    stakes: Annotated[Stakes | None, Tailored()] = None
    """In figures. Null for a seat that may not answer it."""
    explanation: Annotated[str, Tailored()] = ""
    """What is needed, and the Bennies left. It may be empty."""
    consequences: Annotated[dict[str, tuple[Possibility, ...]], Tailored()] = EMPTY
    """By option id, what may follow, for the options of which that can be said."""


class DecisionsInWords(Guarded):
    """The open decisions and notes, worded for a front end's buttons."""

    decisions: Annotated[tuple[DecisionInWords, ...], Tailored()]
    """All the open ones that this seat may see."""
    notes: Annotated[dict[str, str], Tailored()]
    """By id, what is left for the GM to rule on. Empty for others."""


def decisions_in_words(reader: WeighingReader, style: Style) -> DecisionsInWords:
    w = Words(reader, style)
    public = {one.id for one in reader.as_spectator().decisions()}
    worded = (_in_words(w, one, reader.stakes(one), public=one.id in public) for one in reader.decisions())
    return DecisionsInWords(decisions=tuple(worded), notes={one.id: note_words(w, one) for one in reader.notes()})


def _in_words(w: Words, decision: Decision, stakes: Stakes | None, *, public: bool) -> DecisionInWords:
    return DecisionInWords(
        id=decision.id,
        question=question(w, decision),
        options={o.id: option_words(w, decision.kind, o.id, decision.character, o.label) for o in decision.options},
        public=public,
        stakes=stakes,
        explanation=explanation(w, stakes) if stakes else "",
        consequences={
            option: tuple(Possibility(text=text, chance=min(1.0, chance)) for text, chance in chances.items())
            for option, chances in (consequences(w, stakes) if stakes else {}).items()
        },
    )
