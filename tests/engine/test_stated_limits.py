"""Each limit of docs/limits.md is accepted as it is stated, in play, and one more is refused."""

import pytest
from pydantic import ValidationError

import tapete_engine
from tapete_engine import Refusal
from tapete_engine.dice.cards import DECK
from tapete_engine.referee.commands.encounters import StartEncounter
from tapete_engine.referee.commands.pieces import AddCharacters
from tapete_engine.referee.commands.plans import SetPlan
from tapete_engine.referee.commands.table import EditTable
from tests.support.cast import GRENADE, LASGUN, boss, hero, ork, vehicle
from tests.support.table import Table, dull_die
from tests.support.wasteland import Wasteland, gun, raider, wanderer

MILLION = 1_000_000


def names(count, prefix="n"):
    return [f"{prefix}{n}" for n in range(count)]


def orks(count):
    return [ork(name) for name in names(count)]


def shoots(attacker=None, target=None, weapon=LASGUN, scene=None, **fields):
    attacker, target = hero(**{"weapons": [weapon], **(attacker or {})}), boss(**(target or {}))
    targets = [{"character": target["id"], **(scene or {})}]
    options = {"modifier": 20} | fields.pop("options", {})
    Table(attacker, target).attack(attacker["id"], *targets, weapon=weapon["id"], options=options, **fields)


def blasts(sheet=None, foe=None, weapon=None):
    Wasteland(wanderer(weapon=weapon, **(sheet or {})), raider(**(foe or {}))).shoot([5, 3])


def plans(steps, fallbacks):
    step = {"resolve_attack": {"attacker": "hero", "weapon": "sword", "targets": [{"character": "ork"}]}}
    table = Table(hero(), ork()).fight({"hero": "AS", "ork": "KS"})
    plan = [step | {"fallback_targets": [{"character": "ork"}] * fallbacks}] * steps
    table.send(SetPlan(character="hero", steps=plan, if_illegal="skip"))


def crowd(count):
    table = Table()
    for left in range(count, 0, -200):
        table.send(AddCharacters(sheets=[ork()], copies=min(left, 200)))
    return table


def fights(*encounters):
    """Each encounter is the sizes of its groups."""
    table = crowd(sum(map(sum, encounters)))
    everyone = iter(table.state.characters)
    for name, groups in zip(names(len(encounters)), encounters, strict=True):
        table.fight({}, id=name, combatants=[{"characters": [next(everyone) for _ in range(n)]} for n in groups])


def chases(groups=2, cards=9):
    runners = [{"id": one, "side": one, "leader": one} for one in names(groups)]
    Table(*orks(groups)).send(StartEncounter(id="chase", chase={"groups": runners, "track": ["2S"] * cards}))


def repeats(count, table, act):
    for name in names(count):
        act(table, name)


