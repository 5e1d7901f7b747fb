"""Which language a request asks for."""

from typing import get_args

from starlette.requests import HTTPConnection
from starlette.types import Scope

from tapete_service.text.style import Language


def preferred_language(accept_language: str) -> Language:
    """The one of ours that the header ranks highest; English if it names neither."""
    weights: dict[str, float] = {}
    for entry in accept_language.lower().split(",")[:50]:
        tag, _, quality = (part.strip() for part in entry.partition(";"))
        try:
            weights.setdefault(tag.partition("-")[0], float(quality.removeprefix("q=") or 1))
        except ValueError:
            continue
    ours = [tag for tag, weight in weights.items() if tag in get_args(Language) and weight > 0]
    return "es" if max(ours, key=weights.__getitem__, default="en") == "es" else "en"


def language_of(scope: Scope) -> Language:
    """For an error, which any route can give, and which may be about `lang` itself."""
    connection = HTTPConnection(scope)
    asked = connection.query_params.get("lang", "")
    return preferred_language(asked if asked in get_args(Language) else connection.headers.get("accept-language", ""))
