"""Every table in these tests also goes through a snapshot after each command. These are the awkward values."""

import pytest

from tapete_engine.model.savage.orders import SavageOrders
from tapete_engine.referee.snapshots import dump_snapshot, load_snapshot
from tapete_engine.table.state import TableState

SPENT = {"id": "gun", "damage": "2d6", "range": [5, 10, 20], "ammo": 0, "capacity": 6}


@pytest.mark.parametrize(
    "sheet",
    [
        {"wild_card": True, "bennies": 0, "weapons": [{"id": "axe", "damage": "Str"}, SPENT]},
        {"system": "special", "max_hp": 10, "hp": 0},
        *({"orders": {**SavageOrders().model_dump(), "preset": preset}} for preset in SavageOrders.presets),
    ],
)
def test_a_value_that_looks_like_a_default_is_kept(sheet):
    state = TableState(characters={"ana": {"id": "ana", **sheet}})
    assert load_snapshot(dump_snapshot(state)) == state


def test_a_snapshot_is_small_and_a_whole_one_still_loads():
    state = TableState(characters={f"ork{n}": {"id": f"ork{n}", "weapons": [SPENT]} for n in range(20)})
    assert len(dump_snapshot(state)) < len(whole := state.model_dump_json()) / 4
    assert load_snapshot(whole) == state
