"""What both games ask of an encounter's turn order, and who joins one."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tapete_engine.base.frozen import Bonus, Frozen, Id, Name
from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.either import Encounter, Sheet
from tapete_engine.table.play import Play

MAX_ENCOUNTERS = 20
MAX_TAKING_PART = 200


class NewCombatants(Frozen):
    """Characters who join an encounter together. Savage Extras among them share an action card."""

    characters: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_TAKING_PART)]
    """The ids of characters who are in no encounter."""
    side: Name | None = None
    """By default, `players` for player characters and `gm` for the rest."""
    surprised: bool = False
    """Savage: they sit out the first round (S14)."""
    initiative_modifier: Bonus = 0
    """Special: added to initiative (F9)."""
    advantage: bool = False
    """Special: roll two initiative dice, and keep the higher (F9)."""
    disadvantage: bool = False
    """Special: roll two initiative dice, and keep the lower (F9)."""


def _bare_id(value: Any) -> Any:
    return {"characters": [value]} if isinstance(value, str) else value


Newcomers = Annotated[
    tuple[Annotated[NewCombatants, BeforeValidator(_bare_id, json_schema_input_type=NewCombatants | str)], ...],
    Field(max_length=MAX_TAKING_PART),
]


def require_room_for_encounter(play: Play, encounter_id: str) -> None:
    if encounter_id in play.state.encounters:
        raise Illegal("id_taken", Phrase("The table already has an encounter {encounter!r}.", encounter=encounter_id))
    if len(play.state.encounters) >= MAX_ENCOUNTERS:
        raise Illegal("limit_reached", Phrase("A table has at most {most} encounters at once.", most=MAX_ENCOUNTERS))


def default_side(play: Play, character: str) -> str:
    return "players" if play.state.is_player_character(character) else "gm"


def whose_turn(play: Play, encounter: Encounter) -> str:
    """In words that the caller may read."""
    sheets = (play.state.characters[character] for character in encounter.acting_now)
    if names := [sheet.label for sheet in sheets if play.can_see(sheet)]:
        return Phrase("It is the turn of {names}.", names=Listing(names))
    return Phrase("The encounter is waiting for the GM.")


def require_turn(play: Play, sheet: Sheet) -> None:
    """Outside an encounter, or in one with no order, anyone may act."""
    encounter = play.state.encounter_of(sheet.id)
    if encounter and encounter.has_order and sheet.id not in encounter.acting_now:
        play.refuse_unless_forced(
            "out_of_turn",
            Phrase("It is not {who}'s turn. {whose}", who=sheet.label, whose=whose_turn(play, encounter)),
        )


def require_encounter(play: Play, sheet: Sheet) -> Encounter:
    encounter = play.state.encounter_of(sheet.id)
    if encounter is None:
        raise Illegal("not_in_encounter", Phrase("{who} is not in an encounter.", who=sheet.label))
    return encounter
