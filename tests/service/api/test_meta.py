"""Clients' own data, edits of one item, edits from an older sheet, and polling."""

from functools import reduce

import pytest

from tapete_engine.model.meta import MAX_META_BYTES, MAX_META_DEPTH
from tests.support.cast import boss, hero, ork, rolled, vehicle
from tests.support.mirror import canonical, mirror_of
from tests.support.server import ok, problem
from tests.support.wasteland import wanderer

PATHS = ("", "/seats/gm", "/characters/hero", "/vehicles/car", "/encounters/fight")


def patch(seat, path, body, **query):
    return seat.request("PATCH", path, body, **query)


def metas(view):
    owners = (view, view["you"], view["characters"]["hero"], view["vehicles"]["car"], view["encounters"][0])
    return [owner.get("meta") for owner in owners]


def shoot(gm):
    attack = {"attacker": "hero", "weapon": "lasgun", "targets": [{"character": "ork"}], "faces": rolled(2)}
    return ok(gm.post("/resolve-attack", attack | {"force": True}))


def lasgun(sheet):
    return next(weapon for weapon in sheet["weapons"] if weapon["id"] == "lasgun")


@pytest.fixture
def gm(server):
    first = {"meta": {"token": "a", "at": [1, 2]}}
    gm = server.open_table(hero(bennies=0, **first), ork(), **first)
    ok(patch(gm, "/seats/gm", first))
    ok(gm.post("/vehicles", vehicle("car", **first)), 201)
    ok(gm.post("/encounters", {"id": "fight", "combatants": ["hero", "ork"], **first}), 201)
    return gm


def test_meta_is_merged_cleared_and_patched_to_sockets(gm):
    steps = [
        ({"at": {"x": 1}}, {"token": "a", "at": {"x": 1}}),
        ({"at": {"x": True}, "token": None}, {"at": {"x": True}}),
        (None, None),
    ]
    with mirror_of(gm, state=True, synced=True) as mirror:
        for change, expected in steps:
            mirror.through([ok(patch(gm, path, {"meta": change}))["seq"] for path in PATHS][-1])
            assert metas(mirror.table) == [expected] * len(PATHS)
            assert canonical(mirror.table) == canonical(ok(gm.get()))


def test_meta_is_never_undone_and_never_stops_an_amendment(gm):
    full = lasgun(ok(gm.get("/characters/hero")))["ammo"]
    shoot(gm)
    for path in PATHS:
        ok(patch(gm, path, {"meta": {"token": "b", "at": None}}))
    ok(gm.post("/amend", {"changes": {"options": {"modifier": -1}}}))
    ok(patch(gm, "/characters/hero", {"name": "Renamed", "meta": {"more": 1}}))
    ok(gm.post("/undo"))
    ok(gm.post("/undo"))
    view = ok(gm.get())
    assert (lasgun(view["characters"]["hero"])["ammo"], view["characters"]["hero"]["name"]) == (
        full,
        hero().get("name"),
    )
    assert metas(view) == [{"token": "b"}] * 2 + [{"token": "b", "more": 1}] + [{"token": "b"}] * 2
    restored = ok(gm.server.http.post("/v1/restore", content=gm.get("/export").content), 201)
    gm.table, gm.token = restored["id"], restored["token"]
    assert metas(ok(gm.get())) == metas(view)


def test_a_player_sets_only_the_meta_of_their_seat_and_character(gm):
    ana, change = gm.seat("Ana", "hero"), {"meta": {"colour": "red"}}
    ok(patch(ana, "/characters/hero", change))
    ok(patch(ana, f"/seats/{ana.id}", change))
    assert ok(ana.get())["you"]["meta"] == change["meta"]
    problem(patch(ana, "/characters/ork", change), 403, "not_your_character")
    problem(patch(ana, f"/seats/{ana.id}", change | {"name": "Bea"}), 403, "gm_only")
    for path in ("", "/seats/gm", "/vehicles/car", "/encounters/fight"):
        problem(patch(ana, path, change), 403, "gm_only")


def test_meta_is_seen_with_its_owner_and_no_sooner(server):
    gm = server.open_table(boss(secret_stats=True, meta={"picture": "boss.png"}), ork("spy", hidden=True), ork())
    ana = gm.seat("Ana")
    ok(patch(gm, "/characters/spy", {"meta": {"place": "rafters"}}))
    ok(patch(gm, "/characters/spy", {"hidden": False, "meta": {"place": "door"}}))
    ok(patch(gm, "/characters/ork", {"hidden": True, "meta": {"place": "rafters"}}))
    seen = ok(ana.get())["characters"]
    assert (seen["boss"]["glimpse"], seen["boss"]["meta"]) == (True, {"picture": "boss.png"})
    assert seen["spy"]["meta"] == {"place": "door"}
    assert "rafters" not in str(ana.events())


