"""Signed events, and a seat's say over its webhooks. Every receiver is on loopback."""

import asyncio
import time

import pytest

from tapete_service.webhooks.addresses import Reach
from tapete_service.webhooks.client import Client
from tests.service.test_specs import OPENAPI, check
from tests.support.cast import boss, hero, ork
from tests.support.programs import eventually
from tests.support.receivers import LOOPBACK, Inbox
from tests.support.server import Server, ok, problem
from tests.support.stores import on, sql, url_of

pytestmark = pytest.mark.slow


def roll(seat, **fields):
    return ok(seat.post("/roll", {"notation": "d6", **fields}))["events"]


def settle(listener, gm):
    """Once a new webhook has had two posts in turn, any other that was going to post has."""
    witness = Inbox(listener).hook(gm)
    for count in (1, 2):
        roll(gm)
        witness.messages(count)
    gm.request("DELETE", witness.path)


def test_each_seat_gets_its_own_log_from_then_on_signed_and_once(replicas, listener):
    gm = replicas[0].open_table(hero())
    seats = (gm, gm.seat("Ana", "hero"), gm.seat("Watcher", role="spectator"))
    inboxes, start = [Inbox(listener).hook(seat) for seat in seats], ok(gm.get())["seq"]
    ok(gm.post("/characters", boss("spy", hidden=True)), 201)
    ok(gm.post("/characters", ork(), copies=120), 201)
    for number in range(12):
        roll(on(replicas[number % 2], seats[number % 2]), visibility=("all", "whisper", "gm")[number % 3])
    for seat, inbox in zip(seats, inboxes, strict=True):
        assert inbox.has_all_of(log := seat.events(start))
        messages = inbox.messages()
        assert [event for one in messages for event in one["data"]["events"]] == log
        assert {(one["type"], one["data"]["table"]) for one in messages} == {("events", gm.table)}
        assert messages[-1]["timestamp"] == log[-1]["at"]
        assert max(len(post.body) for post in inbox.accepted) < 20_000
    documented = OPENAPI["webhooks"]["events"]["post"]
    check(messages[-1], documented["requestBody"]["content"]["application/json"]["schema"])
    assert {one["name"] for one in documented["parameters"]} <= inbox.accepted[-1].headers.keys()


def test_a_failed_post_is_repeated_as_it_was_when_the_receiver_asks(server, listener):
    gm = server.open_table()
    inbox = Inbox(listener).hook(gm)
    inbox.answers.append((503, {"Retry-After": 2}))
    log = roll(gm)
    failing = eventually(lambda: (state := inbox.state())["status"] == "failing" and state)
    assert (failing["last_failure"]["reason"], failing["last_failure"]["status"]) == ("status", 503)
    assert failing["next_attempt_at"]
    assert inbox.has_all_of(log + roll(gm))
    first, second, _ = inbox.tried
    assert (first.headers["webhook-id"], first.body) == (second.headers["webhook-id"], second.body)
    assert second.at - first.at >= 2
    eventually(lambda: inbox.state()["status"] == "active")
    assert inbox.state()["last_failure"] == failing["last_failure"]


def test_a_receiver_that_is_gone_is_switched_off_and_resumes_where_it_stopped(server, listener):
    gm = server.open_table()
    inbox = Inbox(listener).hook(gm)
    inbox.answers.append((410, {}))
    start = roll(gm)[0]["seq"] - 1
    eventually(lambda: inbox.state()["status"] == "disabled")
    settle(listener, gm)
    assert len(inbox.tried) == 1
    assert ok(gm.request("PATCH", inbox.path, {"paused": False}))["status"] == "active"
    assert inbox.has_all_of(gm.events(start))
    assert 'tapete_webhook_posts_total{outcome="status"} 0' not in (metrics := server.http.get("/metrics").text)
    assert "tapete_webhooks_disabled_total 0" not in metrics
    for kept in (inbox.url.rpartition("/")[2], inbox.added["secret"]):
        assert kept not in server.log + gm.get("/export").text + metrics


