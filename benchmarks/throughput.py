"""Requests a second, from one worker, against bare FastAPI and boardgame.io."""

from collections.abc import Iterator
from functools import partial

from benchmarks import skirmish
from benchmarks.load import CONNECTIONS, Load, Target, at_table, attack_healed_orks, loading, rates, summary
from benchmarks.run import Run, ratio
from tests.support.server import ok

_BARE, _BOARDGAME = "bare FastAPI", "boardgame.io moves"
# The peer and the goal of each row.
_AGAINST: dict[str, tuple[str, float | None]] = {
    "stateless trait roll": (_BARE, 0.7),
    "stateless trait roll, with the request log": ("stateless trait roll", 0.9),
    "stateless attack": (_BARE, None),
    "stateless attack, with ten Edges a side": (_BARE, 0.3),
    "durable roll": (_BARE, 0.35),
    "durable roll, with idempotency keys": (_BARE, None),
    "durable attacks": (_BOARDGAME, None),
    "durable attacks, minimal reply": (_BOARDGAME, 0.5),
}


def measure(run: Run) -> Iterator[str]:
    with (
        run.server() as server,
        run.server(log_level="info") as logging_server,
        run.peers.run("load.cjs") as generator,
        run.peers.run("bare.py") as bare,
        run.peers.run("boardgame_server.cjs") as boardgame,
        run.peers.run("boardgame_players.cjs") as players,
    ):
        rolling, *tables = (skirmish.open_skirmish(server) for _ in range(1 + CONNECTIONS))
        rolls = [skirmish.TRAIT_ROLL]
        # What the table stores of each sheet, defaults included.
        sheets = {key: sheet | {"derived": None} for key, sheet in ok(rolling.get())["characters"].items()}
        matches = {"url": boardgame.ask(characters=sheets), "matches": CONNECTIONS, "seconds": run.seconds}

        attack = partial(attack_healed_orks, generator, run.seconds, tables)
        single = {
            _BARE: Target(bare.ask(), rolls),
            "stateless trait roll": Target(f"{server.url}/v1/roll", rolls),
            "stateless trait roll, with the request log": Target(f"{logging_server.url}/v1/roll", rolls),
            "stateless attack": Target(f"{server.url}/v1/resolve-attack", [skirmish.ATTACK]),
            "stateless attack, with ten Edges a side": Target(
                f"{server.url}/v1/resolve-attack", [skirmish.ATTACK_WITH_EDGES]
            ),
            "durable roll": at_table(rolling, "/roll", rolls),
            "durable roll, with idempotency keys": at_table(rolling, "/roll", rolls, keyed=True),
        }
        loads = run.in_turns(
            {name: loading(generator, run.seconds, target) for name, target in single.items()}
            | {"durable attacks": attack, "durable attacks, minimal reply": partial(attack, minimal=True)}
            | {_BOARDGAME: lambda: Load(**players.ask(**matches))}
        )
    for name, own in loads.items():
        peer, goal = _AGAINST.get(name, (None, None))
        against = f"; against {peer} {ratio(rates(own), rates(loads[peer]), least=goal)}" if peer else ""
        yield f"{name}: {summary(own)}{against}"
