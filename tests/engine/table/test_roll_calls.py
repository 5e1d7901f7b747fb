"""Asking the table to roll."""

import pytest

from tapete_engine.base.refusal import Refusal
from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.table_view import view_table
from tapete_engine.referee.views import view_events
from tests.support.cast import hero, ork, rolled
from tests.support.table import Table, sources
from tests.support.wasteland import PARTIAL, SUCCESS, wanderer


def party(sheet=hero, eva=(), **opening):
    return Table(sheet("eva", **dict(eva)), sheet("max"), **opening).seat("ana", "eva").seat("leo", "max")


def call(table, **fields):
    return table.rule("call_roll", **{"trait": "Pelear", **fields})


def only_call(table):
    (one,) = table.state.roll_calls.values()
    return one


def results(table):
    return {one.character: (one.outcome, one.total) for one in only_call(table).results}


def refusal(do, *given, **fields):
    with pytest.raises(Refusal) as refused:
        do(*given, **fields)
    return refused.value.code


def test_each_player_is_asked_and_the_gm_gets_the_results_together():
    table = call(party(), modifier=-2, label="Ambush")
    (asked,) = agenda_of(table.state, table.seats["ana"]).decisions
    assert (asked.default, asked.details) == ("roll:fighting", {"trait": "fighting", "modifier": -2, "label": "Ambush"})
    table.answer("roll:fighting", "max", faces=rolled(7))
    assert sources(table.told("trait_rolled")[0]) == {"modifier": -2}
    assert (results(table), table.told("roll_call_answered")) == ({"eva": ("waiting", None), "max": ("success", 5)}, [])
    table.answer("decline", by="ana")
    assert [one.outcome for one in table.told("roll_call_answered")[0].snapshot.results] == ["declined", "success"]
    assert view_table(table.state, table.seats["ana"]).roll_calls == ()


def test_standing_orders_and_the_gms_own_characters_roll_at_once():
    table = Table(hero("eva", orders={"called_roll": "roll"}), hero("max"), ork()).seat("ana", "eva", "max")
    assert call(table, characters=["eva", "max", "ork"]).asked == [("called_roll", "max")]
    assert results(table) == {"eva": ("failure", 2), "max": ("waiting", None), "ork": ("failure", 2)}


def test_a_deadline_rolls_the_best_of_the_traits():
    table = call(party(eva={"skills": {"notice": "d12"}}, settings={"deadline_seconds": 60}), or_traits=["Notar"])
    assert [one.trait for one in only_call(table.wait(60)).results] == ["notice", "fighting"]


def test_the_result_is_the_one_after_a_benny():
    table = call(party(eva={"bennies": 1}), characters=["eva"]).answer("roll:fighting", by="ana")
    assert results(table) == {"eva": ("waiting", None)}
    assert results(table.answer("reroll", faces=rolled([8, 1]))) == {"eva": ("raise", 9)}


def test_a_call_holds_nobody_and_a_roll_waits_for_whoever_is_held():
    table = call(party(eva={"bennies": 1, "orders": {"reroll": "never"}}), characters=["eva"]).damage("eva", 9)
    assert table.answer("roll:fighting").told("trait_rolled") == []
    assert results(table.answer("take")) == {"eva": ("failure", 1)}


def test_the_gm_rolls_for_the_rest_or_closes_the_call():
    table = call(party())
    table.rule("hurry_roll_call", call=only_call(table).id)
    assert (table.asked, only_call(table).is_open) == ([], False)
    assert refusal(table.rule, "hurry_roll_call", call=only_call(table).id) == "not_applicable"
    table.send(Undo()).rule("close_roll_call", call=only_call(table).id)
    assert (table.asked, table.state.roll_calls, table.told("trait_rolled")) == ([], {}, [])
    assert refusal(table.rule, "close_roll_call", call=1) == "unknown_roll_call"


def test_a_whispered_call_shows_each_player_only_their_own():
    table = party()
    start, leo = len(table.log), table.seats["leo"]
    call(table, visibility="whisper").answer("decline", "max").answer("roll:fighting", by="ana")
    assert "eva" not in "".join(one.model_dump_json() for one in view_events(table.log[start:], leo))
    assert "trait_rolled" in [one.type for one in view_events(table.last.events, table.seats["ana"])]


def test_a_secret_call_asks_nobody_and_spends_nothing():
    table = call(party(eva={"bennies": 2, "orders": {"preset": "heroic"}}), visibility="gm")
    assert (table.asked, table["eva"].bennies, only_call(table).is_open) == ([], 2, False)
    assert view_events(table.last.events, table.seats["ana"]) == ()


def test_an_amendment_keeps_the_answers_and_their_dice():
    table = call(party()).answer("roll:fighting", "max", faces=rolled(5))
    assert results(table.send(Amend(changes={"modifier": -2}))) == {"eva": ("waiting", None), "max": ("failure", 3)}


def test_in_the_special_game_a_partial_is_still_the_players_choice():
    table = call(party(wanderer), trait="Percepción")
    table.answer("roll:perception", "max", faces={"check": SUCCESS})
    table.answer("roll:perception", faces={"check": PARTIAL})
    assert table.asked == [("partial", "eva")]
    table.answer("fail", by="ana")
    assert [(one.outcome, one.succeeded) for one in only_call(table).results] == [("partial", False), ("success", True)]


def test_a_bad_call_is_refused_before_anybody_is_asked():
    assert refusal(call, party(wanderer)) == "invalid_request"
    assert refusal(call, party(wanderer), trait="luck", target_number=6) == "wrong_system"
    assert refusal(call, party(), advantage=True) == "wrong_system"
    assert refusal(call, party(), characters=["nobody"]) == "unknown_character"


def test_ten_calls_are_kept_and_the_oldest_answered_one_makes_room():
    table = call(party(), visibility="gm")
    for _ in range(10):
        call(table, characters=["eva"])
    assert [one.visibility for one in table.state.roll_calls.values()] == ["all"] * 10
    assert refusal(call, table) == "limit_reached"
