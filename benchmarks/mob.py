"""A squad of five against a mob on 40 by 40: what the GM's turn takes, and what a map costs."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from benchmarks import skirmish
from benchmarks.growth import seconds_answering
from benchmarks.run import Run, milliseconds, ratio
from tests.support.server import SeatClient, Server, ok

_SIDE = 40
_GUARDS = [f"guard-{n}" for n in range(1, 6)]
_NAMES = ("Varga", "Julius", "Iris", "Kemp", "Odalys")
_ATTACKS_IN_A_TURN = 40
_READS = 5
_CHARGE = {"weapon": "axe", "options": {"approach": True}}


def _field(orks: list[str]) -> dict[str, Any]:
    """Ruins and sandbags, with the squad in a loose line and the mob from 4 to 9 squares in front of it."""
    random = Random(0)
    terrain = [{"kind": "wall", "x": x, "y": y, "height": 3} for x in (6, 18, 30) for y in range(1, 37, 7)]
    terrain += ({"kind": "cover", "x": 13, "y": y, "height": 2, "cover": 2} for y in range(8, 32, 5))
    terrain += ({"kind": "rough", "x": 15, "y": y, "width": 2, "height": 2} for y in range(6, 34, 9))
    squares = random.sample([(x, y) for x in (16, 17, 19, 20, 21) for y in range(8, 32)], len(orks))
    pieces = {one: {"x": 12, "y": 10 + 5 * n} for n, one in enumerate(_GUARDS)}
    pieces |= {one: {"x": x, "y": y} for one, (x, y) in zip(orks, squares, strict=True)}
    return {"width": _SIDE, "height": _SIDE, "terrain": terrain, "pieces": pieces}


def _fight(server: Server, count: int, *, on_map: bool = True, asks: bool = False) -> tuple[SeatClient, list[str]]:
    """The mob has the turn. Unless the squad `asks` about its Soaks, nothing pauses and nobody falls."""
    guard, orks = skirmish.sheets(2)[0], [f"ork-{n}" for n in range(1, count + 1)]
    own = {"player": True} | ({"orders": {"new_card": "never"}} if asks else {"max_wounds": 20})
    ork = skirmish.ORK | {"max_wounds": None if asks else 20}
    gm = server.open_table(
        *(guard | own | {"id": one, "name": name} for one, name in zip(_GUARDS, _NAMES, strict=True))
    )
    ok(gm.post("/characters", {"id": "ork", "name": "Ork", **ork}, copies=count), 201)
    cards = ["AS", "KS", "QS", "JS", "10S", "9S"]
    fight = {"combatants": [*orks, *_GUARDS], "next_cards": cards} | ({"map": _field(orks)} if on_map else {})
    ok(gm.post("/encounters", fight), 201)
    return gm, orks


def _timed(server: Server, send: Callable[[], object]) -> float:
    before = seconds_answering(server)
    send()
    return seconds_answering(server) - before


def _shots(server: Server, *, on_map: bool) -> float:
    gm, _ = _fight(server, 20, on_map=on_map)
    ok(gm.post("/actions", {"action": "end_turn", "character": "ork-1"}))
    if on_map:
        ok(
            gm.request(
                "PATCH",
                f"/encounters/{ok(gm.get())['encounters'][0]['id']}/map",
                {"pieces": {"ork-1": {"x": 22, "y": 11}}},
            )
        )
    shot = {"attacker": _GUARDS[0], "weapon": "lasgun", "targets": [{"character": "ork-1"}]}
    seconds = 0.0
    for _ in range(_ATTACKS_IN_A_TURN):
        seconds += _timed(server, lambda: ok(gm.post("/resolve-attack", shot)))
        ok(gm.post("/undo"))
    return seconds / _ATTACKS_IN_A_TURN


def _as_one(server: Server, count: int) -> float:
    gm, _ = _fight(server, count)
    return _timed(server, lambda: ok(gm.post("/mob-attack", _CHARGE)))


def _singly(server: Server, count: int) -> float:
    gm, orks = _fight(server, count)
    return _timed(server, lambda: [gm.post("/resolve-attack", {"attacker": one, **_CHARGE}) for one in orks])


def _read(server: Server, gm: SeatClient, path: str) -> float:
    return _timed(server, lambda: [ok(gm.get(path)) for _ in range(_READS)]) / _READS


def _round(server: Server) -> str:
    """The squad Soaks whatever it can and shoots back, and the GM sends nothing after the one order."""
    gm, _ = _fight(server, 20, asks=True)
    squad = gm.seat("Squad", *_GUARDS)

    def answer_all(reply: dict[str, Any]) -> dict[str, Any]:
        while asked := [one for one in reply["decisions"] if one["blocking"]]:
            reply = ok(squad.post(f"/decisions/{asked[0]['id']}", {"option": asked[0]["options"][-1]["id"]}))
        return reply

    answer_all(ok(gm.post("/mob-attack", _CHARGE | {"end_turn": True})))
    passed = "ork-1" not in ok(squad.get("/agenda"))["waiting_for"] or ok(gm.get())["encounters"][0]["round"] > 1
    for one in _GUARDS[:-1]:
        if (reply := squad.post("/resolve-attack", {"attacker": one, "weapon": "lasgun", "end_turn": True})).is_success:
            answer_all(reply.json())
        else:
            squad.post("/actions", {"action": "end_turn", "character": one})
    if (reply := squad.post("/resolve-attack", {"attacker": _GUARDS[-1], "weapon": "lasgun"})).is_success:
        answer_all(reply.json())
    full, brief = (
        len(ok(gm.get("/text/round", round=1, markup="bbcode", brief=it))["text"].splitlines()) for it in (False, True)
    )
    return f"GM's turn {'1 request, 1 visit' if passed else 'NOT OVER'}; post {brief} lines in brief ({full} in full)"


def measure(run: Run) -> Iterator[str]:
    with run.server() as server:
        yield from (f"a round of 20 orks against 5, goal 30 lines or fewer: {_round(server)}" for _ in range(3))
        shots = run.in_turns({name: partial(_shots, server, on_map=name == "map") for name in ("map", "none")})
        yield f"an attack on a map, {milliseconds(shots['map'])}, against one without: " + ratio(
            shots["map"], shots["none"], most=1.3
        )
        for count in (20, 60):
            turns = run.in_turns({"mob": partial(_as_one, server, count), "singly": partial(_singly, server, count)})
            against = ratio(turns["mob"], turns["singly"], most=1.5)
            yield f"{count} orks charge in one order, {milliseconds(turns['mob'])}, against singly: {against}"
            gm, _ = _fight(server, count)
            reads = run.in_turns({path: partial(_read, server, gm, path) for path in ("/agenda", "")})
            against = ratio(reads["/agenda"], reads[""], most=5)
            yield f"their agenda, {milliseconds(reads['/agenda'])}, against a read of the table: {against}"
