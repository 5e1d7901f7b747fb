"""The ids that stand in paths."""

from typing import Annotated

from fastapi import Path
from pydantic import BeforeValidator

from tapete_engine.base.frozen import Id
from tapete_engine.referee.commands.ids import DOT_SEGMENTS

# A stored table may have the id `..`, which a browser cannot send in any encoding. It sends `..%7F`, which is no id.
_MARKED_DOTS = {f"{dots}\x7f": dots for dots in DOT_SEGMENTS}
_InPath = Annotated[Id, BeforeValidator(lambda given: _MARKED_DOTS.get(given, given))]

CharacterId = Annotated[_InPath, Path(description="The `id` on the character's sheet.")]
VehicleId = Annotated[_InPath, Path(description="The `id` on the vehicle's sheet.")]
EncounterId = Annotated[_InPath, Path(description="The `id` of a fight or chase that is under way.")]
DecisionId = Annotated[_InPath, Path(description="The `id` of an open decision.")]
SeatId = Annotated[_InPath, Path(description="The `id` that the seat got when it was added.")]
