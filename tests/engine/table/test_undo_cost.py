import copy
import json
import random

import pytest

from tapete_engine.base.edits import edits_between, make_edits
from tapete_engine.referee.commands.pieces import RemoveCharacter
from tapete_engine.referee.commands.table import EditTable
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.events import dump_event, load_event
from tapete_engine.table.event import evolve
from tests.support.cast import boss, hero, ork, rolled
from tests.support.table import Table

COMMANDS = {
    "attack": lambda table: table.attack("hero", "ork1", weapon="lasgun", faces=rolled(5, damage=[5, 5])),
    "end of a turn": lambda table: table.act("hero", "end_turn"),
    "edit": lambda table: table.edit("hero", weapons={"lasgun": {"ammo": 3}}),
    "removal": lambda table: table.send(RemoveCharacter(character="ork2")),
    "rules": lambda table: table.send(EditTable(rules={"fanatics": False})),
}


def fight_with(orks):
    names = [f"ork{number}" for number in range(orks)]
    table = Table(hero(), boss(), *(ork(name) for name in names))
    return table.fight({"hero": "AS", "boss": "KS", **dict.fromkeys(names, "9S")})


def stored_bytes(table):
    return sum(len(dump_event(event)) for event in table.last.events)


def in_order(state):
    return state.but(seq=0).model_dump_json()


@pytest.mark.parametrize("command", COMMANDS)
def test_an_undo_stores_no_more_at_a_large_table_and_puts_everything_back_in_its_place(command):
    sizes = []
    for table in (fight_with(5), fight_with(100)):
        before = table.state
        sizes.append(stored_bytes(COMMANDS[command](table).send(Undo())))
        assert in_order(table.state) == in_order(before)
    assert sizes[1] < sizes[0] * 1.1 < 5_000


def test_an_amendment_stores_no_more_at_a_large_table():
    cover = Amend(changes={"targets": {"0": {"cover": 2}}})
    small, large = (stored_bytes(COMMANDS["attack"](fight_with(orks)).send(cover)) for orks in (5, 100))
    assert large < small * 1.1


def test_an_undo_that_holds_the_whole_table_still_replays():
    table = Table(hero())
    before = table.state
    table.damage("hero", 9)
    stored = {"type": "undone", "seq": 99, "first_seq": before.seq + 1, "restored": before.model_dump(mode="json")}
    assert evolve(table.state, load_event(stored)) == before.but(seq=99)


def random_json(chance, depth):
    kind = chance.choice(("leaf", "list", "object")) if depth else "leaf"
    if kind == "list":
        return [random_json(chance, depth - 1) for _ in range(chance.randrange(4))]
    if kind == "object":
        return {key: random_json(chance, depth - 1) for key in chance.sample("abcd", chance.randrange(5))}
    return chance.choice((None, 2, 3, "a"))


def test_edits_turn_any_value_into_any_other_with_its_keys_in_order():
    chance = random.Random(15)
    for _ in range(3_000):
        old, new = ({"root": random_json(chance, 3)} for _ in range(2))
        document = copy.deepcopy(old)
        make_edits(document, list(edits_between(old, new)))
        assert json.dumps(document) == json.dumps(new)
