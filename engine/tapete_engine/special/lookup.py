"""Finding special characters and fights in the state."""

from typing import cast

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.either import Sheet
from tapete_engine.model.special.encounter import SpecialEncounter
from tapete_engine.model.special.orders import SpecialOrders
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.table.play import Play


def special(sheet: Sheet) -> SpecialSheet:
    if not isinstance(sheet, SpecialSheet):
        mixed = Phrase(
            "This is a special rule, and {who} has a {system} sheet; the two cannot be mixed.",
            who=sheet.label,
            system=sheet.system,
        )
        raise Illegal("wrong_system", mixed)
    return sheet


def require_special_table(play: Play) -> None:
    if play.state.system != "special":
        mixed = Phrase(
            "This is a special rule, and the table plays {system}; the two cannot be mixed.", system=play.state.system
        )
        raise Illegal("wrong_system", mixed)


def sheet_of(play: Play, character: str) -> SpecialSheet:
    """A character that the rules already know to be there."""
    return cast(SpecialSheet, play.state.characters[character])


def fight_by_id(play: Play, encounter: str) -> SpecialEncounter:
    return cast(SpecialEncounter, play.state.encounters[encounter])


def ordered_fight_of(play: Play, character: str) -> SpecialEncounter | None:
    """The character's fight, if it has turns."""
    encounter = play.state.encounter_of(character)
    return encounter if isinstance(encounter, SpecialEncounter) and encounter.has_order else None


def orders_of(play: Play, character: str | None) -> SpecialOrders:
    if character is None:
        return SpecialOrders().overridden_by(play.action.orders)
    return play.orders(character, sheet_of(play, character).orders)
