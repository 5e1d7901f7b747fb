"""A pytest plug-in that writes down the commands of a checkout's rule tests, as requests, in the file $HARVEST.

Random games seldom reach a rule's corners, and those tests were written to.
"""

import json
import os
from pathlib import Path

import pytest

ROUTES = {
    "edit_table": "PATCH ",
    "add_vehicle": "POST /vehicles",
    "edit_character": "PATCH /characters/{character}",
    "edit_vehicle": "PATCH /vehicles/{vehicle}",
    "remove_character": "DELETE /characters/{character}",
    "remove_vehicle": "DELETE /vehicles/{vehicle}",
    "start_encounter": "POST /encounters",
    "join_encounter": "POST /encounters/{encounter}/combatants",
    "leave_encounter": "DELETE /encounters/{encounter}/combatants/{character}",
    "end_encounter": "DELETE /encounters/{encounter}",
    "set_map": "PUT /encounters/{encounter}/map",
    "edit_map": "PATCH /encounters/{encounter}/map",
    "remove_map": "DELETE /encounters/{encounter}/map",
    "set_plan": "PUT /characters/{character}/plan",
    "clear_plan": "DELETE /characters/{character}/plan",
    **{
        tag: f"POST /{tag.replace('_', '-')}"
        for tag in ("resolve_attack", "mob_attack", "apply_damage", "chase_maneuver")
    },
    **{tag: f"POST /{tag}" for tag in ("cast", "undo", "amend")},
    **{f"roll_{kind}": "POST /roll" for kind in ("notation", "trait", "opposed", "special", "dice_table")},
}
BODY_FIELDS = {
    "add_vehicle": "vehicle",
    "set_map": "map",
    **dict.fromkeys(("edit_character", "edit_vehicle", "edit_map"), "changes"),
}
_games = {}


def _requests(state, command):
    """Each is a method, a path and a body. A decision goes by its place among those open, since ids will differ."""
    body = command.model_dump(mode="json", exclude_unset=True)
    if command.tag == "add_character":
        return [("POST", "/characters", sheet) for sheet in body["sheets"]]
    if command.tag == "answer_decision" and command.decision in state.decisions:
        return [("ANSWER", list(state.decisions).index(body.pop("decision")), body)]
    if command.tag in ("open_table", "add_seat"):
        return [(command.tag, None, body)]
    if "action" in body:
        return [("POST", "/rulings" if command.gm_only else "/actions", body)]
    if command.tag not in ROUTES:
        return []
    method, route = ROUTES[command.tag].split(" ")
    rest = {name: value for name, value in body.items() if f"{{{name}}}" not in route}
    if command.tag in BODY_FIELDS:
        rest = rest[BODY_FIELDS[command.tag]]
    return [(method, route.format(**body), None if method == "DELETE" else rest)]


@pytest.fixture(autouse=True)
def _write_commands_down(request, monkeypatch):
    from tests.support.table import Table

    send = Table.send

    def noted(table, command, by="gm"):
        if command.tag == "open_table":
            table.harvested = []
        table.harvested += ((by, *one) for one in _requests(table.state, command))
        sent = send(table, command, by)
        # Only now, since a test may expect the table to be refused.
        if command.tag == "open_table":
            _games[f"{request.node.originalname}-{len(_games)}"] = table.harvested
        return sent

    monkeypatch.setattr(Table, "send", noted)


def pytest_sessionfinish():
    Path(os.environ["HARVEST"]).write_text(json.dumps(_games), encoding="utf-8")
