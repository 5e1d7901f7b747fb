"""Chat channels, notices of a turn, and Web Push, against stand-ins on loopback."""

import pytest

from tests.support.cast import boss, hero, ork
from tests.support.programs import eventually
from tests.support.receivers import Discord, Inbox, Ntfy, Slack, browser_of
from tests.support.server import ok
from tests.support.stores import on
from tests.support.wasteland import raider, wanderer

pytestmark = pytest.mark.slow

CHANNELS = pytest.mark.parametrize("kind", [Discord, Slack, Ntfy])
LOUD = "@everyone <@42> <!channel> <@U999>"


def fight(gm, *combatants, **fields):
    cards = ["AS", "KS", "QS"][: len(combatants)]
    ok(gm.post("/encounters", {"id": "fight", "combatants": combatants, "next_cards": cards, **fields}), 201)


def end_turn(gm, who):
    ok(gm.post("/actions", {"action": "end_turn", "character": who}))


def wound(gm):
    (decision,) = ok(gm.post("/apply-damage", {"target": "hero", "damage": 10, "orders": {"soak": "ask"}}))["decisions"]
    return decision


def all_words(inbox, last):
    return eventually(lambda: last in (words := "\n".join(inbox.messages())) and words)


@CHANNELS
def test_a_channel_gets_what_a_spectator_reads_unless_it_asks_for_more(server, listener, kind):
    gm = server.open_table(boss("sniper", hidden=True))
    public, own = kind(listener).hook(gm, lang="es"), kind(listener).hook(gm, view="own")
    ok(gm.post("/roll", {"character": "sniper", "notation": "d6"}))
    ok(gm.post("/roll", {"notation": "d6 # psst", "visibility": "gm"}))
    said = ok(
        gm.post("/roll", {"notation": "d6 # aloud"}, lang="es", markup="markdown" if kind is Discord else "plain")
    )
    assert public.messages(1) == [said["text"]]
    assert all(secret in all_words(own, "aloud") for secret in ("sniper", "psst"))


@CHANNELS
def test_a_flood_of_words_keeps_to_the_services_length_and_rate_and_pings_nobody(server, listener, kind):
    gm = server.open_table(hero(bennies=1) | {"name": LOUD})
    inbox = kind(listener).hook(gm)
    for number in range(24):
        ok(gm.post("/roll", {"character": "hero", "notation": f"d6 # {'🎲ñ' * 30} roll{number}x"}))
    words = all_words(inbox, "roll23x")
    places = [words.index(f"roll{number}x") for number in range(24)]
    assert places == sorted(places)
    assert words.count("everyone") == 24
    assert kind is Ntfy or inbox.pinged() == []
    assert kind is not Discord or inbox.accepted[0].path.endswith("?wait=true")


@pytest.mark.parametrize(("kind", "user"), [(Discord, "80351110224678912"), (Slack, "U024BE7LH")])
def test_my_turn_pings_the_chosen_user_once_for_each_wait(server, listener, kind, user):
    gm = server.open_table(hero(bennies=1) | {"name": LOUD}, ork(), name=LOUD)
    ana = gm.seat(LOUD, "hero")
    inbox = kind(listener).hook(ana, on="my_turn", mention=user, lang="es")
    fight(gm, "ork", "hero")
    end_turn(gm, "ork")
    inbox.messages(1)
    ok(ana.post("/roll", {"notation": "d6"}))
    wound(gm)
    turn, decision = inbox.messages(2)
    assert ("Te toca" in turn, "Te toca" in decision, "Tienes que decidir" in decision) == (True, False, True)
    assert inbox.pinged() == [user, user]


def test_my_turn_gives_a_program_the_events_that_began_the_wait(server, listener):
    gm = server.open_table(hero(bennies=1), ork())
    inbox, gms = Inbox(listener).hook(gm.seat("Ana", "hero"), on="my_turn"), Inbox(listener).hook(gm, on="my_turn")
    for count in (1, 2):
        fight(gm, "hero", "ork")
        inbox.messages(count)
        ok(gm.request("DELETE", "/encounters/fight"))
    wound(gm)
    inbox.messages(3)
    assert [event["type"] for event in inbox.events()] == ["turn_started", "turn_started", "decision_opened"]
    assert gms.tried == []


def test_a_hidden_characters_turn_is_not_announced_in_a_channel(server, listener):
    gm = server.open_table(boss("sniper", hidden=True), ork())
    public, own = Ntfy(listener).hook(gm, on="my_turn"), Ntfy(listener).hook(gm, on="my_turn", view="own")
    fight(gm, "sniper", "ork")
    assert "sniper" in own.messages(1)[0]
    end_turn(gm, "sniper")
    assert public.messages(1) == own.messages(2)[1:]