def test_a_receiver_that_fails_for_days_is_switched_off(sqlite_replicas, listener):
    gm = sqlite_replicas[0].open_table()
    inbox = Inbox(listener).hook(gm)
    inbox.answers.append((500, {}))
    ok(gm.request("PATCH", inbox.path, {"paused": True}))
    days_on = "UPDATE webhooks SET paused = 0, progress = :progress WHERE id = :id"
    sql(url_of(gm.server), days_on, progress='{"failures": 13}', id=inbox.added["id"])
    roll(gm)
    eventually(lambda: inbox.state()["status"] == "disabled")


def test_a_paused_webhook_keeps_its_place_and_a_deleted_one_ends(server, listener):
    gm = server.open_table()
    inbox, start = Inbox(listener).hook(gm), ok(gm.get())["seq"]
    assert ok(gm.request("PATCH", inbox.path, {"paused": True}))["status"] == "paused"
    settle(listener, gm)
    assert inbox.tried == []
    assert ok(gm.post(f"{inbox.path}/test")) == {"delivered": True, "failure": None}
    assert [one["type"] for one in inbox.messages()] == ["test"]
    ok(gm.request("PATCH", inbox.path, {"paused": False}))
    assert inbox.has_all_of(log := gm.events(start))
    assert gm.request("DELETE", inbox.path).status_code == 204
    settle(listener, gm)
    assert (inbox.events(), ok(gm.get("/webhooks"))) == (log, {"webhooks": []})


@pytest.mark.parametrize(("method", "ending"), [("DELETE", ""), ("POST", "/token")])
def test_a_webhook_ends_with_its_makers_token(replicas, listener, method, ending):
    gm = replicas[0].open_table()
    inbox = Inbox(listener).hook(ana := gm.seat("Ana"))
    assert gm.request(method, f"/seats/{ana.id}{ending}").is_success
    settle(listener, gm)
    assert inbox.tried == sql(url_of(gm.server), "SELECT id FROM webhooks WHERE table_id = :t", t=gm.table) == []


def test_no_other_seat_can_see_or_touch_a_webhook_even_by_acting_as_its_maker(server, listener):
    gm = server.open_table()
    inbox = Inbox(listener).hook(ana := gm.seat("Ana"))
    assert ok(ana.get("/webhooks"))["webhooks"] == [{k: v for k, v in inbox.added.items() if k != "secret"}]
    for query in ({}, {"as_seat": ana.id}):
        assert ok(gm.get("/webhooks", **query)) == {"webhooks": []}
        for method, ending, body in (("GET", "", None), ("PATCH", "", {"paused": True}), ("DELETE", "", None)):
            problem(gm.request(method, inbox.path + ending, body, **query), 404, "unknown_webhook")
        problem(gm.post(f"{inbox.path}/test", **query), 404, "unknown_webhook")


def test_a_bots_webhook_for_a_player_follows_that_player_and_ends_with_them(server, listener):
    gm = server.open_table()
    ana, bot = gm.seat("Ana"), gm.seat("Bot", role="bot")
    inbox = Inbox(listener).hook(bot, as_seat=ana.id)
    assert inbox.has_all_of(roll(ana, visibility="whisper"))
    problem(bot.post("/webhooks", inbox.request(), as_seat="gm"), 403, "gm_only")
    ok(gm.request("DELETE", f"/seats/{ana.id}"))
    eventually(lambda: ok(bot.get("/webhooks")) == {"webhooks": []})


@pytest.mark.parametrize("role", ["spectator", "bot"])
def test_a_seat_that_has_no_turns_cannot_wait_for_one(server, listener, role):
    seat = server.open_table().seat("Onlooker", role=role)
    problem(seat.post("/webhooks", {"url": listener.url, "on": "my_turn"}), 409, "not_applicable")


def test_a_repeat_with_the_same_key_makes_no_second_webhook(server, listener):
    gm, request = server.open_table(), Inbox(listener).request()
    assert ok(gm.post("/webhooks", request, key="k"), 201) == ok(gm.post("/webhooks", request, key="k"), 201)
    problem(gm.post("/webhooks", request | {"format": "text"}, key="k"), 422, "idempotency_key_reused")
    assert len(ok(gm.get("/webhooks"))["webhooks"]) == 1


