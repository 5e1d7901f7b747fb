"""What users stored with any release opens whole, and its paused actions resume."""

import json
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tapete_engine.referee.events import FORMAT
from tests.release.kept_tables import RESUME
from tests.support.postgres import postgres_program
from tests.support.server import SeatClient, Server, ok
from tests.support.stores import sql

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
KEPT = sorted(folder.name for folder in HERE.glob("format-*"))
EXPORTS = sorted(str(file.relative_to(HERE)) for file in HERE.glob("format-*/*.export.json"))


def seen_in(folder):
    """By the table's name, what its seats were given when it was stored."""
    return {file.name.partition(".")[0]: json.loads(file.read_bytes()) for file in sorted(folder.glob("*.seen.json"))}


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


def check_database(url, folder, snapshots, tmp_path):
    # They would have expired by now.
    sql(url, "UPDATE replies SET created_at = :now", now=int(time.time() * 1000))
    if not snapshots:
        assert sql(url, "DELETE FROM snapshots") == []
    tables = seen_in(folder)
    assert {"savage", "special"} <= tables.keys()
    with Server(tmp_path, database_url=url) as server:
        for name, then in tables.items():
            check_table(server, name, then)


def check_table(server, name, then):
    seats = {role: SeatClient(server, then["table"], role, one["token"]) for role, one in then["seats"].items()}
    for role, seat in seats.items():
        check_whole(seat, then["seats"][role])
    gm = seats["gm"]
    if "webhooks" in then:
        assert as_known_to(then["webhooks"], ok(gm.get("/webhooks"))) == then["webhooks"]
        assert "<svg" in server.http.get(then["map_link"]).raise_for_status().text
    assert ok(gm.post(then.get("route", "/resolve-attack"), then["attack"], key="the-attack")) == then["reply"]
    ok(gm.post("/amend", {"changes": {}}))
    RESUME[name](gm)


def test_every_format_has_been_kept():
    assert {int(name.split("-")[1]) for name in KEPT} == set(range(1, FORMAT + 1))


@pytest.mark.parametrize("snapshots", [True, False])
@pytest.mark.parametrize("kept", KEPT)
def test_a_sqlite_file_opens_whole_and_its_paused_attacks_resume(kept, snapshots, tmp_path):
    url = f"sqlite:///{shutil.copy(HERE / kept / 'tapete.db', tmp_path)}"
    check_database(url, HERE / kept, snapshots, tmp_path)


@pytest.mark.parametrize("kept", KEPT)
def test_a_postgresql_database_opens_whole_and_its_paused_attacks_resume(kept, cluster, tmp_path):
    folder, url = HERE / kept / "postgresql", cluster.new_database()
    load = [postgres_program("psql"), "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file", folder / "tapete.sql", url]
    subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
    check_database(url, folder, True, tmp_path)


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_restores_whole_and_its_paused_attack_resumes(server, export):
    file = HERE / export
    name = file.name.partition(".")[0]
    restored = ok(server.http.post("/v1/restore", content=file.read_bytes()), 201)
    gm = SeatClient(server, restored["id"], "gm", restored["token"])
    check_whole(gm, seen_in(file.parent)[name]["seats"]["gm"])
    RESUME[name](gm)
