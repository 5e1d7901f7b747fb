"""Turns pydantic's schemas into those of the documents: only what is sent, under names that suit generated clients."""

from collections.abc import Callable
from typing import Any, get_args

from pydantic.alias_generators import to_pascal

from tapete_engine.referee.catalogue import Ruling
from tapete_engine.referee.events import EVENT_TYPES

_PREFIX = "#/components/schemas/"
REF_TEMPLATE = _PREFIX + "{model}"

Schemas = dict[str, Any]

# Bodies whose classes are named for their part in the code, and names too bare to stand alone in a client.
_NAMES = {
    **{kind.__name__: f"{kind.__name__}Event" for kind in EVENT_TYPES.values()},
    **{name: f"{name}Frame" for name in ("State", "Patch", "Words", "Synced")},
    "Answer": "AnswerDecision",
    "CaughtUp": "CaughtUpFrame",
    "DeclaredModifier": "ModifierInput",
    "Export": "TableExport",
    "Group": "ChaseGroup",
    "GroupView": "ChaseGroupView",
    "Heartbeat": "HeartbeatFrame",
    "Hello": "HelloFrame",
    "Hit": "SpecialShot",
    "Item": "SpecialItem",
    "Option": "DecisionOption",
    "PlanFields": "SetPlan",
    "Post": "TextPost",
    "Reinforcements": "JoinEncounter",
    "SeatChanges": "EditSeat",
    "Shot": "SavageShot",
    "StatelessGroup": "StatelessChaseGroup",
    "TableRow": "DiceTableRow",
    "Target": "AttackTarget",
    "StatelessTarget": "StatelessAttackTarget",
    "Roller": "OpposedSide",
    "StatelessRoller": "StatelessOpposedSide",
    "StatelessAttack": "StatelessResolveAttack",
    "StatelessDamage": "StatelessApplyDamage",
    "StatelessManeuver": "StatelessChaseManeuver",
    "StatelessNotationRoll": "StatelessRollNotation",
    "StatelessOpposedRoll": "StatelessRollOpposed",
    "StatelessSpecialRoll": "StatelessRollSpecial",
    "StatelessTraitRoll": "StatelessRollTrait",
}
# A union's tag has one value in each member, so it is described here and not on each.
_TAGS = {
    "type": "Tells this event or frame from the others.",
    "action": "Picks this among the requests that the route takes.",
    "kind": "Tells this roll or result from the other kinds.",
    "system": "The game that it belongs to.",
}
_RULINGS = {kind.__name__ for kind in get_args(get_args(Ruling)[0])}


def rewritten(node: Any, change: Callable[[Schemas], Schemas]) -> Any:
    """With `change` applied to every object, from the inside out. Examples and defaults are left alone."""
    if isinstance(node, list):
        return [rewritten(item, change) for item in node]
    if not isinstance(node, dict):
        return node
    return change({key: _inner(key, value, change) for key, value in node.items()})


def _inner(key: str, value: Any, change: Callable[[Schemas], Schemas]) -> Any:
    if key == "properties":
        return {name: rewritten(field, change) for name, field in value.items()}
    return value if key in ("default", "x-default", "examples", "const", "enum") else rewritten(value, change)


def _reached_from(roots: Any, schemas: Schemas) -> set[str]:
    found: set[str] = set()

    def follow(node: Schemas) -> Schemas:
        if (name := node.get("$ref", "").removeprefix(_PREFIX)) and name not in found:
            found.add(name)
            rewritten(schemas[name], follow)
        return node

    rewritten(roots, follow)
    return found


class Components:
    """The schemas that requests and replies refer to. One that serves both is listed twice, once as `…Input`."""

    def __init__(self, schemas: Schemas, requests: Any, replies: Any) -> None:
        self._given = schemas
        self._of_replies = {one: self._name(one) for one in _reached_from(replies, schemas)}
        self._of_requests = {one: self._name(one) for one in _reached_from(requests, schemas)}
        for one, name in self._of_requests.items():
            if name in self._of_replies.values():
                self._of_requests[one] = f"{name}Input"

    def _name(self, given: str) -> str:
        name = given.partition("-")[0]
        if action := self._given[given].get("properties", {}).get("action", {}).get("const"):
            return to_pascal(action).removesuffix("Action") + ("Ruling" if name in _RULINGS else "Action")
        return _NAMES.get(name, name)

    def in_request(self, node: Any) -> Any:
        return rewritten(node, lambda one: _tidied(one, self._of_requests))

    def in_reply(self, node: Any) -> Any:
        """A later version may add fields, so no object that the server sends is closed."""

        def opened(one: Schemas) -> Schemas:
            return {key: value for key, value in one.items() if (key, value) != ("additionalProperties", False)}

        return rewritten(node, lambda one: opened(_tidied(one, self._of_replies)))

    def schemas(self) -> Schemas:
        taken = {
            name: rewritten(self.in_request(self._given[one]), _unsent_defaults)
            for one, name in self._of_requests.items()
        }
        sent = {name: self.in_reply(self._given[one]) for one, name in self._of_replies.items()}
        if len(taken | sent) < len(self._of_requests) + len(self._of_replies):
            raise ValueError("two schemas have the same name")
        return dict(sorted((taken | sent).items()))


def _tidied(node: Schemas, names: dict[str, str]) -> Schemas:
    """Titles only repeat names, and some generators make a type of each."""

    def renamed(reference: str) -> str:
        return _PREFIX + names[reference.removeprefix(_PREFIX)]

    tidy = {key: value for key, value in node.items() if key != "title"}
    if "$ref" in tidy:
        tidy["$ref"] = renamed(tidy["$ref"])
    if "propertyName" in tidy:
        tidy["mapping"] = {tag: renamed(reference) for tag, reference in tidy["mapping"].items()}
    for name, field in tidy.get("properties", {}).items():
        if "const" in field and name in _TAGS:
            field.setdefault("description", _TAGS[name])
    if "description" in tidy:
        tidy["description"] = unwrapped(tidy["description"])
    return tidy


def _unsent_defaults(node: Schemas) -> Schemas:
    """Generated clients send every `default`, and a field that is sent overrides a preset, a sheet or a setting.

    A tag keeps its own, since sending it is what picks the member of a union.
    """
    if "properties" not in node:
        return node
    fields = {
        name: {"x-default" if key == "default" and "const" not in field else key: value for key, value in field.items()}
        for name, field in node["properties"].items()
    }
    return node | {"properties": fields}


def unwrapped(docstring: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in docstring.split("\n\n"))
