"""A table's characters and vehicles."""

from typing import Annotated, Any

from fastapi import Body, Query, Request, Response

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Missing
from tapete_engine.model.either import Sheet
from tapete_engine.model.piece import Glimpse
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.referee.commands.meta import unless_only_meta
from tapete_engine.referee.commands.pieces import (
    MAX_ADDED_AT_ONCE,
    AddCharacters,
    AddVehicle,
    EditCharacter,
    EditVehicle,
    RemoveCharacter,
    RemoveVehicle,
)
from tapete_service.api.callers import Caller, Writer, tables_of
from tapete_service.api.envelope import Envelope, json_response
from tapete_service.api.routers import table_router
from tapete_service.api.routes.ids import CharacterId, VehicleId

router = table_router("Characters and vehicles")

Changes = Annotated[
    dict[str, Any], Body(description="A merge patch. An object can change, add or remove a list's items, by id.")
]
AsOf = Annotated[
    int | None,
    Query(ge=0, le=2**62, description="The `seq` at which the sheet was read. Later changes are not overwritten."),
]
Adjust = Annotated[
    bool,
    Query(
        description="Savage: a printed Parry, Toughness or Pace moves with what the edit changes, and whoever becomes "
        "a Wild Card or a player character gets their starting Bennies. What the edit itself sets stands."
    ),
]


def _given(as_of: int | None) -> dict[str, Any]:
    """The log shows a request as it was sent."""
    return {} if as_of is None else {"as_of": as_of}


@router.post("/characters", response_model=Envelope, status_code=201)
async def add_character(
    sheet: Annotated[Sheet, Body()],
    writer: Writer,
    copies: Annotated[
        int | None, Query(ge=1, le=MAX_ADDED_AT_ONCE, description="Add this many: `ork-1`, `ork-2`.")
    ] = None,
) -> Response:
    """Add a character, or numbered copies of one. For the GM."""
    return await writer.adding(copies or 1).run(AddCharacters(sheets=(sheet,), copies=copies), 201)


@router.get(
    "/characters/{character}",
    response_model=Sheet | Glimpse,
    response_description="The sheet, or a glimpse if its numbers are secret.",
)
async def get_character(request: Request, character: CharacterId, caller: Caller) -> Response:
    """One sheet, as this seat may see it."""
    seen = await tables_of(request).visit(caller, lambda it: it.character(character))
    if not seen:
        raise Missing("unknown_character", Phrase("There is no character {character!r}.", character=character))
    return json_response(seen.model_dump_json())


@router.patch("/characters/{character}", response_model=Envelope)
async def edit_character(
    character: CharacterId, changes: Changes, writer: Writer, as_of: AsOf = None, adjust: Adjust = False
) -> Response:
    """Change a sheet. The GM may set anything, and a player their own `orders`, `name`, `notes` and `meta`."""
    edit = EditCharacter(character=character, changes=changes, **_given(as_of))
    edit = edit.but(adjust=True) if adjust else edit
    return await writer.run(unless_only_meta(edit, changes, "character", character))


@router.delete("/characters/{character}", response_model=Envelope)
async def remove_character(character: CharacterId, writer: Writer) -> Response:
    """Remove a character from the table, and from any encounter. For the GM."""
    return await writer.run(RemoveCharacter(character=character))


@router.post("/vehicles", response_model=Envelope, status_code=201)
async def add_vehicle(vehicle: Vehicle, writer: Writer) -> Response:
    """Add a vehicle to a savage table, with nobody aboard. For the GM."""
    return await writer.run(AddVehicle(vehicle=vehicle), 201)


@router.get(
    "/vehicles/{vehicle}",
    response_model=Vehicle | Glimpse,
    response_description="The vehicle, or a glimpse if its numbers are secret.",
)
async def get_vehicle(request: Request, vehicle: VehicleId, caller: Caller) -> Response:
    """One vehicle, as this seat may see it."""
    seen = await tables_of(request).visit(caller, lambda it: it.vehicle(vehicle))
    if not seen:
        raise Missing("unknown_vehicle", Phrase("There is no vehicle {vehicle!r}.", vehicle=vehicle))
    return json_response(seen.model_dump_json())


@router.patch("/vehicles/{vehicle}", response_model=Envelope)
async def edit_vehicle(vehicle: VehicleId, changes: Changes, writer: Writer, as_of: AsOf = None) -> Response:
    """Set any of a vehicle's values. For the GM."""
    edit = EditVehicle(vehicle=vehicle, changes=changes, **_given(as_of))
    return await writer.run(unless_only_meta(edit, changes, "vehicle", vehicle))


@router.delete("/vehicles/{vehicle}", response_model=Envelope)
async def remove_vehicle(vehicle: VehicleId, writer: Writer) -> Response:
    """Remove a vehicle that is in no chase. For the GM."""
    return await writer.run(RemoveVehicle(vehicle=vehicle))
