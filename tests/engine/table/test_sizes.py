"""The bytes of a sheet and of a table."""

import pytest

from tapete_engine.referee import sizes
from tapete_engine.referee.commands.pieces import AddCharacters, AddVehicle, RemoveCharacter
from tapete_engine.referee.commands.plans import SetPlan
from tapete_engine.referee.commands.undo import Undo
from tests.support.cast import hero, ork, rolled, vehicle
from tests.support.refusals import refused
from tests.support.table import Table
from tests.support.wasteland import raider


def arsenal(count, letter="x"):
    """10 KB for each weapon, or 30 KB with a letter of three bytes."""
    return [{"id": f"w{n}", "damage": "d6", "notes": letter * 10_000} for n in range(count)]


@pytest.fixture
def overfull(monkeypatch):
    """A table that was stored under wider limits."""
    table = Table(hero(), ork(), ork("hoarder", weapons=arsenal(20)), ork("miser", weapons=arsenal(20)))
    monkeypatch.setattr(sizes, "MAX_SHEET_BYTES", 50_000)
    monkeypatch.setattr(sizes, "MAX_TABLE_BYTES", 100_000)
    return table


@pytest.mark.parametrize("sheet", [ork, raider])
def test_copies_of_a_large_sheet_are_refused_whole(sheet):
    table = Table(sheet())
    with refused("limit_reached", "10,000,000 bytes"):
        table.send(AddCharacters(sheets=[sheet("hoarder", weapons=arsenal(50))], copies=200))


def test_a_table_fills_up_over_several_commands():
    ten = AddCharacters(sheets=[ork(weapons=arsenal(50))], copies=10)
    table = Table().send(ten)
    assert sizes.table_size(table.state) == pytest.approx(len(table.state.model_dump_json()), rel=0.01)
    with refused("limit_reached", "The table would pass the limit of 10,000,000 bytes"):
        table.send(ten)


def test_a_sheet_is_measured_in_bytes_whether_added_or_edited():
    table, heavy = Table(ork(weapons=arsenal(50))), arsenal(40, "€")
    with refused("limit_reached", "The sheet of ork would pass the limit of 1,000,000 bytes"):
        table.edit("ork", weapons=heavy)
    with refused("limit_reached", "The sheet of truck"):
        table.send(AddVehicle(vehicle=vehicle(weapons=heavy)))


def test_a_table_past_its_limit_cannot_grow(overfull):
    with refused("limit_reached", "The table would pass"):
        overfull.send(AddCharacters(sheets=[ork("another")]))
    with refused("limit_reached", "The sheet of hoarder"):
        overfull.edit("hoarder", notes="More")
    crowd = [f"{n:064}" for n in range(100)]
    step = {"resolve_attack": {"attacker": "hero", "targets": [{"character": "ork"}], "bystanders": crowd}}
    overfull.fight({"ork": "AS", "hero": "KS"})
    with refused("limit_reached", "The table would pass"):
        overfull.send(SetPlan(character="hero", steps=[step] * 10))


def test_a_table_past_its_limit_can_be_played_and_shrunk(overfull):
    overfull.attack("hero", "hoarder", weapon="lasgun", faces=rolled(5, damage=[3, 4]))
    assert overfull.conditions("hoarder") == {"shaken"}
    overfull.edit("hoarder", weapons=arsenal(19)).send(RemoveCharacter(character="miser")).send(Undo())
    assert "miser" in overfull.state.characters
    overfull.send(RemoveCharacter(character="miser")).edit("hoarder", weapons=[])
    assert "another" in overfull.send(AddCharacters(sheets=[ork("another")])).state.characters
