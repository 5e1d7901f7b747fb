"""A caster, somebody to cast at, and the shorthand for casting."""

from tapete_engine.model.savage.powers import POWERS
from tapete_engine.referee.commands.casting import Cast
from tests.support.table import Table

FAILS, WORKS, RAISES, FUMBLES = ({"trait": [face], "wild": [min(face, 2)]} for face in (2, 5, 9, 1))
HEROIC = 12


def psyker(*edges, **fields):
    """She knows every power, at Smarts d8 and Psionics d12, and has no Bennies to be asked about."""
    return {
        "id": "ilsa",
        "wild_card": True,
        "bennies": 0,
        "attributes": {"smarts": "d8"},
        "skills": {"psionics": "d12"},
        "edges": ["Arcane Background (Psionics)", *edges],
        "powers": list(POWERS),
        "power_points": 10,
        "orders": {"use_gm_bennies": False},
        **fields,
    }


def ork(name="ork", **fields):
    return {
        "id": name,
        "attributes": {"agility": "d6", "spirit": "d12", "strength": "d8", "vigor": "d8"},
        "skills": {"fighting": "d6", "shooting": "d8"},
        "weapons": [{"id": "axe", "damage": "Str+d6"}, {"id": "gun", "damage": "2d6", "range": [10, 20, 40]}],
        **fields,
    }


def hero(name="hero", **fields):
    return ork(name, wild_card=True, bennies=0, orders={"use_gm_bennies": False}) | fields


class Circle(Table):
    def cast(self, power, *targets, roll=WORKS, caster="ilsa", by="gm", faces=None, **fields):
        listed = [{"character": target} if isinstance(target, str) else target for target in targets]
        request = {"caster": caster, "power": power, "targets": listed, "faces": roll | (faces or {}), **fields}
        return self.send(Cast.model_validate(request), by)

    def points(self, caster="ilsa"):
        return self[caster].power_points

    def running(self, caster="ilsa"):
        return [one.power for one in self[caster].running_powers]

    def end_turns(self, count=1):
        for _ in range(count):
            self.act(self.acting[0], "end_turn")
        return self

    def until_turn_of(self, character):
        while character not in self.acting:
            self.end_turns()
        return self


def on_map(*sheets, places, terrain=(), **opening):
    """The first of the sheets acts first, and is the only one on its side unless `places` gives one."""
    table = Circle(*sheets, **opening)
    pieces = {
        name: {"x": x, "y": y, "side": side[0] if side else "us" if name == sheets[0]["id"] else "them"}
        for name, (x, y, *side) in places.items()
    }
    cards = dict(zip(places, ("AS", "KS", "QS", "JS", "10S", "9S"), strict=False))
    return table.fight(cards, map={"width": 20, "height": 12, "pieces": pieces, "terrain": terrain})


def a_casting(random, caster, everyone, *, on_a_map=False, known=POWERS):
    """Any power, mostly in a way that fits it."""
    power = random.choice([one for one in map(POWERS.get, known) if not one.story or random.random() < 0.3])
    modifiers = random.sample(sorted(power.all_modifiers), random.choice([0, 0, 1, 2]))
    asked = (
        {"trait": ["vigor", "fighting"], "edge": ["Dodge"], "harm": ["fire"]}.get(power.asks)
        or [*power.choices]
        or [None]
    )
    request = {"caster": caster, "power": power.name, "power_modifiers": modifiers, "choice": random.choice(asked)}
    request["short"] = random.choice([0, 0, 0, 1])
    if on_a_map and (power.modified(modifiers).template or power.routine == "summon"):
        return request | {"at": {"x": random.randrange(8), "y": random.randrange(6)}}
    count = (
        0 if power.range == "self" or power.routine == "summon" else 1 if power.more is None else random.choice([1, 2])
    )
    return request | {"targets": [{"character": one} for one in random.sample(everyone, count)]}
