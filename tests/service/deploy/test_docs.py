"""The operator's pages say what the code does."""

import re

import pytest

from tapete_engine.base.frozen import MAX_TARGETS
from tapete_engine.model.savage.chase import MAX_GROUPS, MAX_TRACK
from tapete_engine.referee.commands.pieces import MAX_ADDED_AT_ONCE, MAX_PIECES
from tapete_engine.referee.commands.rulings import MAX_COUNTERS
from tapete_engine.referee.commands.seats import MAX_SEATS
from tapete_engine.table.turn_order import MAX_ENCOUNTERS, MAX_TAKING_PART
from tapete_service.api.bodies import MAX_JSON_DEPTH
from tapete_service.api.routes.tables import MAX_PAGE
from tapete_service.feed.frames import MAX_FRAME_BYTES
from tapete_service.settings import Settings
from tests.service.deploy.dockerfile import ROOT

OPERATIONS = (ROOT / "docs/operations.md").read_text(encoding="utf-8")
LIMITS = (ROOT / "docs/limits.md").read_text(encoding="utf-8")


def test_every_setting_is_listed_with_its_default():
    def written(default):
        return ",".join(default) if isinstance(default, tuple) else str(default or "")

    listed = dict(re.findall(r"^\| `TAPETE_(\w+)` \| (?:`(.*?)` )?\|", OPERATIONS, re.MULTILINE))
    assert listed == {name.upper(): written(field.default) for name, field in Settings.model_fields.items()}


def test_every_metric_is_listed(server):
    served = re.findall(r"^# TYPE (tapete_\w+)(?<!_created) ", server.http.get("/metrics").text, re.MULTILINE)
    assert set(re.findall(r"^\| `(tapete_\w+)`", OPERATIONS, re.MULTILINE)) == set(served)


@pytest.mark.parametrize(
    ("what", "limit"),
    [
        ("Nesting", MAX_JSON_DEPTH),
        ("A page", MAX_PAGE),
        ("A frame", MAX_FRAME_BYTES),
        ("Targets", MAX_TARGETS),
        ("Copies", MAX_ADDED_AT_ONCE),
        ("Cards in a chase", MAX_TRACK),
        ("Characters and vehicles", MAX_PIECES),
        ("Seats", MAX_SEATS),
        ("Encounters", MAX_ENCOUNTERS),
        ("Characters in an encounter", MAX_TAKING_PART),
        ("Action cards", MAX_GROUPS),
        ("Counters", MAX_COUNTERS),
    ],
)
def test_a_stated_limit_is_the_real_one(what, limit):
    assert re.search(rf"^\| {what}[^|]*\| {limit:,} ", LIMITS, re.MULTILINE)
