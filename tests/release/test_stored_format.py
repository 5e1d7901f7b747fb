"""What users stored in any released format opens whole, and its paused actions resume."""

import json
import shutil
import time
from pathlib import Path

import pytest

from tapete_engine.referee.events import FORMAT
from tests.support.server import SeatClient, Server, ok
from tests.support.stores import sql

pytestmark = pytest.mark.slow

FORMATS = range(1, FORMAT + 1)
SYSTEMS = ["savage", "special"]


def kept(version, name):
    return Path(__file__).parent / f"format-{version}" / name


def seen(version, system):
    return json.loads(kept(version, f"{system}.seen.json").read_bytes())


def as_known_to(old, new):
    """`new`, without the fields that were added after `old` was written."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_known_to(old[name], value) for name, value in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_known_to, old, new))
    return new


def check_whole(seat, then):
    assert as_known_to(then["view"], ok(seat.get())) == then["view"]
    assert as_known_to(then["events"], seat.events()) == then["events"]


def answer(gm, kind, option, **faces):
    (decision,) = (one for one in ok(gm.get())["decisions"] if one["kind"] == kind)
    return ok(gm.post(f"/decisions/{decision['id']}", {"option": option, "faces": faces}))


def resume_savage(gm):
    soaked = answer(gm, "soak", "soak", soak=[5], soak_wild=[2])
    sergeant = soaked["characters"]["sergeant"]
    assert (soaked["status"], sergeant["bennies"], sergeant["wounds"], sergeant["conditions"]) == ("resolved", 2, 0, [])
    # The sergeant's queued attack is played when the ork's turn ends.
    events = ok(gm.post("/actions", {"action": "end_turn", "character": "ork"}))["events"]
    assert [event["attacker"] for event in events if event["type"] == "attack_declared"] == ["sergeant"]


def resume_special(gm):
    (decision,) = ok(gm.get())["decisions"]
    paid = answer(gm, decision["kind"], decision["default"], damage=[3, 4])
    assert (paid["status"], paid["result"]["outcome"]) == ("resolved", "partial")
    assert paid["result"]["shots"] == [{"target": "raider", "damage": 9}]
    assert paid["characters"]["raider"]["hp"] == 7


RESUME = {"savage": resume_savage, "special": resume_special}


@pytest.fixture(params=[(version, snapshots) for version in FORMATS for snapshots in (True, False)])
def opened(request, tmp_path):
    """A copy of a kept database, with its snapshots and without. Returns its format and its server."""
    version, snapshots = request.param
    url = f"sqlite:///{shutil.copy(kept(version, 'tapete.db'), tmp_path)}"
    # They would have expired by now.
    sql(url, "UPDATE replies SET created_at = :now", now=int(time.time() * 1000))
    if not snapshots:
        assert sql(url, "DELETE FROM snapshots") == []
    with Server(tmp_path) as server:
        yield version, server


def test_a_database_opens_whole_and_its_paused_attacks_resume(opened):
    version, server = opened
    for system in SYSTEMS:
        then = seen(version, system)
        seats = {role: SeatClient(server, then["table"], role, one["token"]) for role, one in then["seats"].items()}
        for role, seat in seats.items():
            check_whole(seat, then["seats"][role])
        assert ok(seats["gm"].post("/resolve-attack", then["attack"], key="the-attack")) == then["reply"]
        ok(seats["gm"].post("/amend", {"changes": {}}))
        RESUME[system](seats["gm"])


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("version", FORMATS)
def test_an_export_restores_whole_and_its_paused_attack_resumes(server, version, system):
    restored = ok(server.http.post("/v1/restore", content=kept(version, f"{system}.export.json").read_bytes()), 201)
    gm = SeatClient(server, restored["id"], "gm", restored["token"])
    check_whole(gm, seen(version, system)["seats"]["gm"])
    RESUME[system](gm)
