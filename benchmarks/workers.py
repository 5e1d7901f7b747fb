"""What a second worker adds, to stateless attacks and to durable ones on each database."""

from collections.abc import Iterator
from functools import partial

from benchmarks import skirmish
from benchmarks.load import CONNECTIONS, Target, attack_healed_orks, loading, rates, summary
from benchmarks.run import Run, ratio
from tests.support.postgres import Cluster


def measure(run: Run) -> Iterator[str]:
    with Cluster() as cluster:
        yield from _on(run, "SQLite", ["sqlite:///tapete.db"] * 2)
        yield from _on(run, "PostgreSQL", [cluster.new_database() for _ in range(2)])


def _on(run: Run, database: str, urls: list[str]) -> Iterator[str]:
    one, two = (run.server(database_url=url) for url in urls)
    two.options = ("--workers", "2")
    with one, two, run.peers.run("load.cjs") as generator:
        contenders = {}
        for workers, server in enumerate((one, two), 1):
            tables = [skirmish.open_skirmish(server) for _ in range(CONNECTIONS)]
            stateless = Target(f"{server.url}/v1/resolve-attack", [skirmish.ATTACK])
            contenders[f"stateless, {workers}"] = loading(generator, run.seconds, stateless)
            contenders[f"durable, {workers}"] = partial(attack_healed_orks, generator, run.seconds, tables)
        loads = run.in_turns(contenders)
    for work in ("stateless", "durable"):
        alone, both = loads[f"{work}, 1"], loads[f"{work}, 2"]
        yield f"{database}, {work}, two workers: {summary(both)}; against one {ratio(rates(both), rates(alone))}"
