"""The page prices a casting by itself, so its sums are compared with the engine's."""

import json
import subprocess
from random import Random

from tapete_engine import Refusal
from tapete_engine.model.savage.powers import POWERS
from tapete_engine.savage.powers.pricing import checked_modifiers
from tests.support.casters import Circle, ork, psyker
from tests.web.test_files import WEB

ON_THE_PAGE = """
import { readFileSync } from "node:fs";
const { compatible, costOf } = await import(process.argv[1]);
const { pieces, castings } = JSON.parse(readFileSync(0, "utf8"));
const answers = castings.map(([power, request]) => [
  costOf(power, request, (id) => pieces[id]),
  compatible(power, request.power_modifiers),
]);
console.log(JSON.stringify(answers));
"""


def on_the_page(table, castings):
    pieces = {name: table[name].model_dump(mode="json") for name in table.state.characters}
    ran = subprocess.run(
        ["node", "--input-type=module", "--eval", ON_THE_PAGE, (WEB / "core/power-modifiers.js").as_uri()],
        input=json.dumps({"pieces": pieces, "castings": castings}),
        capture_output=True,
        text=True,
        check=True,
    )
    return json.loads(ran.stdout)


def circle():
    ilsa = psyker("Wizard", advances=16, power_points=100, max_power_points=100)
    return Circle(ilsa, ork(wounds=1, wild_card=True), ork("ox", size=2, edges=["Brawny"]), rules={"all_edges": True})


def castables(table):
    return [one.model_dump(mode="json") for one in table["ilsa"].derived.arcana.powers]


def a_request(random, power):
    words = {"trait": ["vigor"], "edge": ["Dodge"], "harm": ["fire"]}.get(power["asks"], list(power["choices"]))
    targets = ["ox"] if power["cost_per_extra_target"] is None else ["ox", "ork"]
    sizes = [] if power["cost_per_extra_target"] == 0 else list(map(int, power.get("sizes", ())))
    return {
        "targets": [] if power["range"] == "self" else [{"character": one} for one in targets],
        "power_modifiers": random.sample(sorted(power["power_modifiers"]), random.choice([0, 1, 2])),
        "choice": random.choice(words or [None]),
        "size": random.choice(sizes or [None]),
        "short": random.choice([0, 1]),
        "trapping": random.choice([None, "cold"]),
    }


def test_the_page_and_the_engine_ask_the_same_price():
    table, random, castings, prices = circle(), Random(1), [], []
    before = table.state
    for power in castables(table) * 3:
        request = a_request(random, power)
        try:
            table.cast(power["send"], **request)
        except Refusal:
            continue
        castings.append((power, request))
        prices.append((power["send"], table.told("power_declared")[0].cost))
        table.state = before
    answers = on_the_page(table, castings)
    assert [(power["send"], cost) for (power, _), (cost, _) in zip(castings, answers, strict=True)] == prices
    assert len(dict(prices)) > len(POWERS) * 0.8


def is_accepted(power, modifiers):
    try:
        checked_modifiers(POWERS[power["power"]], modifiers)
    except Refusal:
        return False
    return True


def test_the_page_lets_two_modifiers_stand_together_just_if_the_engine_does():
    table = circle()
    pairs = [
        (power, {"power_modifiers": [one, other]})
        for power in castables(table)
        for one in power["power_modifiers"]
        for other in power["power_modifiers"]
        if one < other
    ]
    for (power, request), (_, kept) in zip(pairs, on_the_page(table, pairs), strict=True):
        chosen = request["power_modifiers"]
        assert (kept == chosen) == is_accepted(power, chosen), (power["power"], chosen)
