"""Every origin in TAPETE_CORS_ORIGINS can match what a browser sends, or it stops the start."""

import asyncio

import httpx
import pytest
from pydantic import ValidationError

from tapete_service.app import as_served, create_app
from tapete_service.settings import Settings


def allows(written, origin):
    async def ask():
        served = as_served(create_app(Settings(cors_origins=written), None))
        async with httpx.AsyncClient(transport=httpx.ASGITransport(served), headers={"Origin": origin}) as client:
            preflight = await client.options("http://tapete/v1/roll", headers={"Access-Control-Request-Method": "POST"})
            return preflight, await client.get("http://tapete/healthz")

    (allowed,) = {reply.headers.get("Access-Control-Allow-Origin") in (origin, "*") for reply in asyncio.run(ask())}
    return allowed


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        ("https://vtt.example/", "https://vtt.example"),
        ("HTTPS://VTT.Example:443", "https://vtt.example"),
        ("http://localhost:30000", "http://localhost:30000"),
        ("http://[::1]:80", "http://[::1]"),
        ("https://dragón.example", "https://xn--dragn-3ta.example"),
        ("capacitor://localhost", "capacitor://localhost"),
        ("null", "null"),
        ("*", "https://anywhere.example"),
        ("*.example.com", "https://ana.example.com"),
        ("https://*.example.com/", "https://eu.ana-1.example.com"),
        ("https://a.example, https://*.b.example, http://*.c.example:8080", "http://x.c.example:8080"),
    ],
)
def test_an_origin_matches_as_a_browser_sends_it(written, origin):
    assert allows(written, origin)


@pytest.mark.parametrize(
    "origin",
    [
        *("https://example.com", "https://badexample.com", "https://a.example.com.bad.example", "http://a.example.com"),
        *("https://a.example.com:8443", "https://a.exampleXcom", "https://bad.example/.example.com", "null"),
    ],
)
def test_a_wildcard_matches_only_subdomains_on_its_scheme_and_port(origin):
    assert not allows("*.example.com, https://*.example.org", origin)


@pytest.mark.parametrize(
    "written",
    [
        *("vtt.example", "localhost:30000", "https://vtt.example/game", "https://ana@vtt.example", "https://"),
        *("https://*", "https://a.*.example", "https://*example.com", "https://vtt.example:*", "https://*.10.0.0.1"),
        *("https://vtt.example:99999", "https://a.example https://b.example", "file://host", '"https://vtt.example"'),
    ],
)
def test_what_could_never_match_is_refused_by_name(written):
    with pytest.raises(ValidationError, match="is not an origin") as refused:
        Settings(cors_origins=f"https://fine.example,{written}")
    assert repr(written) in refused.value.errors()[0]["msg"]
