"""Examples. The random games also search all that players receive, after every command."""

import pytest

from tapete_engine import Refusal
from tapete_engine.referee.commands.decisions import AnswerDecision
from tapete_engine.referee.commands.pieces import AddCharacters, RemoveCharacter
from tapete_engine.referee.commands.undo import Amend
from tapete_engine.referee.reply import view_reply
from tapete_engine.referee.table_view import view_table
from tapete_engine.referee.views import view_event
from tests.support.cast import boss, hero, rolled
from tests.support.refusals import refused
from tests.support.table import Table


def ambush(**sniper):
    table = Table(hero(), hero("friend"), boss("sniper", **{"hidden": True, **sniper}))
    return table.seat("ana", "hero").seat("bea", "friend")


def reply(table, seat):
    return dict(view_reply(table.last, table.seats[seat]))


def types(table, seat):
    return [event.type for event in reply(table, seat)["events"]]


def test_a_hidden_target_looks_like_an_absent_one():
    errors = []
    for table in (ambush(), Table(hero()).seat("ana", "hero")):
        with pytest.raises(Refusal) as caught:
            table.attack("hero", "sniper", weapon="sword", by="ana")
        errors.append((caught.value.code, caught.value.detail))
    assert errors[0] == errors[1]


def test_players_see_what_a_hidden_attacker_did_and_not_who_did_it():
    table = ambush().attack("sniper", "hero", weapon="lasgun", faces=rolled(4, damage=[2, 3]))
    assert (types(table, "ana"), reply(table, "ana")["result"]) == (["damage_taken", "condition_set"], None)


def test_a_hidden_turn_and_decision_are_not_named():
    table = ambush(bennies=1).fight({"hero": "9S", "sniper": "AS"})
    with refused("out_of_turn", "waiting for the GM"):
        table.act("hero", "defend", by="ana")
    (soak,) = table.damage("sniper", 9).decisions
    with refused("decision_closed"):
        table.send(AnswerDecision(decision=soak.id, option="soak"), "ana")
    assert view_table(table.state, table.seats["ana"]).decisions == ()


def test_a_reveal_shows_the_sheet_and_not_the_past():
    table = ambush().roll(character="sniper", trait="stealth").edit("sniper", hidden=False)
    seen = [event for event in table.log if view_event(event, table.seats["ana"]) and "sniper" in event.subjects()]
    assert [(event.type, event.reason) for event in seen] == [("character_set", "revealed")]
    assert types(table.edit("sniper", hidden=True), "ana") == ["lost_from_sight"]


def test_secret_stats_leave_the_outcomes_and_take_the_numbers():
    table = ambush(hidden=False, secret_stats=True, edges=["Dodge"])
    seen = reply(table.attack("hero", "sniper", weapon="lasgun", faces=rolled(7, damage=[3, 3])), "ana")
    events = {event.type: event for event in seen["events"]}
    assert (events["shot_resolved"].target_number, events["shot_resolved"].modifiers) == (None, ())
    assert (events["damage_taken"].toughness, events["damage_taken"].effect) == (None, "shaken")
    assert set(seen["characters"]["sniper"].model_dump()) == {"glimpse", "id", "name", "secret_stats", "conditions"}


def test_a_gm_roll_reaches_no_player_not_even_its_roller():
    table = ambush().rule("award_bennies", characters=["hero"])
    table.roll(character="hero", trait="notice", visibility="gm", by="ana")
    assert (types(table, "ana"), reply(table, "ana")["result"], table.asked) == (["command_received"], None, [])


def test_a_whisper_reaches_the_gm_its_sender_and_the_seats_named():
    table = ambush().roll(notation="d6", visibility="whisper", by="ana")
    assert ["notation_rolled" in types(table, seat) for seat in ("gm", "ana", "bea")] == [True, True, False]
    table.roll(notation="d6", to=[table.seats["bea"].id])
    assert ["notation_rolled" in types(table, seat) for seat in ("gm", "ana", "bea")] == [True, False, True]


def test_an_amended_whisper_still_reaches_its_sender_and_nobody_else():
    table = ambush().roll(notation="d6", visibility="whisper", by="ana").send(Amend(changes={"notation": "d6+1"}))
    assert ["notation_rolled" in types(table, seat) for seat in ("ana", "bea")] == [True, False]


def test_a_blind_check_keeps_nobody_waiting():
    table = Table({"id": "eva", "system": "special", "max_hp": 9}).seat("ana", "eva")
    table.roll(character="eva", attribute="perception", visibility="gm", faces={"check": [4, 3]})
    assert (table.decisions, table.result.outcome, types(table, "ana")) == ([], "partial", [])


def test_a_hidden_newcomer_does_not_inherit_a_removed_characters_seat():
    table = ambush().send(RemoveCharacter(character="hero")).send(AddCharacters(sheets=[boss("hero", hidden=True)]))
    assert "hero" not in view_table(table.state, table.state.seats[table.seats["ana"].id]).characters
