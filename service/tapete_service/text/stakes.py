"""What hangs on a decision, in words."""

from collections import defaultdict

from tapete_engine.odds.prospects import Prospect, Stakes, Toll
from tapete_engine.odds.replies import MOST_WOUNDS
from tapete_service.text.style import Safe
from tapete_service.text.words import Words

_PLAINER = {"raise": "success", "critical_failure": "failure"}
_SHARED_WORDS = {"vehicle_soak": "soak", "blast": "attack"}


def explanation(w: Words, stakes: Stakes) -> Safe:
    """What is needed, and what there is to spend."""
    key = f"needed.{_SHARED_WORDS.get(stakes.roll or '', stakes.roll)}"
    return w.sentences(
        None if stakes.needed is None else w.say(key if w.has(key) else "needed.any", total=w.number(stakes.needed)),
        w.say("needed.contest") if stakes.roll in ("contest.actor", "crowd_test") else None,
        None if stakes.bennies is None else w.count("bennies_left", stakes.bennies),
    )


def consequences(w: Words, stakes: Stakes) -> dict[str, dict[str, float]]:
    """By option, what may follow and its chance. Results that come to the same are added up."""
    found: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for option, prospects in stakes.prospects.items():
        for prospect in prospects:
            found[option][_prospect(w, stakes.roll or "", prospect)] += prospect.chance
    for option, toll in stakes.tolls.items():
        if words := _toll(w, toll):
            found[option][words] = 1.0
    return found


def _prospect(w: Words, roll: str, it: Prospect) -> Safe:
    own = (f"follows.{name}" for name in (roll, _SHARED_WORDS.get(roll)) if name)
    keys = [f"{table}.{result}" for table in own for result in (it.result, _PLAINER.get(it.result))]
    key = next(filter(w.has, (*keys, f"follows.any.{it.result}")), f"outcome.{it.result}")
    open_ended = roll == "damage" and it.wounds == MOST_WOUNDS
    return w.say(key, wounds=w.say("toll.many_wounds", n=it.wounds) if open_ended else w.count("wounds", it.wounds))


def _toll(w: Words, it: Toll) -> Safe:
    harms = w.join(
        (w.say("toll.damage", n=it.damage) if it.damage else None, it.condition and w.term("condition", it.condition))
    )
    return w.join(
        (
            w.say("toll.on_ally", harms=harms) if harms and it.on_ally else harms,
            w.say("toll.ammo", n=it.ammo) if it.ammo else None,
            w.say("toll.drops_weapon") if it.drops_weapon else None,
        )
    )
