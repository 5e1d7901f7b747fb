"""Maps for tests, drawn as text."""

from tapete_engine.referee.commands.maps import EditMap
from tapete_engine.referee.commands.mob import MobAttack
from tapete_engine.referee.commands.verbs import ResolveAttack
from tests.support.cast import boss, hero, ork
from tests.support.table import Table, sources
from tests.support.wasteland import gun, raider, wanderer

TERRAIN = {"#": {"kind": "wall"}, "~": {"kind": "rough"}} | {str(n): {"kind": "cover", "cover": n} for n in (2, 4, 6)}


def drawn(picture, diagonals="one", **pieces):
    """`#` is a wall, `~` rough ground and a digit cover. Any letter is the piece that `pieces` gives for it."""
    rows = picture.split()
    marks = [(mark, {"x": x, "y": y}) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    return {
        "width": len(rows[0]),
        "height": len(rows),
        "diagonals": diagonals,
        "terrain": [TERRAIN[mark] | square for mark, square in marks if mark in TERRAIN],
        "pieces": {pieces[mark]: square for mark, square in marks if mark.isalpha()},
    }


def square(x, y):
    return {"x": x, "y": y}


class MapTable(Table):
    def on(self, battle_map, first=None, **fields):
        """Starts a fight of all who are on the map. The turn is `first`'s, by default the first sheet's."""
        everyone = [one for one in self.state.characters if one in battle_map["pieces"]]
        everyone = sorted(everyone, key=lambda one: not one.startswith(first or ""))
        if self.state.system == "special":
            order = [{"characters": [one], "initiative_modifier": -10 * n} for n, one in enumerate(everyone)]
            return self.fight({}, combatants=order, map=battle_map, **fields)
        cards = {one: "AS" if one == everyone[0] else None for one in everyone}
        return self.fight(cards, next_cards=["AS"], map=battle_map, **fields)

    def where(self, piece):
        return self.encounter.map.pieces[piece].point

    def put(self, **changes):
        return self.send(EditMap(encounter="fight", changes=changes))

    def move(self, character, x, y, by="gm", **fields):
        return self.act(character, "move", by, to=square(x, y), **fields)

    def strike(self, attacker, by="gm", **fields):
        """An attack that need not list targets."""
        return self.send(ResolveAttack.model_validate({"attacker": attacker, **fields}), by)

    def mob(self, by="gm", **fields):
        return self.send(MobAttack.model_validate(fields), by)

    @property
    def attacks(self):
        """Who attacked whom in the last command."""
        return [(event.attacker, *event.targets) for event in self.told("attack_declared")]


NAMES = {"H": "hero", "F": "friend", "O": "ork-1", "P": "ork-2", "Q": "ork-3", "B": "boss", "T": "truck"}


def table(picture, rules=None, sheets=(), first=None, vehicles=(), diagonals="one"):
    battle_map = drawn(picture, diagonals, **NAMES)
    usual = (hero(), hero("friend"), ork("ork-1"), ork("ork-2"), ork("ork-3"), boss())
    everyone = {one["id"]: one for one in (*usual, *sheets)}
    return MapTable(*everyone.values(), vehicles=vehicles, rules=rules or {}).seat("ana", "hero").on(battle_map, first)


def shot(it):
    return sources(it.told("trait_rolled")[0])


def wasteland(picture, *tags, **rules):
    sheets = wanderer(weapon=gun(*tags)), raider(), raider("brute"), raider("lurker", hidden=True)
    return MapTable(*sheets, rules=rules).on(drawn(picture, E="eva", R="raider", B="brute", L="lurker"))