def test_a_seats_webhooks_and_tests_are_limited(server, listener):
    gm = server.open_table()
    inboxes = [Inbox(listener).hook(gm) for _ in range(10)]
    assert "10 webhooks" in problem(gm.post("/webhooks", inboxes[0].request()), 409, "limit_reached")
    answers = [gm.post(f"{inboxes[0].path}/test") for _ in range(13)]
    assert [one.status_code for one in answers[:10]] == [200] * 10
    assert any(one.status_code == 429 and one.headers["Retry-After"] for one in answers[10:])


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"url": "ftp://127.0.0.1/"}, "empezar por"),
        ({"url": "not a url"}, "dirección web"),
        ({"format": "push"}, "`keys`"),
        ({"format": "discord", "mention": "1"}, "solo sirve con `my_turn`"),
        ({"format": "discord", "on": "my_turn", "mention": "everyone"}, "no su nombre"),
        ({"format": "slack", "on": "my_turn", "mention": "U1><!here"}, "no su nombre"),
        ({"format": "push", "keys": {"p256dh": "B" * 87, "auth": "A" * 22}}, "no es una suscripción"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused_with_its_cause(server, listener, fields, words):
    refused = server.open_table().post("/webhooks", Inbox(listener).request() | fields, lang="es")
    assert words in problem(refused, 422, "invalid_request")


def test_no_redirect_is_followed_and_no_reply_is_waited_out(server, listener):
    gm, elsewhere = server.open_table(), Inbox(listener)
    inbox = Inbox(listener).hook(gm)
    inbox.answers += [(307, {"Location": elsewhere.url}), (200, {"Content-Length": 10**12})]
    assert ok(gm.post(f"{inbox.path}/test"))["failure"]["status"] == 307
    assert ok(gm.post(f"{inbox.path}/test"))["delivered"]
    assert elsewhere.tried == []


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_address_is_checked_at_the_connection_itself(listener, host):
    async def post(networks):
        client = Client(Reach(networks), 5)
        answer = await client.post(inbox.url.replace("127.0.0.1", host), {}, {}, b"{}")
        await client.close()
        return answer.failure and answer.failure.reason

    inbox = Inbox(listener)
    assert (asyncio.run(post(())), inbox.tried) == ("address_refused", [])
    assert asyncio.run(post(["127.0.0.0/8"])) is None


def test_a_post_under_way_survives_a_sigkill_and_the_operator_has_the_last_word(tmp_path, listener):
    with Server(tmp_path, **LOOPBACK, webhook_timeout_seconds=1) as server:
        gm = server.open_table()
        hanging, other = Inbox(listener).hook(gm), Inbox(listener).hook(gm)
        key = ok(server.http.get("/v1/push-key"))
        hanging.open.clear()
        log = roll(gm) + roll(gm)
        assert other.has_all_of(log)
        assert eventually(lambda: hanging.state()["last_failure"])["reason"] == "timeout"
        eventually(lambda: "tapete_webhook_backlog 1.0" in server.http.get("/metrics").text)
        eventually(lambda: len(hanging.tried) > 1)
        server.restart_after_sigkill()
        hanging.open.set()
        assert hanging.has_all_of(log + roll(gm))
        assert ok(server.http.get("/v1/push-key")) == key

    with Server(tmp_path) as server:
        gm, tried = on(server, gm), len(other.tried)
        assert "only public" in problem(gm.post("/webhooks", other.request()), 422, "invalid_request")
        assert ok(gm.post(f"{other.path}/test"))["failure"]["reason"] == "address_refused"

    with Server(tmp_path, **LOOPBACK, max_webhooks_per_seat=0) as server:
        gm = on(server, gm)
        roll(gm)
        for refused in (gm.post("/webhooks", other.request()), gm.post(f"{other.path}/test")):
            problem(refused, 403, "webhooks_off")
        problem(server.http.get("/v1/push-key"), 403, "webhooks_off")
        time.sleep(0.3)
        assert len(other.tried) == tried
