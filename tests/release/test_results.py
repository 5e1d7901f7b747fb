"""Every released version's recorded requests still give the same results."""

import sys
import warnings

import pytest

from tests.release.results.differences import ABSENT, Comparison
from tests.release.results.exceptions import EXCEPTIONS
from tests.release.results.recording import FOLDER, SUFFIX, TableAtServer, load
from tests.release.results.replay import changed, report
from tests.support import scripted
from tests.support.server import ScriptedServer

RELEASES = sorted(file.name.removesuffix(SUFFIX) for file in FOLDER.glob(f"*{SUFFIX}"))
FIRST = "2082a40"


def recording_of(release):
    return load(FOLDER / f"{release}{SUFFIX}")


@pytest.mark.parametrize("part", ["calls", *(pytest.param(it, marks=pytest.mark.slow) for it in ("games", "examples"))])
@pytest.mark.parametrize("release", RELEASES)
def test_every_recorded_request_gives_what_it_gave(release, part, tmp_path):
    exceptions = EXCEPTIONS.get((release, part), ())
    with ScriptedServer(tmp_path) as server:
        changes = changed(server, recording_of(release), part)
    if broken := [change for change in changes if not any(one.covers(change) for one in exceptions)]:
        pytest.fail(f"Results of {release} have changed (see docs/compatibility.md):\n{report(broken)}", pytrace=False)
    for unused in (one for one in exceptions if not any(map(one.covers, changes))):
        # Not a failure: a harmless new event can make a game go on from the release's log, where it does not arise.
        warnings.warn(f"This exception is no longer needed: {unused.reason}", stacklevel=1)


PLANTED = """
import runpy
from tapete_engine.model.savage.catalogue import USUAL
from tapete_engine.model.savage.catalogue.rows import Edge
from tapete_engine.model.savage.effects import add
from tapete_engine.savage.rolls import dice

USUAL.edges["Brawny"] = Edge("Brawny", "Fornido", None, ("", ""), [add("parry", 1)], rule="S57")
dice.raises = lambda total, target: max(0, (total - target) // 5)
runpy.run_path(PROGRAM, run_name="__main__")
"""


@pytest.mark.slow
def test_a_planted_edge_and_a_planted_rule_are_both_noticed(tmp_path):
    recording, server = recording_of(FIRST), ScriptedServer(tmp_path)
    server.program = (sys.executable, "-c", PLANTED.replace("PROGRAM", repr(scripted.__file__)))
    recording["games"] = {"savage-fight-1": recording["games"]["savage-fight-1"]}
    with server:
        in_calls = {change.difference.path for change in changed(server, recording, "calls")}
        in_a_game = {change.difference.path for change in changed(server, recording, "games")}
    assert {"characters.eva.derived.parry", "result.raises"} <= in_calls
    assert "events.trait_rolled.raises" in in_a_game


def test_a_game_that_goes_on_from_the_releases_log_meets_none_of_its_old_deadlines(server):
    export = recording_of(FIRST)["games"]["savage-fight-1"]["export"]
    seq = next(event["seq"] for event in export["events"] if event.get("deadline"))
    (encounter,) = TableAtServer.restored(server, export, seq).look("")["encounters"]
    assert encounter["deadline"].startswith("2999")


def paths(was, now, renumbered=False):
    return [one.path for one in Comparison(frozenset({"moved", "soaked"}), renumbered).differences(was, now)]


def test_new_fields_offers_and_types_of_event_are_no_difference():
    moved, offer = {"type": "moved", "seq": 1}, {"route": "actions", "request": {"action": "aim"}}
    was = {"events": [moved], "offers": [offer], "decisions": [{"id": "2"}], "chance": 0.1 + 0.2}
    now = {
        "events": [{"type": "flew", "seq": 1}, {**moved, "seq": 2, "height": 3}],
        "offers": [{"route": "cast", "request": {}}, offer],
        "decisions": [{"id": "3"}],
        "chance": 0.3,
    }
    assert paths(was, now, renumbered=True) == []


@pytest.mark.parametrize(
    ("was", "now", "path"),
    [
        ({"result": {"total": 6}}, {"result": {"total": 7}}, "result.total"),
        ({"kept": 1}, {"kept": True}, "kept"),
        ({"hp": None}, {}, "hp"),
        ({"edges": ["Luck"]}, {"edges": ["Luck", "Brawny"]}, "edges"),
        ({"characters": {}}, {"characters": {"sniper": {}}}, "characters.sniper"),
        ({"id": "eva"}, {"id": "7"}, "id"),
        ({"events": []}, {"events": [{"type": "soaked", "seq": 1}]}, "events.soaked"),
        ({"events": [{"type": "moved", "seq": 1}]}, {"events": []}, "events.moved"),
        ({"offers": [{"route": "roll", "request": {}}]}, {"offers": []}, "offers.0"),
        ({"leaves_out": ["rerolls"]}, {"leaves_out": ABSENT}, "leaves_out"),
    ],
)
def test_anything_changed_or_lost_is_a_difference(was, now, path):
    assert paths(was, now) == paths(was, now, renumbered=True) == [path]
