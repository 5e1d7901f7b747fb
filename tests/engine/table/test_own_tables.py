"""The GM's own dice tables."""

import pytest
from pydantic import ValidationError

from tapete_engine.base.refusal import Refusal
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.questions import odds_at_table
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.table_view import view_table
from tapete_engine.referee.views import view_event
from tests.support.cast import hero
from tests.support.table import ROLL, Table
from tests.support.wasteland import wanderer

PERILS = [
    {"up_to": 4, "text": "Frost"},
    {"up_to": 11, "text": "Whispers"},
    {"text": "A daemon", "next_table": "Daemons"},
]


@pytest.fixture(params=[hero, wanderer])
def table(request):
    return (
        Table(request.param("eva")).seat("ana", "eva").rule("set_dice_table", name="Perils", formula="2d6", rows=PERILS)
    )


def roll(table, *faces, name="perils", **fields):
    return table.roll(dice_table=name, faces={"table": faces}, **fields).result


def refusal(do, *given, **fields):
    with pytest.raises(Refusal) as refused:
        do(*given, **fields)
    return refused.value.code


def test_the_total_picks_the_row_and_no_die_aces(table):
    assert [roll(table, *faces).texts for faces in ((1, 3), (2, 3), (6, 5))] == [("Frost",), *[("Whispers",)] * 2]


def test_a_list_of_texts_is_one_die_with_a_side_for_each(table):
    table.rule("set_dice_table", name="Tiempo", rows=["Sol", "Lluvia", "Ceniza"])
    assert roll(table, 3, name="TIEMPO").texts == ("Ceniza",)
    assert [die.sides for die in table.told("custom_dice_table_rolled")[0].dice] == [3]


def test_bare_texts_start_at_the_lowest_roll(table):
    table.rule("set_dice_table", name="Loot", formula="2d2+1", rows=["three", "four", "five"])
    assert roll(table, 1, 2, name="Loot").texts == ("four",)


def test_a_modifier_past_either_end_stays_there_and_counts_only_on_the_first_table(table):
    table.rule("set_dice_table", name="Daemons", rows=["Small", "Large"])
    assert roll(table, 1, 1, modifier=-9).texts == ("Frost",)
    result = roll(table, 5, 5, 1, modifier=9)
    assert (result.total, result.texts) == (19, ("A daemon", "Small"))


def test_a_missing_table_or_an_endless_chain_is_left_to_the_gm(table):
    roll(table, 6, 6, character="eva")
    table.rule("set_dice_table", name="Loop", rows=[{"up_to": 6, "text": "Again", "next_table": "Loop"}])
    assert len(roll(table, name="Loop").texts) == 10
    assert [(note.kind, note.text) for note in table.state.notes.values()] == [
        ("table_unrolled", "Daemons"),
        ("table_unrolled", "Loop"),
    ]


def test_a_secret_table_looks_absent_to_players_but_its_result_does_not(table):
    ana = table.seats["ana"]
    assert [view_event(event, ana) for event in table.told("custom_dice_table_set")] == [None]
    assert view_table(table.state, ana).dice_tables == ()
    assert refusal(table.roll, "ana", dice_table="Perils") == "unknown_dice_table"
    roll(table, 1, 1)
    assert view_event(table.told("custom_dice_table_rolled")[0], ana).text == "Frost"
    roll(table, 1, 1, visibility="gm")
    assert view_event(table.told("custom_dice_table_rolled")[0], ana) is None


def test_players_read_and_roll_an_open_table(table):
    table.rule("set_dice_table", name="perils", rows=["Storm", "Calm", "Fog"], secret=False)
    assert [one.name for one in view_table(table.state, table.seats["ana"]).dice_tables] == ["perils"]
    assert table.roll("ana", dice_table="Perils", character="eva").result.texts == ("Calm",)


def test_a_roll_is_amended_with_its_dice_and_a_removal_is_undone(table):
    roll(table, 1, 3)
    assert table.send(Amend(changes={"modifier": 1})).result.texts == ("Whispers",)
    table.rule("remove_dice_table", name="Perils")
    assert refusal(roll, table, 1, 1) == "unknown_dice_table"
    assert roll(table.send(Undo()), 1, 1).texts == ("Frost",)


def test_the_odds_are_by_total(table):
    asked = ROLL.validate_python({"dice_table": "Perils", "modifier": -1})
    assert odds_at_table(table.state, table.seats["gm"], asked, Budget()).outcomes["6"] == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"formula": "2d6", "rows": ["a", "b"]}, "the rows end at 3, and the dice reach 12"),
        ({"rows": [{"up_to": 4, "text": "a"}, {"up_to": 4, "text": "b"}]}, "each row must end higher"),
        ({"formula": "Str+d6", "rows": ["a"]}, "rolled with dice"),
        ({"rows": [{"up_to": 0, "text": "a"}]}, "no die has 0 sides"),
    ],
)
def test_a_table_with_a_gap_is_refused(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        Table().rule("set_dice_table", name="Bad", **fields)


def test_there_are_at_most_a_hundred():
    table = Table()
    for number in range(100):
        table.rule("set_dice_table", name=f"t{number}", rows=["a", "b"])
    assert refusal(table.rule, "set_dice_table", name="more", rows=["a", "b"]) == "limit_reached"
    table.rule("set_dice_table", name="t0", rows=["b", "c"])
