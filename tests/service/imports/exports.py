"""Builds other tools' exports, and reads them as a table would."""

import json

from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.stats import derived
from tapete_engine.table.state import TableState
from tapete_service.imports.files import reading_of

_USUAL = TableState()
TABLES = (_USUAL, _USUAL.but(rules=_USUAL.rules.but(all_edges=True)))


def die(sides, modifier=0):
    return {"die": {"sides": sides, "modifier": modifier}, "wild-die": {"sides": 6}}


def item(kind, name, effects=(), **fields):
    return {"type": kind, "name": name, "system": fields, "effects": list(effects)}


def effect(key, value, **fields):
    return {"name": "Effect", "changes": [{"key": key, "mode": 2, "value": value}], **fields}


def actor(*items, name="Nix", kind="npc", key="system", effects=(), **fields):
    attributes = dict.fromkeys(("agility", "smarts", "spirit", "vigor"), die(6)) | {"strength": die("12", "2")}
    own = [{key if field == "system" else field: value for field, value in one.items()} for one in items]
    return {
        "name": name,
        "type": kind,
        key: {"attributes": attributes, **fields},
        "items": own,
        "effects": list(effects),
    }


def trait(name, value, sides, mod=0):
    return {"name": name, "value": value, "dieValue": sides, "mod": mod}


def export(**fields):
    """One of Savaged.us."""
    attributes = [trait(name, "d6", 6) for name in ("agility", "smarts", "spirit", "vigor")]
    return {
        "name": "Oda Fenn",
        "playerCharacter": True,
        "wildcard": True,
        "attributes": [*attributes, trait("strength", "d12+1", 12, 1)],
        "skills": [trait("(Unskilled)", "d4-2", 4, -2), trait("Fighting", "d8", 8)],
        "paceTotal": 6,
        "parryTotal": 6,
        "toughnessTotal": 5,
    } | fields


def imported(value):
    """The one sheet, and all that the reply says of it."""
    ((sheet,), warnings), (unapplied,) = reading_of(json.dumps(value).encode())
    return sheet, " ".join((*warnings, *unapplied))


def either_way(sheet, *fields):
    """Derived numbers, which must be the same with `all_edges` and without."""
    off, on = (tuple(getattr(derived(state, sheet), field) for field in fields) for state in TABLES)
    assert off == on
    return off


def bonus(sheet, *scopes, facts=()):
    """What is added to a roll, which must be the same with `all_edges` and without."""
    off, on = (sum(n for _, n in effects_of(state, sheet).added(scopes, frozenset(facts))) for state in TABLES)
    assert off == on
    return off
