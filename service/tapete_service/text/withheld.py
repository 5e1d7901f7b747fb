"""Why a character is not offered an action."""

from typing import Annotated, Any

from tapete_engine.base.access import Tailored
from tapete_engine.base.guarded import Guarded
from tapete_engine.referee.reader import Reader
from tapete_engine.table.ruleset import Route
from tapete_service.text.phrases import translated
from tapete_service.text.style import Language


class WithheldAction(Guarded):
    """A request that the agenda tried, and does not offer."""

    route: Annotated[Route, Tailored()]
    """Where it would be posted."""
    request: Annotated[dict[str, Any], Tailored()]
    """As it was tried, on the likeliest target if it takes one."""
    code: Annotated[str, Tailored()]
    """That of its refusal."""
    detail: Annotated[str, Tailored()]
    """The refusal's words, in plain text."""


class WithheldInWords(Guarded):
    """What one character may not do now."""

    withheld: Annotated[tuple[WithheldAction, ...], Tailored()]
    """In the agenda's order. An action with nobody to aim it at is left out."""


def withheld_in_words(reader: Reader, character: str, language: Language) -> WithheldInWords:
    return WithheldInWords(
        withheld=tuple(
            WithheldAction(route=route, request=request, code=refusal.code, detail=translated(refusal.detail, language))
            for route, request, refusal in reader.withheld(character)
        )
    )
