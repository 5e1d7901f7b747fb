"""Durable attacks on PostgreSQL, with one replica and with two, beside SQLite."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle

from benchmarks import skirmish
from benchmarks.load import CONNECTIONS, Load, attack_healed_orks, rates, summary
from benchmarks.run import Run, ratio
from tests.support.postgres import Cluster
from tests.support.server import SeatClient, Server
from tests.support.stores import on


def measure(run: Run) -> Iterator[str]:
    with (
        Cluster() as cluster,
        run.server() as alone,
        run.server(database_url=(url := cluster.new_database())) as first,
        run.server(database_url=url) as second,
        run.peers.run("load.cjs") as generator,
    ):

        def attack(tables: Sequence[SeatClient], *servers: Server) -> Load:
            seats = [on(server, gm) for server, gm in zip(cycle(servers), tables)]
            return attack_healed_orks(generator, run.seconds, seats)

        on_file, shared = ([skirmish.open_skirmish(one) for _ in range(CONNECTIONS)] for one in (alone, first))
        loads = run.in_turns(
            {
                "SQLite": partial(attack, on_file, alone),
                "PostgreSQL, one replica": partial(attack, shared, first),
                "PostgreSQL, two replicas": partial(attack, shared, first, second),
            }
        )
    yield f"SQLite: {summary(sqlite := loads.pop('SQLite'))}"
    for name, own in loads.items():
        goal = 0.7 if name == "PostgreSQL, one replica" else None
        yield f"{name}: {summary(own)}; against SQLite {ratio(rates(own), rates(sqlite), least=goal)}"
