"""Two games that differ only in what is secret give a player the same bytes. RANDOM_GAMES=20 plays more of each."""

import os
from random import Random

import pytest

from tapete_engine.referee.events import EVENT_TYPES
from tests.service.secrets.power_tour import PowerTour
from tests.service.secrets.tours import SavageTour, SpecialTour
from tests.service.secrets.twins import STATUE, Twins
from tests.support.random_games import BOSS, GAMES, SNIPER
from tests.support.scripted import DULL
from tests.support.server import ScriptedServer, ok

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("RANDOM_GAMES", 1)))
MOVES = 40
# Two tables cannot be made to pass a real deadline at the same point of their games.
NEEDS_THE_CLOCK = {"turn_timed_out"}


@pytest.fixture(scope="module")
def scripted(tmp_path_factory):
    with ScriptedServer(tmp_path_factory.mktemp("twins")) as server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def paths(scripted):
    return ok(scripted.http.get("/openapi.json"))["paths"]


def a_sheet(twins, name, **fields):
    special = twins.look("")["system"] == "special"
    return {"id": name, **({"system": "special", "max_hp": 9} if special else {}), **fields}


def off_stage(twins, random):
    """Something that the watchers may not know of at all. Each is one command of two events."""
    word = f"secret{random.getrandbits(32)}"
    return random.choice(
        [
            ("gm", "POST", "/characters", a_sheet(twins, word, hidden=True)),
            ("gm", "PATCH", "/characters/eva", {"gm_notes": word}),
            ("gm", "PATCH", f"/characters/{BOSS}", {"notes": word}),
            ("gm", "PATCH", f"/characters/{SNIPER}", {"name": word}),
            ("gm", "POST", "/roll", {"notation": f"3d6 # {word}", "visibility": "gm"}),
            ("bea", "POST", "/roll", {"notation": f"d20 # {word}", "visibility": "whisper"}),
            ("bea", "POST", "/roll", {"notation": "2d8", "visibility": "gm"}),
        ]
    )


def ask_for_odds(twins, game):
    for target in ("ork-1", BOSS, STATUE, SNIPER):
        attack = game.an_attack("eva") | {"targets": [{"character": target}]}
        twins.send("ana", "POST", "/odds/resolve-attack", attack)
        twins.send("ana", "POST", "/odds/attack-cost", attack)
    twins.send("ana", "POST", "/odds/roll", game.a_roll("eva"))


def ask_about_the_map(twins):
    """At every piece's square, the hidden one's included."""
    for encounter in twins.look("")["encounters"]:
        for place in (encounter.get("map") or {"pieces": {}})["pieces"].values():
            square = {"x": place["x"], "y": place["y"]}
            twins.send("ana", "POST", "/map/area", {"character": "eva", "template": "large", "at": square})
            twins.send("ana", "POST", "/map/path", {"character": "eva", "to": square})


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", GAMES)
def test_a_random_game_tells_no_secret(scripted, paths, kind, seed):
    random = Random(f"{kind} {seed}")
    with Twins(scripted, f"{kind} {seed}") as twins:
        game = GAMES[kind](twins, random)
        game.set_up()
        game.post("/characters", a_sheet(twins, STATUE, secret_stats=True))
        game.set_up_at = twins.look("")["seq"]
        for move in range(1, MOVES + 1):
            game.move()
            if move % 4 == 0:
                twins.send_apart(off_stage(twins, random), off_stage(twins, random))
                twins.compare("ana", "/agenda")
                twins.compare("ana", "/text/decisions")
            if move % 10 == 0:
                ask_for_odds(twins, game)
                ask_about_the_map(twins)
                game.post(
                    "/resolve-attack", game.an_attack("eva") | {"targets": [{"character": STATUE}], "force": True}
                )
        twins.compare_every_route(paths)
        twins.compare_the_feeds()


def come_and_go(twins):
    """Secrets that end, and ids that are used again."""
    ana, bea = (twins.worlds[0].seats[name].id for name in ("ana", "bea"))

    def add_apart(name, **fields):
        twins.send_apart(*(("gm", "POST", "/characters", a_sheet(twins, name, notes=one, **fields)) for one in "ab"))

    def run(seat, *characters):
        assert twins.send("gm", "PATCH", f"/seats/{seat}", {"characters": characters})["status"] == "resolved"

    add_apart("mole", hidden=True)
    add_apart("spy", secret_stats=True)
    twins.send("gm", "PATCH", "/characters/mole", {"notes": "", "hidden": False})
    twins.send("gm", "DELETE", "/characters/spy", None)
    twins.send("gm", "POST", "/characters", a_sheet(twins, "spy"))
    run(ana, "eva", "max", "mole", "spy")
    twins.send("gm", "PATCH", "/characters/ork-3", {"hidden": True})
    run(bea, "lin", SNIPER)
    twins.send("gm", "DELETE", f"/characters/{SNIPER}", None)
    twins.compare("watcher", "")
    twins.send("gm", "DELETE", f"/seats/{bea}", None)


def test_no_type_of_event_tells_a_secret(scripted, paths):
    met = set()
    for kind in (SavageTour, PowerTour, SpecialTour):
        with Twins(scripted, DULL) as twins:
            tour = kind(twins, Random(0))
            tour.set_up()
            tour.play()
            come_and_go(twins)
            twins.compare_every_route(paths)
            twins.compare_the_feeds()
            met |= twins.event_types()
    assert EVENT_TYPES.keys() - met == NEEDS_THE_CLOCK, "add these to a tour"
