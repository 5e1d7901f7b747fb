"""At a release, `python -m tests.release.keep_format NAME` keeps what a user would have stored, on both databases."""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.release.kept_tables import PREPARE
from tests.support.postgres import Cluster, postgres_program
from tests.support.receivers import LOOPBACK, Listener
from tests.support.server import Server, ok


def played(server, prepare):
    """The GM's seat at a paused table, and all that its seats were given."""
    gm, player, route, attack = prepare(server)
    reply = ok(gm.post(route, attack, key="the-attack"))
    assert reply["status"] == "awaiting", reply
    seats = {
        role: {"token": seat.token, "view": ok(seat.get()), "events": seat.events()}
        for role, seat in (("gm", gm), ("player", player))
    }
    return gm, {"table": gm.table, "route": route, "attack": attack, "reply": reply, "seats": seats}


def kept_beside_the_log(gm):
    """A webhook, and a link to the map that only this database's key opens."""
    with Listener() as listener:
        webhook = ok(gm.post("/webhooks", {"url": listener.url, "on": "everything"}), 201)
        ok(gm.request("PATCH", f"/webhooks/{webhook['id']}", {"paused": True}))
    link = ok(gm.post("/map-links"), 201)["svg"].removeprefix(gm.server.url)
    return {"webhooks": ok(gm.get("/webhooks")), "map_link": link}


def keep_tables(server, folder, tables):
    """Returns the GM's seats, by name."""
    folder.mkdir()
    seats = {}
    for name, prepare in tables.items():
        seats[name], seen = played(server, prepare)
        if name == "battle":
            seen |= kept_beside_the_log(seats[name])
        (folder / f"{name}.seen.json").write_text(json.dumps(seen) + "\n", encoding="utf-8")
    return seats


def keep_sqlite(server, folder, tables=PREPARE):
    with server:
        for name, gm in keep_tables(server, folder, tables).items():
            (folder / f"{name}.export.json").write_bytes(gm.get("/export").content)
        subprocess.run([*server.program, "backup", folder / "tapete.db"], cwd=server.folder, check=True)


def keep_postgresql(server, folder, tables=PREPARE):
    with Cluster() as cluster:
        url = server.settings["database_url"] = cluster.new_database()
        with server:
            keep_tables(server, folder, tables)
        dump = subprocess.check_output([postgres_program("pg_dump"), "--no-owner", url])
    # An older psql does not know these two commands.
    (folder / "tapete.sql").write_bytes(re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="of the stored format and the SQL schema, as in format-1-schema-3")
    kept = Path(__file__).with_name(parser.parse_args().name)
    if kept.exists():
        parser.error(f"{kept.name} is released, so it never changes.")
    with tempfile.TemporaryDirectory() as name:
        made = (folder := Path(name)) / "made"
        keep_sqlite(Server(folder, **LOOPBACK), made)
        keep_postgresql(Server(folder, **LOOPBACK), made / "postgresql")
        shutil.copytree(made, kept)


if __name__ == "__main__":
    main()
