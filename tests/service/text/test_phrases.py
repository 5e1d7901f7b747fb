"""Every refusal, hint and warning has its Spanish. They are found by reading the source."""

import ast
import copy
import pickle
from pathlib import Path
from string import Formatter

import tapete_engine
import tapete_service
from tapete_engine.base.phrase import Listing, Phrase
from tapete_service.text import translated
from tapete_service.text.catalogue import MESSAGES
from tapete_service.text.phrases import spanish_files

CALLS = [
    (f"{path.relative_to(root)}:{node.lineno}", getattr(node.func, "id", None) or getattr(node.func, "attr", ""), node)
    for root in (Path(package.__file__).parent for package in (tapete_engine, tapete_service))
    for path in root.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    if isinstance(node, ast.Call)
]
PHRASES = [(place, call) for place, name, call in CALLS if name == "Phrase"]
TEMPLATES = {call.args[0].value for _, call in PHRASES if isinstance(call.args[0], ast.Constant)}
ENTRIES = [entry for entries in spanish_files() for entry in entries.items() if isinstance(entry[1], str)]
SPANISH = dict(ENTRIES)
# Which argument of each call is for people to read.
DETAIL_AT = {"Illegal": 1, "Malformed": 1, "Missing": 1, "Forbidden": 1, "Overrun": 0, "require": 2, "require_gm": 0}


def names_in(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_phrase_is_written_out_with_the_values_that_it_names():
    def is_sound(call):
        template = call.args[0]
        return isinstance(template, ast.Constant) and names_in(template.value) == {one.arg for one in call.keywords}

    assert [place for place, call in PHRASES if not is_sound(call)] == []


def test_no_refusal_is_written_as_a_bare_string():
    details = [
        (place, call.args[at]) for place, name, call in CALLS if (at := DETAIL_AT.get(name, 99)) < len(call.args)
    ]
    assert len(details) > 200
    assert [place for place, detail in details if isinstance(detail, ast.Constant | ast.JoinedStr | ast.BinOp)] == []


def test_no_validator_of_a_request_complains_in_a_bare_string():
    """Those left out speak of damaged logs, settings and our own files, to whoever runs the server."""
    for_operators = ("referee/restoring", "referee/events", "table/events/", "origins", "specs/", "text/")
    raised = [(place, call.args[0]) for place, name, call in CALLS if name == "ValueError" and call.args]
    bare = [place for place, message in raised if isinstance(message, ast.Constant | ast.JoinedStr)]
    assert [place for place in bare if not place.startswith(for_operators)] == []


def test_every_phrase_has_its_spanish():
    assert sorted(TEMPLATES - SPANISH.keys()) == []


def test_no_spanish_is_left_over_or_given_in_two_ways():
    assert [english for english, spanish in ENTRIES if SPANISH[english] != spanish] == []


def test_the_spanish_uses_only_values_that_it_is_given_and_words_that_exist():
    kinds = {
        "path",
        "card",
        *(key.rpartition(".")[0] for key in MESSAGES),
        *(key for one in spanish_files() for key in one),
    }
    assert [english for english in TEMPLATES if not names_in(SPANISH.get(english, "")) <= names_in(english)] == []
    asked = {kind for spanish in SPANISH.values() for _, _, kind, _ in Formatter().parse(spanish) if kind}
    assert {kind for kind in asked if "|" not in kind} - kinds == set()


def test_a_phrase_is_its_english_and_survives_a_copy():
    phrase = Phrase("This path takes no {method}.", method=Listing(["{PUT}", "GET", "OPTIONS"], "or"))
    for one in (phrase, copy.deepcopy(phrase), pickle.loads(pickle.dumps(phrase))):
        assert one == translated(one, "en") == "This path takes no {PUT}, GET or OPTIONS."
        assert translated(one, "es") == "Esta ruta no admite {PUT}, GET u OPTIONS."
