"""Playing at a table: the four verbs, other actions, decisions and plans."""

from typing import Annotated

from fastapi import Body, Query, Request, Response

from tapete_engine.base.frozen import Id
from tapete_engine.referee.agenda import Agenda
from tapete_engine.referee.asked_situations import SituationsAnswer, SituationsQuestion
from tapete_engine.referee.catalogue import CharacterAction
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.commands.decisions import Answer, AnswerDecision
from tapete_engine.referee.commands.messages import PostMessage
from tapete_engine.referee.commands.mob import MobAttack
from tapete_engine.referee.commands.plans import ClearPlan, PlanFields, SetPlan
from tapete_engine.referee.commands.roll import Roll
from tapete_engine.referee.commands.verbs import ApplyDamage, ChaseManeuver, ResolveAttack
from tapete_service.api.callers import Caller, Writer, answer_from_table, tables_of
from tapete_service.api.envelope import Envelope, json_response
from tapete_service.api.routers import table_router
from tapete_service.api.routes.ids import CharacterId, DecisionId
from tapete_service.workload import WORKLOAD, Account

router = table_router("Play")


@router.post("/roll", response_model=Envelope)
async def roll_at_table(command: Annotated[Roll, Body()], writer: Writer) -> Response:
    """Roll notation, a trait, an opposed roll or a check."""
    return await writer.run(command)


@router.post("/resolve-attack", response_model=Envelope)
async def resolve_attack_at_table(command: ResolveAttack, writer: Writer) -> Response:
    """Run a whole attack. It pauses where somebody has a decision to make."""
    return await writer.run(command)


@router.post("/mob-attack", response_model=Envelope)
async def mob_attack(command: MobAttack, writer: Writer) -> Response:
    """All who share the turn attack. One whose target owes a decision attacks by itself once that is answered."""
    return await writer.run(command)


@router.post("/apply-damage", response_model=Envelope)
async def apply_damage_at_table(command: ApplyDamage, writer: Writer) -> Response:
    """Apply damage that did not come from `resolve-attack`."""
    return await writer.run(command)


@router.post("/cast", response_model=Envelope)
async def cast_at_table(command: Cast, writer: Writer) -> Response:
    """Cast a power, with its cost, its damage and all that follows."""
    return await writer.run(command)


@router.post("/chase-maneuver", response_model=Envelope)
async def chase_maneuver_at_table(command: ChaseManeuver, writer: Writer) -> Response:
    """Run one maneuver of a chase."""
    return await writer.run(command)


@router.post("/actions", response_model=Envelope)
async def act(command: Annotated[CharacterAction, Body()], writer: Writer) -> Response:
    """Anything else that a character does, such as defend, reload or end the turn."""
    return await writer.run(command)


@router.post("/messages", response_model=Envelope, status_code=201)
async def post_message(command: PostMessage, writer: Writer) -> Response:
    """Say something, as the seat or as its character, to all or in a whisper. No undo takes it back."""
    return await writer.run(command, 201)


@router.post("/decisions/{decision}", response_model=Envelope)
async def answer_decision(decision: DecisionId, answer: Answer, writer: Writer) -> Response:
    """Answer any kind of decision. The reply carries on the action that was waiting for it."""
    return await writer.run(AnswerDecision(decision=decision, **answer.model_dump(exclude_unset=True)))


@router.get("/agenda", response_model=Agenda)
async def get_agenda(
    request: Request,
    caller: Caller,
    character: Annotated[Id | None, Query(description="The id of the one character to list offers for.")] = None,
    force: Annotated[bool, Query(description="For the GM: offer what `force` would carry out.")] = False,
) -> Response:
    """What awaits this seat, and the requests that its characters may send now."""
    visit = await tables_of(request).visit(caller, lambda it: it)
    account = Account(caller.table, "agenda")
    return json_response(await WORKLOAD.aside(account, lambda: visit.agenda(character, force=force).model_dump_json()))


@router.post("/situations", response_model=SituationsAnswer)
async def list_situations(request: Request, asked: SituationsQuestion, caller: Caller) -> Response:
    """The situational Edges and Hindrances that could bear on a roll. In or out of turn; nothing is logged."""
    return await answer_from_table(request, caller, lambda visit: visit.situations(asked))


@router.put("/characters/{character}/plan", response_model=Envelope)
async def set_plan(character: CharacterId, plan: PlanFields, writer: Writer) -> Response:
    """Plan a character's next turn, in place of any earlier plan. It is played when the turn comes up."""
    return await writer.run(
        SetPlan(character=character, **{name: getattr(plan, name) for name in plan.model_fields_set})
    )


@router.delete("/characters/{character}/plan", response_model=Envelope)
async def clear_plan(character: CharacterId, writer: Writer) -> Response:
    """Drop a character's plan, or what is left of it."""
    return await writer.run(ClearPlan(character=character))
