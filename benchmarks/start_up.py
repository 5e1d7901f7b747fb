"""How long a new process takes to be ready, and to give its first answers, beside a bare FastAPI app."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import httpx

from benchmarks.run import Run, milliseconds, ratio
from tests.support.cast import hero, ork

_BARE = Path(__file__).parent / "programs" / "bare.py"
_ATTACK = {"attacker": "hero", "weapon": "sword", "targets": [{"character": "ork"}]}


def _bare() -> dict[str, float]:
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, _BARE], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin
        assert process.stdout
        print(file=process.stdin, flush=True)
        roll = {"kind": "trait", "die": "d8", "wild_card": True, "modifier": 0}
        # A client is made once the address is known, as Tapete's is.
        httpx.post(json.loads(process.stdout.readline()), json=roll, trust_env=False).raise_for_status()
        ready = time.perf_counter() - began
        process.terminate()
    return {"ready": ready}


def _tapete(run: Run) -> dict[str, float]:
    times = [time.perf_counter()]
    with run.server() as server:
        times.append(time.perf_counter())
        server.open_table(hero(), ork()).post("/resolve-attack", _ATTACK).raise_for_status()
        times.append(time.perf_counter())
        server.http.get("/openapi.json").raise_for_status()
        times.append(time.perf_counter())
    return {"ready": times[1] - times[0], "played": times[2] - times[0], "document": times[3] - times[2]}


def measure(run: Run) -> Iterator[str]:
    results = run.in_turns({"bare": _bare, "tapete": lambda: _tapete(run)})
    bare = [one["ready"] for one in results["bare"]]
    ready, played, document = ([one[name] for one in results["tapete"]] for name in ("ready", "played", "document"))
    yield f"ready: {milliseconds(ready)}, against {milliseconds(bare)}: {ratio(ready, bare, most=3)}"
    yield f"ready, a table opened and its first attack: {milliseconds(played)}: {ratio(played, bare)}"
    yield f"the first /openapi.json: {milliseconds(document)}"
