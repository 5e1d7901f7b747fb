"""The comparison of the two documents, tried on changed copies of the real ones."""

import json
import re
from functools import cache

import pytest

from tests.release.documents import bare
from tests.release.schemas import members, resolve
from tests.release.surfaces import DOCUMENTS, SURFACES, load

pytestmark = pytest.mark.slow

JSON = "application/json"
NULL, TEXT = {"type": "null"}, {"type": "string"}
TABLE, EVENTS = "/v1/tables/{table}", "/v1/tables/{table}/events"


class Document:
    """Finds the parts that the cases change. It follows routes and tags, so that schemas may be renamed."""

    def __init__(self, name):
        self.json = load(DOCUMENTS, name)
        self.schemas = self.json["components"]["schemas"]

    def op(self, path, method="post"):
        return self.json["paths"][path][method]

    def query(self, name):
        return next(one for one in self.op(EVENTS, "get")["parameters"] if one["name"] == name)

    def body(self, path):
        return resolve(self.json, self.op(path)["requestBody"]["content"][JSON]["schema"])

    def reply(self, path, method="post"):
        return resolve(self.json, self.op(path, method)["responses"]["200"]["content"][JSON]["schema"])

    def tagged(self, union, tag):
        return next(self.schemas[one.name] for one in members(self.json, union) if tag in one.tags.values())

    def named(self, reference):
        return resolve(self.json, reference)

    @property
    def roll(self):
        return self.tagged(self.body("/v1/roll"), "trait")

    @property
    def sheet(self):
        return self.tagged(self.body(f"{TABLE}/characters"), "savage")

    @property
    def envelope(self):
        return self.reply("/v1/roll")

    @property
    def result(self):
        return self.tagged(self.envelope["properties"]["result"], "trait")

    @property
    def page(self):
        return self.reply(EVENTS, "get")

    @property
    def events(self):
        return self.named(self.page["properties"]["events"]["items"])["oneOf"]

    @property
    def hello(self):
        return self.named(self.json["components"]["messages"]["hello"]["payload"])

    @property
    def sent(self):
        return next(one for one in self.json["operations"].values() if one["action"] == "send")["messages"]

    @property
    def frame(self):
        return self.named(self.named(self.sent[-1])["payload"])

    def new_event(self):
        self.schemas["Novel"] = {"type": "object", "properties": {"type": {**TEXT, "const": "novel"}}}
        return {"$ref": "#/components/schemas/Novel"}

    def rename_schemas(self):
        self.json["components"]["schemas"] = {f"New{name}": schema for name, schema in self.schemas.items()}
        self.json = json.loads(json.dumps(self.json).replace("#/components/schemas/", "#/components/schemas/New"))

    def reword(self):
        self.json = json.loads(re.sub(r'("(?:description|summary|title)": ")', r"\1Now ", json.dumps(self.json)))


def field(schema, name):
    """Past any null that it also allows."""
    found = schema["properties"][name]
    return found["anyOf"][0] if NULL in found.get("anyOf", []) else found


def put(schema, name, value, required=False):
    schema["properties"][name] = value
    if required:
        schema.setdefault("required", []).append(name)


def drop(schema, name):
    del schema["properties"][name]
    schema["required"] = [one for one in schema.get("required", []) if one != name]


def nullable(schema, name):
    put(schema, name, {"anyOf": [schema["properties"][name], NULL]})


def add_query(d, required):
    d.op(EVENTS, "get")["parameters"].append({"name": "novel", "in": "query", "required": required, "schema": TEXT})


def add_rule(d):
    rules = d.roll["properties"]["rules"]
    put(d.named(rules), "novel", {"type": "boolean", "x-default": False})
    rules["x-default"]["novel"] = False


def soak_orders(d):
    return field(d.named(field(d.sheet, "orders")), "soak")["enum"]