def test_a_push_is_decrypted_by_its_browser_whichever_replica_sends_it(replicas, listener):
    gm = replicas[0].open_table(wanderer(), raider(), system="special", name="El yermo")
    ana = gm.seat("Ana", "eva")
    browser = browser_of(listener, replicas[0]).hook(ana).hook(ana, lang="es")
    assert len(ok(ana.get("/webhooks"))["webhooks"]) == 1
    ok(on(replicas[1], gm).post("/encounters", {"combatants": ["eva"]}), 201)
    address = f"#table={gm.table}&seat={ana.id}"
    assert browser.messages(1) == [
        {"title": "El yermo", "body": "Te toca: Eva.", "lang": "es", "deadline": None, "address": address}
    ]


def test_a_push_is_followed_by_one_reminder_before_the_deadline(server, listener):
    gm = server.open_table(hero(bennies=1), settings={"deadline_seconds": 4})
    browser = browser_of(listener, server).hook(gm.seat("Ana", "hero"))
    wound(gm)
    eventually(lambda: not ok(gm.get())["decisions"])
    notice, reminder = browser.messages(2)
    assert reminder["body"] == f"Time is running out.\n{notice['body']}"
    assert reminder["deadline"] == notice["deadline"] is not None
    assert int(browser.accepted[0].headers["ttl"]) <= 4


def test_a_notice_that_failed_is_dropped_once_its_wait_is_answered(server, listener):
    gm = server.open_table(hero(bennies=1), ork())
    browser = browser_of(listener, server).hook(gm.seat("Ana", "hero", "ork"))
    browser.answers.append((503, {"Retry-After": 3_600}))
    decision = wound(gm)
    eventually(lambda: browser.state()["status"] == "failing")
    ok(gm.post(f"/decisions/{decision['id']}", {"option": decision["default"]}))
    ok(browser.seat.request("PATCH", browser.path, {"paused": False}))
    # Not the hero, who is Shaken, and may fail to recover.
    fight(gm, "ork")
    assert [notice["body"] for notice in browser.messages(1)] == ["It is your turn: ork."]


def test_a_subscription_that_has_lapsed_is_switched_off_and_makes_way_for_the_next(server, listener):
    gm = server.open_table(hero(bennies=1))
    lapsed = browser_of(listener, server).hook(ana := gm.seat("Ana", "hero"))
    lapsed.answers.append((404, {}))
    wound(gm)
    eventually(lambda: lapsed.state()["status"] == "disabled")
    fresh = browser_of(listener, server).hook(ana)
    assert [one["url"] for one in ok(ana.get("/webhooks"))["webhooks"]] == [fresh.url]


def test_webhooks_of_several_tables_and_replicas_share_their_channels_rate(replicas, listener):
    channel, gms = Slack(listener), [replicas[n % 2].open_table() for n in range(4)]
    for gm in gms:
        channel.hook(gm)
    for number, gm in enumerate(gms):
        ok(gm.post("/messages", {"text": f"table{number}"}), 201)
    assert len(set(channel.messages(4))) == len(channel.tried) == 4


def test_a_rest_that_one_webhook_is_asked_for_holds_the_whole_channel(server, listener):
    channel, first, second = Discord(listener), server.open_table(), server.open_table()
    channel.hook(second).hook(first).answers.append((429, {"Retry-After": 2}))
    ok(first.post("/messages", {"text": "one"}), 201)
    eventually(lambda: channel.state()["status"] == "failing")
    ok(second.post("/messages", {"text": "two"}), 201)
    channel.messages(1)
    assert channel.accepted[0].at - channel.tried[0].at > 1.9


def test_in_brief_a_channel_gets_a_line_for_a_mob_and_who_is_awaited(server, listener):
    gm = server.open_table(hero(), ork("ork-1"), ork("ork-2"))
    fight(gm, {"characters": ["ork-1", "ork-2"]}, "hero")
    channel = Discord(listener).hook(gm, brief=True)
    ok(gm.post("/mob-attack", {"faces": {"trait": [2, 2]}, "end_turn": True}))
    (message,) = channel.messages(1)
    assault, awaited = message.splitlines()
    assert assault.endswith("fall on hero: no hit.")
    assert "hero" in awaited
    assert gm.post("/webhooks", Inbox(listener).request(brief=True)).status_code == 422
