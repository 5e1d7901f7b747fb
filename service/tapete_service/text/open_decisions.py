"""All that is open at a table, worded for a front end's buttons."""

from typing import Annotated

from tapete_engine.base.access import Tailored
from tapete_engine.base.guarded import Guarded
from tapete_engine.referee.reader import Reader
from tapete_service.text.decisions import note_words, option_words, question
from tapete_service.text.style import Style
from tapete_service.text.words import Words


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


class DecisionsInWords(Guarded):
    """The open decisions and notes, worded for a front end's buttons."""

    decisions: Annotated[tuple[DecisionInWords, ...], Tailored()]
    """All the open ones that this seat may see."""
    notes: Annotated[dict[str, str], Tailored()]
    """By id, what is left for the GM to rule on. Empty for others."""


def decisions_in_words(reader: Reader, style: Style) -> DecisionsInWords:
    w = Words(reader, style)
    public = {one.id for one in reader.as_spectator().decisions()}
    worded = (
        DecisionInWords(
            id=one.id,
            question=question(w, one),
            options={o.id: option_words(w, one.kind, o.id, one.character, o.label) for o in one.options},
            public=one.id in public,
        )
        for one in reader.decisions()
    )
    return DecisionsInWords(decisions=tuple(worded), notes={one.id: note_words(w, one) for one in reader.notes()})
