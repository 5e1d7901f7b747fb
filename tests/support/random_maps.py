"""Random maps, and what is done on one."""

from itertools import product

SIDE = 10


def a_square(random):
    return {"x": random.randrange(SIDE), "y": random.randrange(SIDE)}


def a_map(random, pieces):
    """Small enough that everybody soon meets."""
    squares = [{"x": x, "y": y} for x, y in random.sample(list(product(range(SIDE), repeat=2)), len(pieces) + 18)]
    kinds = [{"kind": "wall"}, {"kind": "rough"}, {"kind": "cover", "cover": 2}]
    return {
        "width": SIDE,
        "height": SIDE,
        "diagonals": random.choice(["one", "alternating", "exact"]),
        "pieces": dict(zip(pieces, squares, strict=False)),
        "terrain": [random.choice(kinds) | square for square in squares[len(pieces) :]],
    }


def an_aim(random, foe):
    """The fields of an attack that say whom or where."""
    closing_in = {"options": {"approach": True}}
    return random.choice([{"at": a_square(random)}, closing_in, closing_in | {"targets": [{"character": foe}]}, {}])


def a_mob_order(random, foes):
    listed = {"targets": [{"character": one} for one in foes]} if random.random() < 0.3 else {}
    return {"options": {"approach": random.random() < 0.8}, "end_turn": random.random() < 0.6, **listed}
