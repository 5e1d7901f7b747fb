"""A sheet keeps its derived values, which must never be stale."""

from random import Random

from tapete_engine.referee.commands.table import EditTable
from tapete_engine.savage.stats import derived
from tapete_engine.table.watching import watched
from tests.support.casters import psyker
from tests.support.random_sheets import battered_sheet
from tests.support.table import Table


def test_they_depend_on_nothing_of_the_table_but_its_rules_and_leaders():
    random = Random(1)
    sheets = [psyker("Wizard"), *(battered_sheet(random, f"one-{n}") for n in range(60))]
    table = Table(*sheets, rules={"all_edges": True})
    for sheet in table.state.characters.values():
        state, reads = watched(table.state)
        derived(state, sheet.but())
        assert (reads.fields, reads.pieces) == ({"rules"}, set())


def test_the_same_sheet_follows_a_change_of_rules():
    table = Table({"id": "eva", "edges": ["Fleet-Footed"]})
    sheet, before = table["eva"], table.state
    table.send(EditTable(rules={"all_edges": True}))
    assert [derived(state, sheet).pace for state in (before, table.state, before)] == [6, 8, 6]