LIMITS = {
    "id": (64, lambda n: shoots({"id": "x" * n}, weapon=LASGUN | {"id": "w" * n})),
    "name": (200, lambda n: Table(ork(conditions=["c" * n]) | {"name": "x" * n}).damage("ork", 9)),
    "free text": (10_000, lambda n: shoots({"notes": "x" * n, "gm_notes": "x" * n})),
    "targets": (100, lambda n: Table(hero(), *orks(n)).attack("hero", *names(n), weapon=GRENADE["id"])),
    "formula's length": (100, lambda n: Table(ork()).damage("ork", "d6".ljust(n))),
    "formula's dice": (100, lambda n: shoots(weapon=LASGUN | {"damage": f"{n}d6"})),
    "entered faces": (2_000, lambda n: tapete_engine.roll({"faces": {"trait": [2] * n}}, dull_die)),
    "entered cards": (200, lambda n: Table(ork()).fight({}, combatants=["ork"], next_cards=(DECK * 4)[:n])),
    "modifier": (100, lambda n: shoots(options={"modifier": n, "damage_modifier": -n})),
    "named modifiers": (20, lambda n: shoots(options={"modifiers": [{"source": s, "value": 100} for s in names(n)]})),
    "savage damage": (MILLION, lambda n: Table(boss(bennies=1)).damage("boss", n).answer("soak")),
    "stateless damage": (MILLION, lambda n: tapete_engine.apply_damage({"target": hero(), "damage": n}, dull_die)),
    "damage to a vehicle": (MILLION, lambda n: Table(vehicles=[vehicle()]).damage("truck", n, collision=True)),
    "special damage": (MILLION, lambda n: Wasteland(wanderer()).damage("eva", f"2d6+{n}")),
    "a weapon's damage": (MILLION, lambda n: shoots(weapon=LASGUN | {"damage": f"2d6+{n}"})),
    "a burn's damage": (MILLION, lambda n: blasts(foe={"max_hp": MILLION, "dr": 50}, weapon=gun("burn", damage=n))),
    "healing": (MILLION, lambda n: Wasteland(wanderer(hp=1)).rule("restore_hp", character="eva", amount=n)),
    "savage ammunition": (MILLION, lambda n: shoots(weapon=LASGUN | {"ammo": n})),
    "special ammunition": (MILLION, lambda n: blasts(weapon=gun(ammo=n, capacity=n))),
    "distance": (MILLION, lambda n: shoots(weapon=LASGUN | {"range": [n] * 3}, scene={"distance": n})),
    "hit points": (MILLION, lambda n: blasts({"max_hp": n}, {"max_hp": n})),
    "copies": (200, lambda n: Table().send(AddCharacters(sheets=[ork()], copies=n))),
    "steps of a plan": (10, lambda n: plans(n, 20)),
    "fallback targets": (20, lambda n: plans(10, n)),
    "deadline": (366, lambda n: Table().send(EditTable(settings={"deadline_seconds": n * 86_400}))),
    "weapons": (50, lambda n: shoots(target={"weapons": [LASGUN | {"id": one} for one in names(n)]})),
    "skills": (100, lambda n: Table(ork() | {"skills": dict.fromkeys(names(n), "d6")})),
    "special skills": (100, lambda n: blasts({"skills": names(n), "talents": names(n)})),
    "edges": (100, lambda n: shoots({"edges": names(n)})),
    "modifiers": (100, lambda n: shoots({"modifiers": [{"source": one, "value": 100} for one in names(n)]})),
    "injuries": (100, lambda n: Table(boss(injuries=names(n))).damage("boss", 30)),
    "conditions": (200, lambda n: shoots({"conditions": names(n)})),
    "items": (200, lambda n: blasts({"items": [{"id": one} for one in names(n)]})),
    "bennies": (1_000, lambda n: Table(hero(bennies=n), ork()).fight({"hero": "JOKER", "ork": "2S"})),
    "advances": (1_000, lambda n: shoots({"advances": n, "unspent_advances": n})),
    "leaders": (20, lambda n: shoots({"leaders": dict.fromkeys(names(n), 1)})),
    "tags": (30, lambda n: blasts(weapon=gun(*names(n)))),
    "critical hits": (100, lambda n: Table(vehicles=[vehicle(critical_hits=names(n))]).damage("truck", 16)),
    "track": (2_000, lambda n: chases(cards=n)),
    "pieces": (1_000, crowd),
    "seats": (100, lambda n: repeats(n - 1, Table(), Table.seat)),
    "encounters": (20, lambda n: fights(*[[1]] * n)),
    "characters in an encounter": (200, lambda n: fights([100, 50, n - 150])),
    "action cards": (40, lambda n: Table(*map(boss, names(n))).fight({}, combatants=names(n))),
    "chase groups": (40, lambda n: chases(groups=n)),
    "counters": (100, lambda n: repeats(n, Table(), lambda it, name: it.rule("set_counter", name=name, value=1))),
    "tasks": (100, lambda n: repeats(n, Table(raider()), lambda it, name: it.rule("set_task", id=name, goal=1))),
}


@pytest.mark.parametrize(("most", "use"), LIMITS.values(), ids=LIMITS)
def test_a_stated_limit_is_accepted_and_one_more_is_not(most, use):
    use(most)
    with pytest.raises((ValidationError, Refusal)):
        use(most + 1)
