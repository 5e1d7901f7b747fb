"""The image that the Dockerfile builds does the job."""

import json
import signal
from pathlib import Path

import pytest

from tests.deployment.container import Container
from tests.support.server import SeatClient, backlog, events_through, ok

ROOT = Path(__file__).parents[2]
WEB = ROOT / "service/tapete_service/web"
USER = 10001

SERGEANT = {"id": "sergeant", "wild_card": True, "player": True, "attributes": {"vigor": "d8"}, "bennies": 3}
ORK = {"id": "ork", "skills": {"fighting": "d8", "driving": "d6"}, "weapons": [{"id": "axe", "damage": "Str+d8"}]}
ROLL = {"die": "d10", "faces": {"trait": [3], "wild": [6, 2]}}
ATTACK = {"attacker": "ork", "targets": [{"character": "sergeant"}], "faces": {"trait": [5], "damage": [3, 7]}}
SQUAD = {"id": "squad", "side": "guard", "position": 3, "leader": "sergeant"}
MOB = {"id": "mob", "side": "orks", "position": 1, "leader": "ork", "vehicle": "truck"}
CHASE = {"chase": {"track": ["2S", "3S", "4S"], "groups": [MOB, SQUAD]}, "next_cards": ["AS", "9H"]}


@pytest.fixture(scope="module")
def volume(tmp_path_factory):
    return tmp_path_factory.mktemp("image") / "volume"


@pytest.fixture(scope="module")
def container(volume):
    return Container(volume)


def test_it_is_healthy_only_while_it_serves_and_stops_cleanly(container):
    before = container.check_health()
    assert (before.returncode, "ConnectionRefusedError" in before.stderr) == (1, True), before.stderr
    with container.serving():
        assert container.check_health().returncode == 0
    assert container.status == 0


def test_it_runs_as_its_own_user_with_its_own_variables_and_writes_to_its_volume(container, volume):
    with container.serving():
        ok(container.http.post("/v1/tables", json={}), 201)
        process = Path(f"/proc/{container.pid}")
        assert (process.stat().st_uid, process.stat().st_gid) == (USER, USER)
        variables = set((process / "environ").read_text().strip("\0").split("\0"))
    own = set(container.config["Env"])
    assert own <= variables
    assert {variable.partition("=")[0] for variable in variables - own} <= {"HOME", "HOSTNAME"}
    assert (volume / "tapete.db").stat().st_uid == USER


def test_it_holds_neither_sources_nor_tools(container):
    root = Path(container.root)
    (packages,) = root.glob("app/lib/*/site-packages")
    assert (packages / "tapete_service").is_dir()
    assert [path for path in (packages / "pytest", root / "src", root / "usr/local/bin/uv") if path.exists()] == []


def test_it_serves_both_documents_and_every_file_of_the_page(container):
    with container.serving():
        for name in ("openapi.json", "asyncapi.json"):
            assert ok(container.http.get(f"/{name}")) == json.loads((ROOT / "openapi" / name).read_bytes())
        assert container.http.get("/").content == (WEB / "index.html").read_bytes()
        files = [file for file in WEB.rglob("*") if file.suffix in (".js", ".css", ".svg")]
        assert WEB / "main.js" in files
        for file in files:
            assert container.http.get(f"/web/{file.relative_to(WEB)}").content == file.read_bytes(), file
        client = ROOT / "clients" / "typescript" / "src" / "index.js"
        assert container.http.get("/web/client/index.js").content == client.read_bytes()


def test_a_table_plays_the_four_verbs_and_outlives_its_container(container, volume):
    with container.serving():
        assert ok(container.http.post("/v1/roll", json=ROLL))["result"]["total"] == 8
        opened = ok(container.http.post("/v1/tables", json={}), 201)
        gm = SeatClient(container, opened["id"], "gm", opened["token"])
        for sheet in (SERGEANT, ORK):
            ok(gm.post("/characters", sheet), 201)
        with gm.feed() as socket:
            heard = backlog(socket)
            assert ok(gm.post("/roll", ROLL))["result"]["total"] == 8
            attack = ok(gm.post("/resolve-attack", ATTACK, key="the-attack"))
            heard += events_through(socket, attack["seq"])
        (soak,) = attack["decisions"]
        assert (attack["status"], soak["kind"]) == ("awaiting", "soak")
        container.stop(signal.SIGKILL)

    with Container(volume).serving() as successor:
        gm = SeatClient(successor, opened["id"], "gm", opened["token"])
        assert ok(gm.post("/resolve-attack", ATTACK, key="the-attack")) == attack
        with gm.feed(after=heard[-1]["seq"]) as socket:
            assert backlog(socket) == []
            ok(gm.post(f"/decisions/{soak['id']}", {"option": "soak", "faces": {"trait": [7], "wild": [2]}}))
            assert ok(gm.get())["characters"]["sergeant"]["bennies"] == 2

            ok(gm.post("/vehicles", {"id": "truck", "toughness": 12, "top_speed": 90}), 201)
            ok(gm.post("/encounters", CHASE), 201)
            maneuver = {"group": "mob", "maneuver": "change_position", "faces": {"trait": [3]}}
            assert ok(gm.post("/chase-maneuver", maneuver))["chase"]["groups"][0]["position"] == 2

            hurt = ok(gm.post("/apply-damage", {"target": "ork", "damage": 4}))
            assert [it["name"] for it in ok(gm.get())["characters"]["ork"]["conditions"]] == ["shaken"]
            heard += events_through(socket, hurt["seq"])
        assert heard == gm.events()
        assert [event["seq"] for event in heard] == list(range(1, hurt["seq"] + 1))
