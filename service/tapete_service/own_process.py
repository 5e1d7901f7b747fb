"""Calls a function in a process that lasts for that call.

Parsing a large file is one step that no thread can interrupt, and it leaves the collector millions of objects to walk.
Here it holds up nobody, gets only the processor time that the server leaves, and gives its memory back at the end.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import IO, TypeVar, cast

from tapete_engine.base.refusal import Refusal

_Result = TypeVar("_Result")
_NICENESS = 10


def in_own_process(work: Callable[[], _Result]) -> _Result:
    """`work`, its result and its refusal are pickled. Both ends of the pipes are this program."""
    command, environment = [sys.executable, "-P", "-m", __name__], {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | environment
    ) as child:
        with cast(IO[bytes], child.stdin) as pipe:
            pickle.dump(work, pipe)
        result, refusal = pickle.load(cast(IO[bytes], child.stdout))
    if refusal:
        raise Refusal(*refusal)
    return cast(_Result, result)


def _serve_one_call() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    work = pickle.load(sys.stdin.buffer)
    outcome: tuple[object, object]
    try:
        outcome = work(), None
    except Refusal as refusal:
        outcome = None, (refusal.code, refusal.detail)
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve_one_call()
