"""Running the game as its GM: encounters, rulings, undo and amendments."""

from typing import Annotated, Any, Literal

from fastapi import Body, Query, Response

from tapete_engine.model.map import BattleMap
from tapete_engine.referee.catalogue import Ruling
from tapete_engine.referee.commands.encounters import (
    EndEncounter,
    JoinEncounter,
    LeaveEncounter,
    Reinforcements,
    StartEncounter,
)
from tapete_engine.referee.commands.maps import EditMap, RemoveMap, SetMap
from tapete_engine.referee.commands.meta import MetaChanges, SetMeta
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_service.api.callers import Writer
from tapete_service.api.envelope import Envelope
from tapete_service.api.routers import table_router
from tapete_service.api.routes.ids import CharacterId, EncounterId

router = table_router("Running the game")

MapChanges = Annotated[
    dict[str, Any], Body(description='A merge patch, as in `{"pieces": {"ork-1": {"x": 3, "y": 4}, "ork-2": null}}`.')
]
Ending = Annotated[Literal["gm", "gave_up"], Query(description="What the log gives as the cause.")]


@router.post("/encounters", response_model=Envelope, status_code=201)
async def start_encounter(command: StartEncounter, writer: Writer) -> Response:
    """Start a fight or a chase."""
    return await writer.run(command, 201)


@router.patch("/encounters/{encounter}", response_model=Envelope)
async def edit_encounter(encounter: EncounterId, changes: MetaChanges, writer: Writer) -> Response:
    """Change an encounter's `meta`."""
    patch = changes.meta if "meta" in changes.model_fields_set else {}
    return await writer.run(SetMeta(of="encounter", id=encounter, meta=patch))


@router.post("/encounters/{encounter}/combatants", response_model=Envelope)
async def join_encounter(encounter: EncounterId, joining: Reinforcements, writer: Writer) -> Response:
    """Bring in combatants or chase groups, in mid-round if need be."""
    return await writer.run(JoinEncounter(encounter=encounter, **joining.model_dump(exclude_unset=True)))


@router.delete("/encounters/{encounter}/combatants/{character}", response_model=Envelope)
async def leave_encounter(encounter: EncounterId, character: CharacterId, writer: Writer) -> Response:
    """Take a character out of the encounter."""
    return await writer.run(LeaveEncounter(encounter=encounter, character=character))


@router.put("/encounters/{encounter}/map", response_model=Envelope)
async def set_map(encounter: EncounterId, battle_map: BattleMap, writer: Writer) -> Response:
    """Give a fight a map, in place of any that it has."""
    return await writer.run(SetMap(encounter=encounter, map=battle_map))


@router.patch("/encounters/{encounter}/map", response_model=Envelope)
async def edit_map(encounter: EncounterId, changes: MapChanges, writer: Writer) -> Response:
    """Put pieces anywhere or take them off, at any time, or change the map's size or terrain.

    It takes the fields of a map. `terrain` is replaced whole.
    """
    return await writer.run(EditMap(encounter=encounter, changes=changes))


@router.delete("/encounters/{encounter}/map", response_model=Envelope)
async def remove_map(encounter: EncounterId, writer: Writer) -> Response:
    """Go on with the fight without a map."""
    return await writer.run(RemoveMap(encounter=encounter))


@router.delete("/encounters/{encounter}", response_model=Envelope)
async def end_encounter(encounter: EncounterId, writer: Writer, reason: Ending = "gm") -> Response:
    """End a fight or chase. Its characters stay, with their wounds."""
    return await writer.run(EndEncounter(encounter=encounter, reason=reason))


@router.post("/rulings", response_model=Envelope)
async def make_ruling(command: Annotated[Ruling, Body()], writer: Writer) -> Response:
    """Anything else that only the GM does, such as award a Benny, set a condition or advance the clock."""
    return await writer.run(command)


@router.post("/undo", response_model=Envelope)
async def undo(
    writer: Writer,
    first_seq: Annotated[
        int | None,
        Query(ge=1, le=2**62, description="From `GET /text/undo`: refuse if somebody has acted since."),
    ] = None,
) -> Response:
    """Take back the last command. Repeat it to go further back."""
    return await writer.run(Undo(first_seq=first_seq) if first_seq else Undo())


@router.post("/amend", response_model=Envelope)
async def amend(command: Amend, writer: Writer) -> Response:
    """Run the last action again, with changes and the same dice."""
    return await writer.run(command)
