"""Exact odds of a roll or an attack."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Body, Query, Request, Response

from tapete_engine.odds.costs import AttackCost
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.questions import stateless_odds
from tapete_engine.odds.replies import AnyOdds, AttackOdds, CastOdds, RollOdds
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.commands.roll import Roll
from tapete_engine.referee.commands.verbs import ResolveAttack
from tapete_engine.referee.stateless.requests import StatelessAttack, StatelessCast, StatelessRoll
from tapete_engine.savage.acts.tasks import AttemptTask
from tapete_engine.table.commands import Act
from tapete_service.api.callers import Caller, tables_of
from tapete_service.api.envelope import json_response
from tapete_service.api.routers import open_router, table_router
from tapete_service.store.access import Credentials
from tapete_service.workload import WORKLOAD, Account, clients_account

router = open_router("Odds", 404, 409, 413, 422)
at_table = table_router("Odds")

_TRAIT_ROLL = {"kind": "trait", "die": "d8", "modifier": -2}
_ATTACK = {
    "attacker": {
        "id": "julius",
        "wild_card": True,
        "skills": {"fighting": "d8"},
        "weapons": [{"id": "sword", "damage": "Str+d8"}],
    },
    "targets": [{"character": {"id": "ork", "parry": 5, "toughness": 7}}],
    "options": {"wild_attack": True},
}
_ATTACK_AT_TABLE = {
    "attacker": "julius",
    "weapon": "lasgun",
    "targets": [{"character": "ork"}],
    "options": {"called_shot": "head"},
}
_CAST = {
    "caster": {"id": "ilsa", "wild_card": True, "skills": {"psionics": "d8"}, "powers": ["Stun"], "power_points": 10},
    "power": "Stun",
    "targets": [{"character": {"id": "ork", "attributes": {"vigor": "d8"}}}],
}
_CAST_AT_TABLE = {"caster": "ilsa", "power": "Protection", "targets": [{"character": "ilsa"}]}
_TASK = {"action": "attempt_task", "character": "ilsa", "task": "bomb", "skill": "repair"}


def _body(example: dict[str, Any]) -> Any:
    return Body(openapi_examples={"example": {"value": example}})


async def _calculated(account: Account, question: Callable[[Budget], AnyOdds]) -> Response:
    return json_response(await WORKLOAD.aside(account, lambda: question(Budget()).model_dump_json(exclude_none=True)))


async def _stateless(request: StatelessRoll | StatelessAttack | StatelessCast) -> Response:
    return await _calculated(clients_account("odds"), lambda budget: stateless_odds(request, budget))


async def _at_table(request: Request, caller: Credentials, command: Act) -> Response:
    visit = await tables_of(request).visit(caller, lambda it: it)
    return await _calculated(Account(caller.table, "odds"), lambda budget: visit.odds(command, budget))


@router.post("/odds/roll", response_model=RollOdds)
async def odds_of_roll(request: Annotated[StatelessRoll, _body(_TRAIT_ROLL)]) -> Response:
    """The chance of each outcome of a roll. Nothing is rolled."""
    return await _stateless(request)


@router.post("/odds/resolve-attack", response_model=AttackOdds)
async def odds_of_attack(request: Annotated[StatelessAttack, _body(_ATTACK)]) -> Response:
    """What an attack may do to each target. Nothing is rolled."""
    return await _stateless(request)


@router.post("/odds/cast", response_model=CastOdds)
async def odds_of_cast(request: Annotated[StatelessCast, _body(_CAST)]) -> Response:
    """What a power may cost, and do to each target. Nothing is rolled."""
    return await _stateless(request)


@at_table.post("/odds/roll", response_model=RollOdds)
async def odds_of_roll_at_table(
    request: Request, command: Annotated[Roll, _body({"character": "julius", "trait": "occult"})], caller: Caller
) -> Response:
    """The odds of a roll as the table stands, in or out of turn. Nothing is rolled or logged."""
    return await _at_table(request, caller, command)


@at_table.post("/odds/resolve-attack", response_model=AttackOdds)
async def odds_of_attack_at_table(
    request: Request, command: Annotated[ResolveAttack, _body(_ATTACK_AT_TABLE)], caller: Caller
) -> Response:
    """The odds of an attack as the table stands, in or out of turn. Against secret numbers, for the GM alone."""
    return await _at_table(request, caller, command)


@at_table.post("/odds/attack-cost", response_model=AttackCost)
async def cost_of_attack(
    request: Request,
    command: Annotated[ResolveAttack, _body(_ATTACK_AT_TABLE)],
    caller: Caller,
    times: Annotated[
        int | None, Query(ge=1, le=3, description="For a plan: make it so many times, in a turn that is still to come.")
    ] = None,
) -> Response:
    """What an attack would use and roll, or the refusal that it would meet, even against secret numbers."""
    visit = await tables_of(request).visit(caller, lambda it: it)
    account = Account(caller.table, "odds")
    return json_response(await WORKLOAD.aside(account, lambda: visit.cost(command, times).model_dump_json()))


@at_table.post("/odds/cast", response_model=CastOdds)
async def odds_of_cast_at_table(
    request: Request, command: Annotated[Cast, _body(_CAST_AT_TABLE)], caller: Caller
) -> Response:
    """The odds of a casting as the table stands, in or out of turn. Against secret numbers, for the GM alone."""
    return await _at_table(request, caller, command)


@at_table.post("/odds/attempt-task", response_model=RollOdds)
async def odds_of_task_at_table(
    request: Request, command: Annotated[AttemptTask, _body(_TASK)], caller: Caller
) -> Response:
    """The odds of a roll for a Dramatic Task's tokens, with a club's penalty and the turn's."""
    return await _at_table(request, caller, command)
