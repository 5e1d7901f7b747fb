"""An attack on a random map gives what the same attack does when it is declared by hand."""

from fractions import Fraction
from itertools import product
from math import hypot
from random import Random

import pytest

from tapete_engine import Refusal, resolve_attack
from tests.support.cast import hero, ork
from tests.support.wasteland import gun, raider, wanderer

SIDE = 9


class Survey:
    """A random map, measured straight from the wording of the rules, with none of the engine's geometry."""

    def __init__(self, random, sheets):
        squares = sorted(product(range(SIDE), repeat=2), key=lambda one: hypot(*one) * random.random())
        self.sheets, self.diagonals = sheets, random.choice(["one", "alternating", "exact"])
        self.at = dict(zip(sheets, random.sample(squares[:14], len(sheets)), strict=True))
        self.sides = {one: random.choice("aattx") for one in sheets} | {"a": "a", "t": "t"}
        self.walls = set(random.sample(squares[14:], 9))
        self.cover = {one: random.choice([2, 4, 6]) for one in random.sample(squares, 20)}

    def as_map(self):
        terrain = [{"kind": "wall", "x": x, "y": y} for x, y in self.walls]
        terrain += ({"kind": "cover", "x": x, "y": y, "cover": cover} for (x, y), cover in self.cover.items())
        pieces = {one: {"x": x, "y": y, "side": self.sides[one]} for one, (x, y) in self.at.items()}
        return {"width": SIDE, "height": SIDE, "diagonals": self.diagonals, "terrain": terrain, "pieces": pieces}

    def distance(self, start, end):
        near, far = sorted(abs(a - b) for a, b in zip(start, end, strict=True))
        return {"one": far, "alternating": far + near // 2, "exact": hypot(near, far)}[self.diagonals]

    def line(self, start, end):
        """The squares that it crosses, or None."""
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        ticks = 4 * max(1, abs(dx)) * max(1, abs(dy))
        crossed = set()
        for tick in range(ticks + 1):
            across, down = x + Fraction(dx * tick, ticks), y + Fraction(dy * tick, ticks)
            if across.denominator != 2 and down.denominator != 2:
                crossed.add((round(across), round(down)))
            elif across.denominator == down.denominator == 2:
                half_x, half_y = Fraction(dx, 2 * abs(dx)), Fraction(dy, 2 * abs(dy))
                if {(across + half_x, down - half_y), (across - half_x, down + half_y)} <= self.walls:
                    return None
        return None if crossed & self.walls else crossed

    def touch(self, start, end):
        return max(abs(start[0] - end[0]), abs(start[1] - end[1])) <= 1

    def next_to_target(self, side):
        able = (one for one, sheet in self.sheets.items() if not sheet.get("hidden") and not sheet.get("conditions"))
        near = (one for one in able if self.touch(self.at[one], self.at["t"]) and self.line(self.at[one], self.at["t"]))
        return [self.sheets[one] for one in sorted(near) if self.sides[one] == side and one not in ("a", "t")]


def outcome(request, seed):
    dice = Random(seed)
    try:
        reply = resolve_attack(request, lambda sides: dice.randint(1, sides))
    except Refusal as refusal:
        return refusal.code
    told = [{**one, "at_square": None} for one in reply["events"]]
    return reply["result"], reply["characters"], told


def savage_cast(random):
    def other(name):
        state = random.choice([{}, {}, {}, {"hidden": True}, {"conditions": ["incapacitated"]}])
        return random.choice([ork, hero])(name, **state)

    sheets = [
        hero("a", skills={"fighting": "d4", "shooting": "d4"}),
        random.choice([ork, hero])("t"),
        *map(other, "bcdefg"),
    ]
    sheets[0]["weapons"] = [
        {"id": "sword", "damage": "Str+d8"},
        {"id": "gun", "damage": "2d6", "range": [1, 3, 12], "rof": 3},
    ]
    return {one["id"]: one for one in sheets}


@pytest.mark.parametrize("block", range(3))
def test_m6_a_savage_attack(block):
    outcomes = set()
    for seed in range(block * 100, block * 100 + 100):
        random = Random(seed)
        survey, shoots = Survey(random, sheets := savage_cast(random)), random.random() < 0.6
        start, end = survey.at["a"], survey.at["t"]
        attack = {"attacker": sheets["a"], "weapon": "gun" if shoots else "sword", "others": list(sheets.values())}
        attack["options"] = {"rof": random.choice([1, 3])} if shoots else {}
        on_map = outcome(attack | {"targets": [{"character": sheets["t"]}], "map": survey.as_map()}, seed)
        outcomes.add(on_map if isinstance(on_map, str) else "made")
        if not shoots and not survey.touch(start, end):
            assert on_map == "out_of_range"
        elif (line := survey.line(start, end)) is None:
            assert on_map == "no_line_of_fire"
        else:
            cover = max(survey.cover.get(one, 0) for one in line if one == end or not survey.touch(one, start))
            foes, allies, others = map(survey.next_to_target, "atx")
            target = {"character": sheets["t"], "distance": survey.distance(start, end), "cover": cover * shoots}
            target |= {"adjacent_foes": foes, "adjacent_allies": allies}
            bystanders = others if foes or survey.touch(start, end) else []
            assert on_map == outcome(attack | {"targets": [target], "bystanders": bystanders}, seed), seed
    assert outcomes == {"made", "out_of_range", "no_line_of_fire"}


def test_m11_a_blast_that_lands():
    for seed in range(60):
        random = Random(seed)
        survey = Survey(random, sheets := savage_cast(random))
        sheets["a"]["weapons"] = [{"id": "frag", "damage": "3d6", "range": [1, 3, 12], "template": "medium"}]
        attack = {
            "attacker": sheets["a"],
            "others": list(sheets.values()),
            "options": {"modifier": 9},
            "faces": {"wild": [2]},
        }
        for sheet in sheets.values():
            sheet.pop("hidden", None)
        start, middle = survey.at["a"], survey.at["t"]
        if survey.line(start, middle):
            depths = {
                one: hypot(x - middle[0], y - middle[1])
                for one, (x, y) in survey.at.items()
                if survey.line(middle, (x, y))
            }
            caught = sorted((one for one in depths if depths[one] <= 2), key=lambda one: (depths[one], one))
            targets = [{"character": sheets[one], "distance": survey.distance(start, middle)} for one in caught]
            aimed = {"at": {"x": middle[0], "y": middle[1]}, "map": survey.as_map()}
            assert outcome(attack | aimed, seed)[:2] == outcome(attack | {"targets": targets}, seed)[:2], seed


def test_m7_a_special_shot():
    for seed in range(60):
        sheets = {"a": wanderer("a", weapon=gun("range near")), "t": raider("t")}
        survey = Survey(Random(seed), sheets)
        attack = {"attacker": sheets["a"], "rules": {"band_squares": [1, 3, 5]}}
        on_map = outcome(attack | {"targets": [{"character": sheets["t"]}], "map": survey.as_map()}, seed)
        if survey.line(*survey.at.values()) is None:
            assert on_map == "no_line_of_fire"
        else:
            band = ["close", "near", "far", "extreme"][
                sum(survey.distance(*survey.at.values()) > end for end in (1, 3, 5))
            ]
            assert on_map == outcome(attack | {"targets": [{"character": sheets["t"], "band": band}]}, seed), seed