# Each change, and a pattern for the place and the words of its message.
BREAKING = {
    "webhook removed": (lambda d: d.json["webhooks"].clear(), "webhook events: removed"),
    "webhook field removed": (lambda d: drop(d.schemas["WebhookData"], "table"), "table: the field was removed"),
    "path removed": (lambda d: d.json["paths"].pop("/v1/roll"), "/v1/roll: the path was removed"),
    "method removed": (lambda d: d.json["paths"][TABLE].pop("get"), "GET /v1/tables/{table}: the method was removed"),
    "operation id": (lambda d: d.op("/v1/roll").update(operationId="x"), "POST /v1/roll: the operation id .* to x"),
    "success status removed": (lambda d: d.op("/v1/tables")["responses"].pop("201"), "tables: the status 201 was"),
    "request media type removed": (
        lambda d: d.op("/v1/import")["requestBody"]["content"].pop("text/plain"),
        "POST /v1/import body: the media type text/plain was removed",
    ),
    "reply media type removed": (
        lambda d: d.op("/v1/roll")["responses"]["200"]["content"].pop(JSON),
        "POST /v1/roll 200: the media type application/json was removed",
    ),
    "security alternative removed": (
        lambda d: d.op("/v1/tables")["security"].remove({}),
        "POST /v1/tables: the security alternative 'no token' was removed",
    ),
    "token demanded": (lambda d: d.op("/v1/roll").update(security=[{"seatToken": []}]), "roll: .*'no token' was"),
    "security scheme changed": (
        lambda d: d.json["components"]["securitySchemes"]["seatToken"].update(scheme="basic"),
        "security scheme seatToken: changed",
    ),
    "body demanded": (
        lambda d: d.op("/healthz", "get").update(requestBody={"required": True, "content": {}}),
        "GET /healthz body: now required",
    ),
    "parameter removed": (
        lambda d: d.op(EVENTS, "get")["parameters"].remove(d.query("after")),
        "events query parameter after: removed",
    ),
    "new required parameter": (lambda d: add_query(d, True), "events query parameter novel: now required"),
    "parameter made required": (lambda d: d.query("after").update(required=True), "after: now required"),
    "parameter narrowed": (lambda d: d.query("limit")["schema"].update(maximum=5), "limit: maximum narrowed .* to 5"),
    "parameter default": (lambda d: d.query("limit")["schema"].update(default=5), "limit: the default .* 500 to 5"),
    "new required field": (lambda d: put(d.roll, "novel", TEXT, True), r"request \w+\.novel: now required"),
    "field made required": (lambda d: d.sheet["required"].append("armor"), r"request .*\.armor: now required"),
    "request field removed": (lambda d: drop(d.roll, "modifier"), r"request \w+\.modifier: the field was removed"),
    "nested request field removed": (
        lambda d: drop(d.named(field(d.sheet, "weapons")["items"]), "ap"),
        r"request .*\.ap: the field was removed",
    ),
    "request union member removed": (lambda d: d.body("/v1/roll")["anyOf"].pop(), r"roll body: \w+ .*was removed"),
    "bare condition refused": (
        lambda d: field(d.sheet, "conditions")["items"]["anyOf"].remove(TEXT),
        r"conditions\[\]: the type string was removed",
    ),
    "request enum value removed": (lambda d: soak_orders(d).remove("never"), 'soak: the value "never" was removed'),
    "key removed": (
        lambda d: field(d.roll, "faces")["propertyNames"]["enum"].remove("wild"),
        'faces{key}: the value "wild" was removed',
    ),
    "enum imposed": (lambda d: field(d.sheet, "id").update(enum=["a"]), r'id: now limited to \["a"\]'),
    "maximum lowered": (lambda d: field(d.roll, "modifier").update(maximum=1), "modifier: maximum narrowed .* to 1"),
    "minimum raised": (lambda d: field(d.roll, "modifier").update(minimum=0), "modifier: minimum narrowed .* to 0"),
    "bound made exclusive": (
        lambda d: d.query("after")["schema"].update(exclusiveMinimum=0),
        "after: exclusiveMinimum narrowed",
    ),
    "length narrowed": (lambda d: field(d.sheet, "id").update(maxLength=3), "id: maxLength narrowed .* to 3"),
    "items narrowed": (lambda d: field(d.sheet, "weapons").update(minItems=1), "weapons: minItems narrowed"),
    "map values narrowed": (
        lambda d: field(d.roll, "faces")["additionalProperties"]["items"].update(maximum=6),
        r"faces{}\[\]: maximum narrowed",
    ),
    "pattern narrowed": (lambda d: field(d.sheet, "id").update(pattern="^a$"), "id: pattern changed"),
    "unforeseen keyword": (lambda d: field(d.roll, "modifier").update(multipleOf=2), "modifier: multipleOf changed"),
    "request type changed": (
        lambda d: field(d.roll, "modifier").update(TEXT),
        "modifier: the type integer was removed, leaving string",
    ),
    "null refused": (lambda d: put(d.sheet, "parry", field(d.sheet, "parry")), "parry: the type null was removed"),
    "default changed": (
        lambda d: d.sheet["properties"]["wild_card"].update({"x-default": True}),
        "wild_card: .*false to true",
    ),
    "default removed": (lambda d: d.sheet["properties"]["wild_card"].pop("x-default"), "wild_card: .*false to null"),
    "nested default changed": (
        lambda d: d.roll["properties"]["rules"]["x-default"].update(gritty_damage=None),
        "rules.gritty_damage: the default changed",
    ),
    "reply field removed": (lambda d: drop(d.envelope, "text"), r"reply \w+\.text: the field was removed"),
    "reply field removed in a union": (lambda d: drop(d.result, "raises"), r"reply \w+\.raises: the field was removed"),
    "reply field made optional": (lambda d: d.result["required"].remove("total"), r"reply \w+\.total: now optional"),
    "reply field made nullable": (lambda d: nullable(d.result, "total"), r"reply \w+\.total: may now be null"),
    "reply type changed": (lambda d: put(d.result, "total", TEXT), "total: the type integer was removed"),
    "reply integer made a number": (lambda d: put(d.result, "total", {"type": "number"}), "total: may now be number"),
    "reply items changed": (lambda d: field(d.result, "totals").update(items=TEXT), r"totals\[\]: may now be string"),
    "reply enum value removed": (lambda d: field(d.result, "outcome")["enum"].remove("raise"), 'outcome: .*"raise"'),
    "untagged reply added": (lambda d: d.events.append({"type": "object"}), r"events\[\]: may now be .* no tag"),
    "plain reply made a union": (
        lambda d: d.op(EVENTS, "get")["responses"]["200"]["content"][JSON].update(
            schema={"anyOf": [d.page, d.new_event()]}
        ),
        "events 200: may now be Novel",
    ),
    "event type removed": (lambda d: d.events.pop(), r'events\[\]: \w+ \(.*type "\w+".*\) was removed'),
    "event type renamed": (
        lambda d: field(d.named(d.events[0]), "type").update(const="novel"),
        r'events\[\]: \w+ \(.*type "\w+".*\) was removed',
    ),
    "event field removed": (lambda d: drop(d.named(d.events[0]), "seq"), r"reply \w+\.seq: the field was removed"),
    "problem field called title removed": (lambda d: drop(d.schemas["Problem"], "title"), "Problem.title: the field"),
    "field removed behind new names": (
        lambda d: (drop(d.result, "raises"), d.rename_schemas()),
        "raises: the field was removed",
    ),
}
HARMLESS = {
    "new route": lambda d: d.json["paths"].update({"/v1/novel": {"post": {**d.op("/v1/roll"), "operationId": "x"}}}),
    "new optional parameter": lambda d: add_query(d, False),
    "new optional request field": lambda d: put(d.roll, "novel", TEXT),
    "new rule with a default": add_rule,
    "request field made optional": lambda d: d.sheet["required"].remove("id"),
    "request field made nullable": lambda d: nullable(d.sheet, "id"),
    "new request enum value": lambda d: soak_orders(d).append("novel"),
    "new request union member": lambda d: d.body("/v1/roll")["anyOf"].insert(0, d.new_event()),
    "wider bounds": lambda d: field(d.roll, "modifier").update(minimum=-(10**9), maximum=10**9),
    "integer made a number": lambda d: field(d.roll, "modifier").update(type="number"),
    "pattern dropped": lambda d: field(d.sheet, "id").pop("pattern"),
    "new security alternative": lambda d: d.op(EVENTS, "get")["security"].append({"adminToken": []}),
    "error status removed": lambda d: d.op("/v1/roll")["responses"].pop("409"),
    "new reply field": lambda d: put(d.result, "novel", TEXT, True),
    "reply field no longer null": lambda d: put(d.envelope, "seq", field(d.envelope, "seq")),
    "new reply enum value": lambda d: field(d.result, "outcome")["enum"].append("novel"),
    "new event type": lambda d: d.events.insert(0, d.new_event()),
    "union reordered": lambda d: d.body("/v1/roll")["anyOf"].reverse(),
    "schemas renamed": Document.rename_schemas,
    "wording": Document.reword,
}
FEED_BREAKING = {
    "address changed": (lambda d: d.json["channels"]["feed"].update(address="/x"), "feed message hello: removed"),
    "message removed": (lambda d: d.sent.pop(), r"feed message \w+: removed"),
    "hello field removed": (lambda d: drop(d.hello, "after"), r"request \w+\.after: the field was removed"),
    "hello field required": (lambda d: d.hello["required"].append("after"), "after: now required"),
    "hello default changed": (
        lambda d: d.hello["properties"]["after"].update({"x-default": 1}),
        "after: the default .* 0 to 1",
    ),
    "frame field removed": (lambda d: drop(d.frame, "seq"), r"reply \w+\.seq: the field was removed"),
    "frame field made nullable": (lambda d: nullable(d.frame, "seq"), "seq: may now be null"),
}
FEED_HARMLESS = {
    "new message": lambda d: d.sent.append({"name": "novel", "payload": d.new_event()}),
    "new hello field": lambda d: put(d.hello, "novel", TEXT),
    "new frame field": lambda d: put(d.frame, "novel", TEXT, True),
    "schemas renamed": Document.rename_schemas,
    "wording": Document.reword,
}


def cases(**by_document):
    return [
        pytest.param(name, case, id=f"{name}: {label}")
        for name, listed in by_document.items()
        for label, case in listed.items()
    ]


@cache
def unchanged(name):
    return SURFACES[name].read()


def breaks_after(name, change):
    document = Document(name)
    change(document)
    return SURFACES[name].breaks(unchanged(name), bare(document.json))


@pytest.mark.parametrize(("name", "case"), cases(openapi=BREAKING, asyncapi=FEED_BREAKING))
def test_a_breaking_change_is_named_with_its_place(name, case):
    change, message = case
    assert re.search(message, "\n".join(breaks_after(name, change)))


@pytest.mark.parametrize(("name", "change"), cases(openapi=HARMLESS, asyncapi=FEED_HARMLESS))
def test_a_harmless_change_passes(name, change):
    assert breaks_after(name, change) == []
