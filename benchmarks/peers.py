"""Installs the peers and the load generator outside the project, and runs the programs that use them."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

NODE_PACKAGES = (
    "@dice-roller/rpg-dice-roller@5.5.1",
    "autocannon@9.0.0",
    "boardgame.io@0.50.2",
    "socket.io@4.8.4",
    "ws@8.23.4",
)
PYTHON_PACKAGES = ("d20==1.1.2",)
_PROGRAMS = Path(__file__).parent / "programs"
_UV = Path(__file__).parent.parent / "scripts/uv"


class Program:
    """A process that answers each line of JSON with one of its own."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self.pid = process.pid

    def ask(self, **question: Any) -> Any:
        print(json.dumps(question), file=self._process.stdin, flush=True)
        if not self._process.stdout or not (answer := self._process.stdout.readline()):
            sys.exit(f"{self._process.args!s} failed.")
        return json.loads(answer)


class Peers(NamedTuple):
    folder: Path

    @classmethod
    def installed(cls, folder: Path) -> Self:
        wanted, record = " ".join((*NODE_PACKAGES, *PYTHON_PACKAGES)), folder / "installed"
        if not record.is_file() or record.read_text() != wanted:
            npm = shutil.which("npm") or sys.exit("The benchmarks need Node.js and npm.")
            folder.mkdir(parents=True, exist_ok=True)
            quietly = ["--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
            subprocess.run([npm, "install", "--prefix", folder, *quietly, *NODE_PACKAGES], check=True)
            into = ["--python", sys.executable, "--target", folder / "python"]
            subprocess.run([os.environ.get("UV", _UV), "pip", "install", "-q", *into, *PYTHON_PACKAGES], check=True)
            record.write_text(wanted)
        return cls(folder)

    @contextmanager
    def run(self, name: str) -> Iterator[Program]:
        """One of `programs/`."""
        command = ["node" if name.endswith(".cjs") else sys.executable, str(_PROGRAMS / name)]
        paths = {"NODE_PATH": str(self.folder / "node_modules"), "PYTHONPATH": str(self.folder / "python")}
        environment = os.environ | paths | {"NODE_ENV": "production"}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
            try:
                yield Program(process)
            finally:
                process.kill()
