"""The `tapete` command: its arguments, and its start."""

import argparse
import gc
from importlib.metadata import version
from pathlib import Path

_MOST_WORKERS = 64


def _workers(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_WORKERS:
        raise argparse.ArgumentTypeError(f"give a number from 1 to {_MOST_WORKERS}")
    return int(text)


def parser() -> argparse.ArgumentParser:
    tapete = argparse.ArgumentParser(
        prog="tapete",
        description="A rules referee for tabletop role-playing games.",
        epilog="Settings are TAPETE_* variables. Every command uses the database in TAPETE_DATABASE_URL.",
    )
    tapete.add_argument("--version", action="version", version=version("tapete"))
    commands = tapete.add_subparsers(dest="command", required=True)

    serving = commands.add_parser("serve", help="run the server")
    serving.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    serving.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
    serving.add_argument("--workers", type=_workers, default=1, help="processes that share the port (default: 1)")

    commands.add_parser("tables", help="list the stored tables")

    reissuing = commands.add_parser("reissue-token", help="replace a lost token, and print the new one")
    reissuing.add_argument("table", help="the table's id")
    reissuing.add_argument("--seat", help="the seat's id (default: the first GM's)")

    copying = commands.add_parser("backup", help="copy a SQLite database, even while it is being served")
    copying.add_argument("file", type=Path, help="a file that does not exist yet")
    return tapete


def main() -> None:
    arguments = parser().parse_args()
    # Importing makes many objects and frees none, so the collector would walk them again and again, and at exit.
    gc.disable()
    from tapete_service.subcommands import run

    gc.freeze()
    gc.enable()
    run(arguments)
