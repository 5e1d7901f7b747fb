"""The five stateless verbs as functions, on the same JSON values as the HTTP routes."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tapete_engine.base.refusal import Malformed, Refusal
from tapete_engine.base.validation import describe
from tapete_engine.dice.chance import Chance, Generator
from tapete_engine.referee.reply import view_reply
from tapete_engine.referee.stateless.requests import (
    StatelessAttack,
    StatelessCast,
    StatelessDamage,
    StatelessManeuver,
    StatelessRoll,
)
from tapete_engine.referee.stateless.run import decide_stateless
from tapete_engine.table.seats import REFEREE

__all__ = ["Refusal", "apply_damage", "cast", "chase_maneuver", "resolve_attack", "roll"]

_KINDS: dict[str, Any] = {
    "roll": StatelessRoll,
    "attack": StatelessAttack,
    "cast": StatelessCast,
    "damage": StatelessDamage,
    "maneuver": StatelessManeuver,
}


def roll(request: Mapping[str, Any], die: Generator) -> dict[str, Any]:
    """`die(sides)` returns a face from 1 to `sides`. Like the other verbs, it raises `Refusal` for a bad request."""
    return _run("roll", request, die)


def resolve_attack(request: Mapping[str, Any], die: Generator) -> dict[str, Any]:
    return _run("attack", request, die)


def apply_damage(request: Mapping[str, Any], die: Generator) -> dict[str, Any]:
    return _run("damage", request, die)


def cast(request: Mapping[str, Any], die: Generator) -> dict[str, Any]:
    return _run("cast", request, die)


def chase_maneuver(request: Mapping[str, Any], die: Generator) -> dict[str, Any]:
    return _run("maneuver", request, die)


@cache
def _reader(verb: str) -> TypeAdapter[Any]:
    return TypeAdapter(_KINDS[verb])


def _run(verb: str, request: Mapping[str, Any], die: Generator) -> dict[str, Any]:
    try:
        parsed = _reader(verb).validate_python(dict(request))
    except ValidationError as error:
        raise Malformed("invalid_request", describe(error.errors())) from None
    decided = decide_stateless(parsed, Chance(die))
    return view_reply(decided, REFEREE, stateless=True).model_dump(mode="json")
