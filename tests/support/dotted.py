"""A table as the first release could store it, with ids that are only dots."""

import json

from tapete_service.store.exports import _checksum
from tests.support.server import SeatClient, ok


def dotted_table(server, *, character="..", vehicle=".", encounter=".."):
    """Returns the GM's seat. The character is called Dots, and is in the encounter with `bob`."""
    gm = server.open_table({"id": "CHARACTER", "name": "Dots", "wild_card": True}, {"id": "bob"})
    ok(gm.post("/vehicles", {"id": "VEHICLE", "toughness": 8}), 201)
    ok(gm.post("/encounters", {"id": "ENCOUNTER", "combatants": ["CHARACTER", "bob"], "next_cards": ["AS", "2C"]}), 201)
    text = gm.get("/export").text
    export = json.loads(
        text.replace("CHARACTER", character).replace("VEHICLE", vehicle).replace("ENCOUNTER", encounter)
    )
    restored = ok(server.http.post("/v1/restore", json=export | {"sha256": _checksum(export["events"])}), 201)
    return SeatClient(server, restored["id"], "gm", restored["token"])
