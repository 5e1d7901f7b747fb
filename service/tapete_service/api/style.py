"""The language and markup that a request wants its text in."""

from typing import Annotated

from fastapi import Depends, Query, Request

from tapete_service.text import Language, Markup, Style
from tapete_service.text.languages import preferred_language

_Lang = Annotated[Language | None, Query(description="The language of `text`; by default, Accept-Language.")]
_Markup = Annotated[Markup, Query(description="The markup of `text`.")]


async def _language(request: Request, lang: _Lang = None) -> Language:
    return lang or preferred_language(request.headers.get("accept-language", ""))


async def _full_style(request: Request, lang: _Lang = None, markup: _Markup = "plain") -> Style:
    return Style(await _language(request, lang), markup)


async def _style(
    request: Request,
    lang: _Lang = None,
    markup: _Markup = "plain",
    brief: Annotated[bool, Query(description="Sum `text` up, with the dice folded away.")] = False,
) -> Style:
    return Style(await _language(request, lang), markup, brief)


TextLanguage = Annotated[Language, Depends(_language)]
TextStyle = Annotated[Style, Depends(_style)]
FullStyle = Annotated[Style, Depends(_full_style)]
"""For a route whose text has no brief form, or only that."""
