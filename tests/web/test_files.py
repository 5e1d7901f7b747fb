"""What holds of the page without a browser."""

import re
from pathlib import Path

import tapete_service

WEB = Path(tapete_service.__file__).parent / "web"
OURS = {path: path.read_text(encoding="utf-8") for path in WEB.rglob("*.js") if "vendor" not in path.parts}
STRING = r'"((?:[^"\\]|\\.)*)"'
SPANISH = {path: source for path, source in OURS.items() if path.parent.name == "spanish"}
# The formatter takes the quotes off a key of one word.
PHRASES = {
    (quoted or bare, words)
    for source in SPANISH.values()
    for quoted, bare, words in re.findall(rf"^  (?:{STRING}|(\w+)):\s+{STRING}", source, re.MULTILINE)
}


def test_the_page_is_served_under_a_strict_policy(server):
    page = server.http.get("/")
    policy = page.headers["content-security-policy"]
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert not re.search(r"unsafe|https?:|\*", policy)


def test_a_file_that_has_not_changed_is_not_sent_again(server):
    first = server.http.get("/web/main.js")
    assert first.headers["content-type"] == "text/javascript; charset=utf-8"
    assert server.http.get("/web/main.js", headers={"If-None-Match": first.headers["etag"]}).status_code == 304


def test_only_the_pages_own_files_are_served(server):
    for name in ("nothing.js", "..%2Fsettings.py", "core", "%00"):
        assert server.http.get(f"/web/{name}").status_code == 404


def test_every_phrase_is_in_spanish_with_the_same_values():
    said = {phrase for source in OURS.values() for phrase in re.findall(rf"\bt\({STRING}", source)}
    spanish = dict(PHRASES)
    assert len(said) > 100
    assert said == spanish.keys()
    values = re.compile(r"\{\w+\}").findall
    assert [english for english in spanish if set(values(english)) != set(values(spanish[english]))] == []


def test_no_phrase_has_two_translations():
    assert sorted(PHRASES - dict(PHRASES).items()) == []


def test_every_file_of_spanish_is_loaded():
    sources = "".join(OURS.values())
    assert [path.name for path in SPANISH if f'/spanish/{path.name}";' not in sources] == []
