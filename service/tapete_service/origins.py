"""The origins that browsers may call from, as an operator writes them and as a browser sends them."""

import re
from collections.abc import Iterable

from pydantic import AnyUrl, ValidationError

_WILDCARD = "*."
_SHAPE = re.compile(r"(?P<scheme>[a-z][a-z0-9+.-]*)://(?P<wildcard>\*\.)?(?P<place>[^/\\?#@*\s]+)/?", re.IGNORECASE)
_SUBDOMAINS = r"(?:[a-z0-9_-]+\.)+"


def as_browsers_send(written: str) -> str:
    """In lower case and Punycode, with no default port and no final slash. One that could never match is refused."""
    if written in ("*", "null"):
        return written
    shape = _SHAPE.fullmatch(f"https://{written}" if written.startswith(_WILDCARD) else written)
    if shape is None or shape["scheme"].lower() == "file":
        raise _not_an_origin(written)
    try:
        # With a label in the wildcard's place, an IP address is no valid host.
        url = AnyUrl(f"{shape['scheme']}://{'any.' if shape['wildcard'] else ''}{shape['place']}")
    except ValidationError:
        raise _not_an_origin(written) from None
    origin = str(url).removesuffix("/")
    return origin.replace("://any.", f"://{_WILDCARD}", 1) if shape["wildcard"] else origin


def _not_an_origin(written: str) -> ValueError:
    return ValueError(
        f"{written!r} is not an origin: write a scheme, a host and any port, with no path, "
        "as in https://vtt.example.com, http://localhost:30000 or https://*.example.com"
    )


def wildcard_pattern(origins: Iterable[str]) -> str | None:
    """Matches the subdomains, at any depth, of those that have a wildcard."""
    halves = (origin.split(_WILDCARD) for origin in origins if _WILDCARD in origin)
    return "|".join(_SUBDOMAINS.join(map(re.escape, both)) for both in halves) or None
