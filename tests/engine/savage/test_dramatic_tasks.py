"""Dramatic Tasks (T5 to T10)."""

import pytest

from tapete_engine.base.refusal import Refusal
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.questions import odds_at_table
from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.encounters import EndEncounter
from tapete_engine.referee.commands.plans import SetPlan
from tapete_engine.referee.commands.undo import Undo
from tapete_engine.referee.table_view import view_table
from tapete_engine.referee.views import view_events
from tapete_engine.savage.acts.tasks import AttemptTask
from tests.support.cast import hero, ork, rolled
from tests.support.table import Table, sources


def team(*names, **fields):
    return Table(*(hero(name, **fields) for name in names or ("eva", "max")), ork())


def bomb(table, *cards, **fields):
    return table.rule("set_dramatic_task", **{"id": "bomb", "skills": ["driving"], "next_cards": cards, **fields})


def attempt(table, who, trait, wild=2, **fields):
    return table.act(
        who, "attempt_task", **{"task": "bomb", "skill": "driving", "faces": rolled(trait, wild), **fields}
    )


def task(table):
    return table.state.tasks["bomb"]


def refusal(do, *given, **fields):
    with pytest.raises(Refusal) as refused:
        do(*given, **fields)
    return refused.value.code


@pytest.mark.parametrize(
    ("rollers", "fields", "size"),
    [
        ("a", {}, (4, 3)),
        ("a", {"difficulty": "difficult"}, (6, 4)),
        ("a", {"difficulty": "complex"}, (8, 5)),
        ("abc", {"difficulty": "difficult"}, (12, 4)),
        ("ab", {"rounds": 5}, (10, 5)),
        ("ab", {"goal": 7}, (7, 3)),
    ],
)
def test_t5_the_difficulty_and_the_team_give_the_tokens_and_rounds(rollers, fields, size):
    made = task(bomb(team(*rollers), **fields))
    assert (made.goal, made.rounds) == size


def test_t5_only_its_skills_count_and_only_its_characters():
    table = bomb(team(), "KS", characters=["eva"])
    assert refusal(attempt, table, "eva", 5, skill="fighting") == "requirement_unmet"
    assert refusal(attempt, table, "max", 5) == "not_applicable"
    assert task(attempt(bomb(table, skills=[]), "eva", 5, skill="fighting")).progress == 1


def test_t6_outside_a_fight_the_order_is_free_and_a_roll_ends_the_turn():
    table = bomb(team(), "KS", "3H")
    assert (table.acting, refusal(table.act, "eva", "hold")) == (("eva", "max"), "not_applicable")
    assert attempt(table, "max", 5).acting == ("eva",)
    assert refusal(attempt, table, "max", 5) == "out_of_turn"
    attempt(table, "eva", 5, next_cards=["9S", "8S"])
    assert (task(table).round, table.acting, table.state.clock) == (2, ("eva", "max"), 6)


def test_t6_a_joker_adds_2_and_support_adds_to_the_roll():
    table = bomb(team(), "JOKER", "9H").act("max", "support", ally="eva", skill="athletics", faces=rolled(5))
    assert (table.acting, table["max"].bennies) == (("eva",), 1)
    assert sources(attempt(table, "eva", 5).told("trait_rolled")[0]) == {"joker": 2, "support": 1}


def test_t6_in_a_fight_it_is_one_sides_action_on_their_own_turn():
    table = bomb(team().fight({"eva": "KS", "ork": "QS", "max": "9S"}), rounds=1)
    assert refusal(attempt, table, "max", 5) == "out_of_turn"
    assert sources(attempt(table, "eva", 7, actions=2).told("trait_rolled")[0]) == {"multi_action": -2}
    assert refusal(attempt, table, "eva", 7) == "once_a_turn"
    assert refusal(table.act("eva", "end_turn").act, "ork", "attempt_task", task="bomb", skill="driving")
    table.act("ork", "end_turn").act("max", "end_turn")
    assert (task(table).outcome, table.encounter.round) == ("out_of_time", 2)


def test_t6_a_task_outlasts_its_fight_and_resumes():
    table = attempt(bomb(team().fight({"eva": "KS", "max": "9S"})), "eva", 5).send(EndEncounter(encounter="fight"))
    assert refusal(attempt, table, "eva", 5) == "not_applicable"
    table.rule("set_dramatic_task", id="bomb")
    assert (task(table).progress, task(table).round, table.encounter.free_order) == (1, 1, True)


def test_t6_plans_are_played_and_a_deadline_passes_for_all_who_are_left():
    table = Table(hero("eva"), hero("max"), settings={"deadline_seconds": 60}).seat("ana", "eva").seat("leo", "max")
    bomb(table, "KS", "QS")
    offers = agenda_of(table.state, table.seats["ana"]).characters[0].offers
    (offer,) = (one.request for one in offers if one.request.get("action") == "attempt_task")
    table.send(SetPlan.model_validate({"character": "eva", "steps": [{"action": offer}]}), "ana")
    assert (len(table.told("trait_rolled")), table.acting) == (1, ("max",))
    assert task(table.wait(60)).round == 2


