"""The odds of a casting, by hand and against play."""

import random
from collections import Counter

import pytest

from tapete_engine import Refusal, cast
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.questions import odds_at_table, stateless_odds
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.stateless.requests import StatelessCast
from tests.support.casters import Circle, ork, psyker


def request(power, target=None, **fields):
    caster = psyker(powers=[power], skills={"psionics": "d8"})
    return {"caster": caster, "power": power, "targets": [{"character": target or ork()}], **fields}


def odds(body):
    return stateless_odds(StatelessCast.model_validate(body), Budget())


def test_the_roll_and_its_cost():
    found = odds(request("Fly"))
    assert found.spent == pytest.approx({1: 3 / 16, 3: 13 / 16})
    assert (found.outcomes["critical_failure"], found.targets["ork"].works) == pytest.approx((1 / 48, 13 / 16))
    shorted = odds(request("Fly", short=1)).outcomes
    assert (shorted["failure"], shorted["critical_failure"]) == pytest.approx((0, 1 / 3))


@pytest.mark.parametrize("power", ["Bolt", "Stun", "Mind Reading"])
def test_they_agree_with_play(power):
    body = request(power, ork(edges=["Arcane Resistance"]), rules={"all_edges": True})
    luck, seen, tries = random.Random(1), Counter(), 600
    for _ in range(tries):
        for shot in cast(body, lambda sides: luck.randint(1, sides))["result"]["shots"]:
            seen.update(works=shot["outcome"] != "miss", raised=shot["outcome"] == "raise", wounded=shot["wounds"] > 0)
    found = odds(body).targets["ork"]
    expected = (found.works, found.with_a_raise, found.harm.incapacitated if found.harm else 0)
    assert [seen[name] / tries for name in ("works", "raised", "wounded")] == pytest.approx(expected, abs=0.06)


def test_secret_numbers_are_the_gms():
    table = Circle(psyker(), ork(secret_stats=True)).seat("ana", "ilsa")
    command = Cast(caster="ilsa", power="Stun", targets=[{"character": "ork"}])
    assert odds_at_table(table.state, table.seats["gm"], command, Budget()).targets["ork"].works > 0
    with pytest.raises(Refusal, match="only the GM"):
        odds_at_table(table.state, table.seats["ana"], command, Budget())
