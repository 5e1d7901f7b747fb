"""The four verbs, stateless."""

from typing import Annotated

from fastapi import Body, Response

from tapete_engine.referee.reply import outcome_for
from tapete_engine.referee.stateless.requests import (
    Stateless,
    StatelessAttack,
    StatelessDamage,
    StatelessManeuver,
    StatelessRoll,
)
from tapete_engine.referee.stateless.run import decide_stateless
from tapete_engine.table.seats import REFEREE
from tapete_service.api.envelope import Envelope, envelope_json, json_response
from tapete_service.api.routers import open_router
from tapete_service.api.style import TextStyle
from tapete_service.entropy import fair_chance
from tapete_service.text import Style
from tapete_service.workload import WORKLOAD, clients_account

router = open_router("Stateless", 404, 409, 413, 422)


async def _answer(request: Stateless, style: Style) -> Response:
    def work() -> str:
        return envelope_json(outcome_for(decide_stateless(request, fair_chance()), REFEREE, stateless=True), style)

    kind = type(request)
    return json_response(await WORKLOAD.here_if_light(clients_account(kind.__name__), work, kind))


@router.post("/roll", response_model=Envelope)
async def roll(request: Annotated[StatelessRoll, Body()], style: TextStyle) -> Response:
    """Roll notation, a trait, an opposed roll or a check."""
    return await _answer(request, style)


@router.post("/resolve-attack", response_model=Envelope)
async def resolve_attack(request: StatelessAttack, style: TextStyle) -> Response:
    """Run a whole attack, damage and its effects included."""
    return await _answer(request, style)


@router.post("/apply-damage", response_model=Envelope)
async def apply_damage(request: StatelessDamage, style: TextStyle) -> Response:
    """Apply damage that did not come from `resolve-attack`."""
    return await _answer(request, style)


@router.post("/chase-maneuver", response_model=Envelope)
async def chase_maneuver(request: StatelessManeuver, style: TextStyle) -> Response:
    """Run one maneuver or complication of a chase."""
    return await _answer(request, style)
