"""A timeout that cannot be applied goes to the GM, and holds up no other."""

import asyncio
import json
from datetime import timedelta
from functools import reduce

import pytest

from tapete_engine.model.conditions import MAX_CONDITIONS
from tapete_engine.referee.commands.decisions import next_deadline
from tapete_engine.referee.commands.undo import Undo
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.table.event import evolve
from tapete_service import deadlines
from tapete_service.store.timeouts import MAX_ONE_BY_ONE, time_out
from tests.support.programs import eventually
from tests.support.server import ok, problem
from tests.support.table import Table

FULL = [{"name": f"mark-{number}"} for number in range(MAX_CONDITIONS)]
MINUTE = {"deadline_seconds": 60}


def hero(name, **more):
    return {"id": name, "wild_card": True, "player": True, "bennies": 3, **more}


def seated(*sheets):
    return Table(*sheets, settings=MINUTE).seat("ana", *(sheet["id"] for sheet in sheets))


def let_time_pass(table):
    table.now += timedelta(seconds=61)
    table.last = time_out("table", table.state, table.now)
    assert reduce(evolve, table.last.events, table.state) == table.last.state
    table.state, table.log = table.last.state, [*table.log, *table.last.events]


def test_a_refused_timeout_goes_to_the_gm_and_the_others_are_applied():
    table = seated(hero("before"), hero("laden", conditions=FULL), hero("after"))
    for name in ("before", "laden", "after"):
        table.damage(name, 9)
    table.fight({"after": "AS"})
    let_time_pass(table)
    assert [table[name].wounds for name in ("before", "laden", "after")] == [1, 0, 1]
    assert [(one.character, one.deadline) for one in table.decisions if one.about == "laden"] == [(None, None)]
    assert next_deadline(table.state) > table.now
    assert table.send(Undo())["after"].wounds == 0


def test_many_refused_timeouts_are_handed_over_a_few_at_a_time():
    names = [f"laden-{number}" for number in range(MAX_ONE_BY_ONE + 1)]
    table = seated(*(hero(name, conditions=FULL) for name in names))
    for name in names:
        table.damage(name, 9)
    let_time_pass(table)
    assert sum(one.deadline is not None for one in table.decisions) == 1
    let_time_pass(table)
    assert (next_deadline(table.state), len(table.decisions)) == (None, len(names))


@pytest.fixture
def stuck(monkeypatch, caplog):
    """Two fights, of which one has a turn that a fault keeps from ending."""
    table = seated(hero("a"), hero("b"), hero("c"), hero("d"))
    table.fight({"a": "AS", "b": "2C"}, id="one").fight({"c": "KS", "d": "3C"}, id="two")
    rules = type(ruleset_of(table.state))
    end_turn = rules.end_turn
    with monkeypatch.context() as patch:
        patch.setattr(rules, "end_turn", lambda *given: 1 / (given[2].id != "one") and end_turn(*given))
        let_time_pass(table)
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    return table


def turns(table):
    return {name: (*one.acting_now, one.deadline is not None) for name, one in table.state.encounters.items()}


def test_a_turn_that_cannot_be_ended_waits_for_the_gm_with_a_note_and_no_deadline(stuck):
    assert [(note.kind, note.character) for note in stuck.state.notes.values()] == [("stuck_turn", "a")]
    assert turns(stuck.roll(notation="d6")) == {"one": ("a", False), "two": ("d", True)}
    assert (turns(stuck.act("a", "end_turn"))["one"], stuck.state.notes) == (("b", True), {})


def test_closing_the_note_gives_the_turn_a_new_deadline(stuck):
    (note,) = stuck.state.notes
    assert turns(stuck.rule("close_note", note=note))["one"] == ("a", True)


def test_a_table_that_keeps_failing_is_tried_ever_less_often_and_stops_no_other(monkeypatch, caplog):
    tried, clock = [], [0]

    class Tables:
        async def overdue(self):
            return ["damaged", "sound"]

        async def expire(self, table):
            tried.append((table, clock[0]))
            assert table == "sound"

    async def sleep(seconds):
        clock[0] += seconds
        if clock[0] == 100:
            raise TimeoutError

    monkeypatch.setattr(deadlines, "monotonic", lambda: clock[0])
    monkeypatch.setattr(deadlines, "sleep", sleep)
    with pytest.raises(TimeoutError):
        asyncio.run(deadlines.watch_deadlines(Tables(), 1))
    assert [when for table, when in tried if table == "damaged"] == [0, 4, 20, 84]
    assert (len(tried), len(caplog.records)) == (104, 4)


@pytest.mark.slow
def test_a_server_logs_a_refused_timeout_once_and_the_gm_can_finish_it(server):
    gm = server.open_table(hero("laden", conditions=FULL), hero("other"), settings={"deadline_seconds": 1})
    gm.seat("Ana", "laden", "other")
    for name in ("laden", "other"):
        ok(gm.post("/apply-damage", {"target": name, "damage": 9}))
    eventually(lambda: ok(gm.get("/characters/other"))["wounds"] == 1)
    (left,) = ok(gm.get())["decisions"]
    assert (left["character"], left["about"], left["deadline"]) == (None, "laden", None)
    lines = map(json.loads, server.log.split("\n")[:-1])
    assert [line["code"] for line in lines if line.get("table") == gm.table and line["level"] != "info"] == [
        "limit_reached"
    ]

    assert "200 conditions" in problem(
        gm.post(f"/decisions/{left['id']}", {"option": left["default"]}), 409, "limit_reached"
    )
    ok(gm.request("PATCH", "/characters/laden", {"conditions": []}))
    assert ok(gm.post(f"/decisions/{left['id']}", {"option": left["default"]}))["characters"]["laden"]["wounds"] == 1
