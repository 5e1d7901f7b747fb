"""What follows from a GM's edit of a sheet."""

import pytest

from tapete_engine.referee.commands.pieces import EditCharacter
from tests.support.table import Table

DYING = {"id": "eva", "wild_card": True, "wounds": 3, "conditions": ["incapacitated", "bleeding_out", "prone"]}


@pytest.mark.parametrize(
    ("changes", "left"),
    [
        ({"wounds": 0}, {"prone"}),
        ({"wounds": 2}, {"prone"}),
        ({"name": "Eve"}, {"incapacitated", "bleeding_out", "prone"}),
        ({"wounds": 0, "conditions": ["bleeding_out"]}, {"bleeding_out"}),
    ],
)
def test_S46_taking_wounds_off_is_healing(changes, left):
    assert Table(DYING).edit("eva", **changes).conditions("eva") == left


def test_S38_the_exhausted_get_up_when_fatigue_is_taken_off_and_not_wounds():
    table = Table(DYING | {"fatigue": 2, "conditions": ["exhausted", "incapacitated"]})
    assert table.edit("eva", wounds=0).conditions("eva") == {"exhausted", "incapacitated"}
    assert table.edit("eva", fatigue=1).conditions("eva") == set()


@pytest.mark.parametrize(
    ("adjust", "given", "expected"),
    [(False, {}, (5, 9, 0)), (True, {}, (6, 12, 3)), (True, {"toughness": 9, "bennies": 1}, (6, 9, 1))],
)
def test_G5_an_edit_moves_printed_numbers_and_bennies_only_if_asked(adjust, given, expected):
    table = Table({"id": "nob", "skills": {"fighting": "d6"}, "parry": 5, "toughness": 9})
    changes = {"skills": {"fighting": "d8"}, "attributes": {"vigor": "d6"}, "armor": 2, "player": True}
    table.send(EditCharacter(character="nob", changes=changes | {"wild_card": True} | given, adjust=adjust))
    assert (table["nob"].parry, table["nob"].toughness, table["nob"].bennies) == expected