@pytest.mark.parametrize(
    ("meta", "cause"),
    [
        ({"more": "ñ" * (MAX_META_BYTES // 2)}, "4096 bytes"),
        ({"more": "n" * (MAX_META_BYTES - 15)}, "4096 bytes"),
        (reduce(lambda inner, _: {"a": inner}, range(MAX_META_DEPTH + 1), 1), "anidación"),
        ([1], "tiene que ser un objeto"),
    ],
)
def test_meta_past_its_limits_is_refused(gm, meta, cause):
    before = ok(gm.get())
    for path in PATHS:
        detail = problem(patch(gm, path, {"meta": meta}, lang="es"), 422, "invalid_request")
        assert cause in detail.replace(",", "").replace(".", "")
    assert ok(gm.get()) == before


def test_one_weapon_or_item_is_added_or_removed(server, gm):
    shoot(gm)
    was = ok(gm.get("/characters/hero"))["weapons"]
    change = {"weapons": {"axe": {"id": "axe", "damage": "Str+d6"}, "sword": None}, "edges": {"-": "Brawny"}}
    sheet = ok(patch(gm, "/characters/hero", change))["characters"]["hero"]
    assert sheet["weapons"][:-1] == [one for one in was if one["id"] != "sword"]
    assert (sheet["weapons"][-1]["id"], sheet["edges"][-1]) == ("axe", "Brawny")
    assert "lasgn" in problem(
        patch(gm, "/characters/hero", {"weapons": {"lasgn": {"ammo": 1}}}), 422, "invalid_request"
    )
    special = server.open_table(wanderer("eva"), system="special")
    reply = ok(patch(special, "/characters/eva", {"items": {"rope": {"id": "rope"}}}))
    assert reply["characters"]["eva"]["items"][-1]["id"] == "rope"


def test_a_new_item_whose_id_is_a_number_overwrites_no_other(gm):
    as_of, was = ok(gm.get())["seq"], [one["id"] for one in ok(gm.get("/characters/hero"))["weapons"]]
    ok(patch(gm, "/characters/hero", {"weapons": {was[0]: {"name": "Old"}}}))
    reply = ok(patch(gm, "/characters/hero", {"weapons": {"0": {"id": "0", "damage": "d4"}}}, as_of=as_of))
    assert [one["id"] for one in reply["characters"]["hero"]["weapons"]] == [*was, "0"]


def test_an_edit_from_an_older_sheet_cannot_bring_ammunition_back(gm):
    view = ok(gm.get())
    read, as_of = view["characters"]["hero"], view["seq"]
    left = lasgun(shoot(gm)["characters"]["hero"])["ammo"]
    for stale in (read["weapons"], {"lasgun": lasgun(read)}):
        assert "weapons" in problem(
            patch(gm, "/characters/hero", {"weapons": stale}, as_of=as_of), 409, "sheet_changed"
        )
    renamed = ok(patch(gm, "/characters/hero", {"weapons": {"lasgun": {"name": "Betsy"}}}, as_of=as_of))
    assert lasgun(renamed["characters"]["hero"])["ammo"] == left < lasgun(read)["ammo"]
    ok(patch(gm, "/characters/hero", {"weapons": {"0": None}}))
    problem(patch(gm, "/characters/hero", {"weapons": {"0": {"ap": 9}}}, as_of=as_of), 409, "sheet_changed")
    ok(patch(gm, "/vehicles/car", {"wounds": 1}))
    problem(patch(gm, "/vehicles/car", {"wounds": 0}, as_of=as_of), 409, "sheet_changed")
    problem(patch(gm, "/vehicles/car", {"wounds": 0}, as_of=10**6), 422, "invalid_request")


def test_a_version_tells_a_player_nothing_of_a_sheet_from_before_it_was_theirs(gm):
    as_of = ok(gm.get())["seq"]
    problem(patch(gm.seat("Ana", "hero"), "/characters/hero", {"notes": "x"}, as_of=as_of), 409, "sheet_changed")


def test_a_table_that_has_not_changed_answers_304(gm):
    def poll(seat, tag):
        headers = {"Authorization": f"Bearer {seat.token}", "If-None-Match": tag}
        return seat.server.http.get(f"/v1/tables/{seat.table}", headers=headers)

    ana = gm.seat("Ana")
    tag = gm.get().headers["etag"]
    for known in (tag, f'"other", W/{tag}'):
        unchanged = poll(gm, known)
        assert (unchanged.status_code, unchanged.content, unchanged.headers["etag"]) == (304, b"", tag)
    assert ok(poll(ana, tag))["you"]["id"] == ana.id
    ok(patch(gm, "", {"name": "Renamed"}))
    assert ok(poll(gm, tag))["name"] == "Renamed"
