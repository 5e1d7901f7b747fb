"""A patch costs what its change does."""

import jsonpatch
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapete_engine.referee.patches import Patches
from tapete_engine.referee.showcase import Showcase
from tapete_engine.referee.table_view import view_table
from tapete_engine.table.event import evolve
from tapete_engine.table.events.story import MetaSet
from tests.support.cast import hero, ork
from tests.support.mirror import canonical
from tests.support.table import Table

ORKS = [f"ork-{n}" for n in range(6)]
KEYS = st.sampled_from(["a", "0", "-", "", "a/b", "~1"])
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, "1"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=12,
)


def last_change(table):
    """`Table` keeps a copy of each state, so the two are taken from the command itself."""
    before = Showcase(table.before)
    return before, Showcase(table.last.state, before)


def patched(before, after, seat):
    operations = [one.model_dump() for one in Patches(before, after).for_seat(seat.id)]
    return jsonpatch.apply_patch(view_table(before.state, seat).model_dump(mode="json"), operations)


@given(old=VALUES, new=VALUES)
def test_a_patch_turns_any_json_into_any_other(old, new):
    table = Table()
    before = Showcase(evolve(table.state, MetaSet(meta={"value": old})))
    after = Showcase(evolve(before.state, MetaSet(meta={"value": new})), before)
    assert canonical(patched(before, after, table.seats["gm"])["meta"]) == canonical({"value": new})


@pytest.mark.parametrize("on_a_map", [False, True])
def test_passing_the_turn_and_a_leaders_fall_work_out_only_the_sheets_that_they_touch(on_a_map):
    guard = ork("guard", leaders={} if on_a_map else {"hero": 1})
    table = Table(hero(edges=["Command", "Hold the Line"]), guard, *map(ork, ORKS))
    places = {one: {"x": n, "y": 0, "side": "men" if n < 2 else "orks"} for n, one in enumerate(table.state.characters)}
    layout = {"map": {"width": 12, "height": 2, "pieces": places}} if on_a_map else {}
    table.fight({"hero": "KS", "guard": "9S", ORKS[0]: "3S"}, **layout)
    assert last_change(table.act("hero", "end_turn"))[1].changed == set()
    before, after = last_change(table.edit("hero", edges=[]))
    assert "guard" in after.changed
    assert on_a_map or after.changed == {"hero", "guard"}
    seat = table.seats["gm"]
    assert canonical(patched(before, after, seat)) == canonical(view_table(table.state, seat).model_dump(mode="json"))


def test_spectators_share_one_patch():
    table = Table(hero(), ork(hidden=True)).seat("one", role="spectator").seat("two", role="spectator")
    patches = Patches(*last_change(table.edit("ork", hidden=False)))
    first, second = (patches.for_seat(table.seats[name].id) for name in ("one", "two"))
    assert first is second
    assert [(one.op, one.path) for one in first] == [("add", "/characters/ork")]