@pytest.mark.parametrize(
    ("before", "trait", "wild", "after"), [(1, 3, 2, 1), (1, 4, 2, 2), (1, [8, 4], 2, 4), (1, 1, 1, 0), (0, 1, 1, 0)]
)
def test_t7_a_token_for_a_success_and_each_raise_and_one_lost_on_a_critical_failure(before, trait, wild, after):
    assert task(attempt(bomb(team(), "KS", "QS", progress=before), "eva", trait, wild)).progress == after


def test_t8_a_club_is_minus_2_and_failing_with_it_loses_the_task():
    assert task(attempt(bomb(team(), "KC", "QS"), "eva", 6)).progress == 1
    table = attempt(bomb(team(), "KC", "QS"), "eva", 5)
    assert (task(table).outcome, table.state.encounters) == ("complication", {})
    assert table.send(Undo()).acting == ("eva", "max")


def test_t8_a_benny_comes_first_and_passing_or_failed_support_loses_nothing():
    table = attempt(bomb(team(bennies=1), "KC", "QC"), "eva", 5)
    assert (table.asked, task(table).outcome) == ([("reroll", "eva")], None)
    table.act("max", "support", ally="ork", skill="athletics", faces=rolled(5), orders={"reroll": "never"})
    assert sources(table.told("trait_rolled")[0]) == {"complication": -2}
    table.answer("reroll", faces=rolled(7), next_cards=["9C", "8S"]).act("eva", "end_turn")
    assert (task(table).progress, task(table).outcome, table.acting) == (1, None, ("max",))


def test_t8_a_benny_buys_a_card_in_place_of_a_club():
    table = bomb(team(bennies=1), "7C", "QS").act("eva", "spend_benny", use="new_card", next_cards=["8H"])
    assert sources(attempt(table, "eva", 4).told("trait_rolled")[0]) == {}


def test_t9_it_is_won_as_soon_as_the_tokens_are_in():
    table = attempt(bomb(team(), "KS", "QS", goal=2), "max", [8, 1])
    assert (task(table).outcome, task(table).done, table.state.encounters) == ("won", True, {})
    assert refusal(attempt, table, "eva", 5) == "not_applicable"


def test_t9_it_is_lost_when_the_last_round_ends_short():
    table = attempt(bomb(team("eva"), "KS", rounds=2), "eva", 5, next_cards=["QS"])
    table.rule("next_round", encounter=table.encounter.id)
    assert (task(table).outcome, table.state.encounters, table.told("card_dealt")) == ("out_of_time", {}, [])


def test_t9_time_runs_out_for_a_team_that_is_all_down():
    table = bomb(team("eva"), "KS").rule("set_condition", character="eva", condition="incapacitated")
    assert task(table).outcome == "out_of_time"


def test_t10_a_tally_has_no_goal_and_ends_with_its_count():
    table = attempt(bomb(team("eva"), "KS", rounds=1, tally=True), "eva", [8, 8, 4])
    assert (task(table).outcome, task(table).progress) == ("tallied", 5)


def test_a_hidden_goal_is_the_gms_alone():
    table = team().seat("ana", "eva")
    attempt(bomb(table, "KS", "QS", goal=777, hidden_goal=True), "eva", 5)
    ana = table.seats["ana"]
    seen = (view_table(table.state, ana), *view_events(table.log, ana))
    assert (task(table).goal, "777" in "".join(one.model_dump_json() for one in seen)) == (777, False)


def test_ending_it_puts_its_cards_away_and_a_split_team_is_refused():
    assert bomb(team()).rule("end_task", task="bomb").state.encounters == {}
    assert refusal(bomb, team().fight({"eva": "KS"})) == "in_encounter"


def test_ending_a_task_where_there_is_none_keeps_its_released_code():
    assert refusal(team().rule, "end_task", task="bomb") == "wrong_system"
    assert refusal(bomb(team()).rule, "end_task", task="lock") == "unknown_task"


def test_t8_the_odds_of_an_attempt_count_the_club():
    table = bomb(team(skills={"driving": "d8"}), "KC", "9H")

    def fails(who):
        asked = AttemptTask(action="attempt_task", character=who, task="bomb", skill="driving")
        outcomes = odds_at_table(table.state, table.state.seats["gm"], asked, Budget()).outcomes
        return outcomes["failure"] + outcomes["critical_failure"]

    assert (fails("eva"), fails("max")) == pytest.approx((5 / 8 * 5 / 6, 3 / 8 * 3 / 6))
    attempt(table, "max", 5)
    assert fails("max") == pytest.approx(3 / 8 * 3 / 6)
