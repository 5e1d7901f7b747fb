"""The five verbs, stateless."""

from typing import Annotated

from fastapi import Body, Response

from tapete_engine.referee.reply import outcome_for
from tapete_engine.referee.stateless.requests import (
    Stateless,
    StatelessAttack,
    StatelessCast,
    StatelessDamage,
    StatelessManeuver,
    StatelessRoll,
)
from tapete_engine.referee.stateless.run import decide_stateless
from tapete_engine.table.play import Watch
from tapete_engine.table.seats import REFEREE
from tapete_service.api.envelope import Envelope, envelope_json
from tapete_service.api.preferences import Form, ReplyForm
from tapete_service.api.routers import open_router
from tapete_service.entropy import SameDice
from tapete_service.workload import WORKLOAD, clients_account

router = open_router("Stateless", 404, 409, 413, 422)


async def _answer(request: Stateless, form: ReplyForm) -> Response:
    def work(watch: Watch | None) -> str:
        decided = decide_stateless(request, dice.chance(), watch)
        return envelope_json(outcome_for(decided, REFEREE, stateless=True, minimal=form.minimal), form.style)

    kind, dice = type(request), SameDice()
    return form.response(await WORKLOAD.here_if_light(clients_account(kind.__name__), work, kind))


@router.post("/roll", response_model=Envelope)
async def roll(request: Annotated[StatelessRoll, Body()], form: Form) -> Response:
    """Roll notation, a trait, an opposed roll or a check."""
    return await _answer(request, form)


@router.post("/resolve-attack", response_model=Envelope)
async def resolve_attack(request: StatelessAttack, form: Form) -> Response:
    """Run a whole attack, damage and its effects included."""
    return await _answer(request, form)


@router.post("/apply-damage", response_model=Envelope)
async def apply_damage(request: StatelessDamage, form: Form) -> Response:
    """Apply damage that did not come from `resolve-attack`."""
    return await _answer(request, form)


@router.post("/cast", response_model=Envelope)
async def cast(request: StatelessCast, form: Form) -> Response:
    """Cast a power, with its cost, its damage and all that follows."""
    return await _answer(request, form)


@router.post("/chase-maneuver", response_model=Envelope)
async def chase_maneuver(request: StatelessManeuver, form: Form) -> Response:
    """Run one maneuver or complication of a chase."""
    return await _answer(request, form)
