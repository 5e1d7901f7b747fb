"""Adding, editing and removing characters and vehicles."""

from collections.abc import Container
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import Field

from tapete_engine.base.frozen import Id
from tapete_engine.base.patch import merged
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.base.validation import validated
from tapete_engine.model.either import Sheet
from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.sheet import SavageSheet, english_keys
from tapete_engine.model.savage.spellings import own_spellings
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.referee.commands.ids import require_addressable
from tapete_engine.referee.commands.meta import patched_meta
from tapete_engine.referee.commands.versions import require_unchanged
from tapete_engine.referee.rulesets import admitted, ruleset_of
from tapete_engine.referee.views import as_its_player_sees
from tapete_engine.savage.campaign.edits import adjusted, recovered
from tapete_engine.savage.driving.handling import admitted_vehicle
from tapete_engine.savage.lookup import find_vehicle, place_of_vehicle
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.conditions import end_conditions_where
from tapete_engine.table.events.pieces import CharacterRemoved, CharacterSet, LostFromSight, VehicleRemoved, VehicleSet
from tapete_engine.table.events.table import SeatSet
from tapete_engine.table.map.placing import show_if_revealed, take_off_map
from tapete_engine.table.play import Play
from tapete_engine.table.runner import settle
from tapete_engine.table.state import MAX_PIECES

_Piece = TypeVar("_Piece", bound=Piece)

MAX_ADDED_AT_ONCE = 200
_PLAYERS_EDIT = {"orders", "name", "notes", "meta"}


def _require_room(play: Play, piece: Piece) -> None:
    require_addressable(play, piece.id)
    if play.state.piece(piece.id):
        raise Illegal("id_taken", Phrase("The table already has a character or vehicle {piece!r}.", piece=piece.id))
    if len(play.state.characters) + len(play.state.vehicles) >= MAX_PIECES:
        raise Illegal("limit_reached", Phrase("A table has at most {most} characters and vehicles.", most=MAX_PIECES))


def unseat(play: Play, piece: Piece, keeping: Container[str] = ()) -> None:
    """A seat can be left with a piece's id by a removal or an undo, which must not give it the piece's secrets."""
    if piece.hidden or piece.secret_stats or isinstance(piece, Vehicle):
        for seat in play.state.seats.values():
            if piece.id in seat.characters and seat.id not in keeping:
                others = tuple(one for one in seat.characters if one != piece.id)
                play.emit(SeatSet(seat=seat.id, snapshot=seat.but(characters=others)))


class AddCharacters(Command, tag="add_character"):
    sheets: Annotated[tuple[Sheet, ...], Field(min_length=1, max_length=MAX_ADDED_AT_ONCE)]
    copies: Annotated[int, Field(ge=1, le=MAX_ADDED_AT_ONCE)] | None = None
    """Add this many of each sheet, numbered on from the highest that is there: `ork-1`, `ork-2`."""

    def begin(self, play: Play) -> Steps:
        for given in self.sheets:
            for sheet in self._numbered(play, given) if self.copies else [given]:
                _require_room(play, sheet)
                unseat(play, sheet)
                play.emit(CharacterSet(character=sheet.id, sheet=admitted(play.state, sheet), reason="added"))
        ruleset_of(play.state).roster_changed(play)
        return ()

    def _numbered(self, play: Play, sheet: Sheet) -> list[Sheet]:
        suffixes = (one.removeprefix(f"{sheet.id}-") for one in play.state.characters if one.startswith(f"{sheet.id}-"))
        first = 1 + max((int(one) for one in suffixes if one.isascii() and one.isdigit()), default=0)
        numbers = range(first, first + (self.copies or 1))
        if len(f"{sheet.id}-{numbers[-1]}") > 64 or len(f"{sheet.name} {numbers[-1]}") > 200:
            raise Malformed("invalid_request", Phrase("The id or name is too long to add a number to."))
        return [sheet.but(id=f"{sheet.id}-{n}", name=sheet.name and f"{sheet.name} {n}") for n in numbers]


def _patched(piece: _Piece, changes: dict[str, Any]) -> _Piece:
    others = {name: patch for name, patch in changes.items() if name != "meta"}
    meta = patched_meta(piece.meta, changes.get("meta", {}))
    patched = validated(type(piece), merged(piece.model_dump(mode="json"), others) | {"meta": meta})
    if patched.id != piece.id:
        raise Malformed("invalid_request", Phrase("id: an id cannot be changed."))
    return patched


def edit_labels(play: Play, before: Piece, after: Piece) -> dict[str, Any]:
    """Tells players of a hiding, keeps from them what they could not see change, and returns the event's labels."""
    if after.hidden and not before.hidden:
        play.emit(LostFromSight(target=before.id))
    changed = tuple(name for name, value in after if getattr(before, name) != value)
    if changed and as_its_player_sees(play.state, before) == as_its_player_sees(play.state, after):
        play.action = play.action.but(audience=())
    return {"reason": "revealed" if before.hidden and not after.hidden else "edited", "changed_fields": changed}


class EditCharacter(Command, tag="edit_character"):
    gm_only: ClassVar[bool] = False
    character: Id
    changes: dict[str, Any]
    as_of: int | None = None
    adjust: bool = False

    def begin(self, play: Play) -> Steps:
        before = play.find_own(self.character)
        if not self.changes.keys() <= _PLAYERS_EDIT:
            play.require_gm(Phrase("change more than a character's orders, name, notes and `meta`"))
        changes = dict(self.changes)
        if isinstance(orders := changes.get("orders"), dict):
            given = validated(type(before.orders), orders).model_dump(mode="json", exclude_unset=True)
            changes["orders"] = before.orders.overridden_by(given).model_dump(mode="json")
        for traits in ("attributes", "skills") if isinstance(before, SavageSheet) else ():
            if traits in changes:
                changes[traits] = _in_english(changes[traits])
        require_unchanged(play, before, changes, self.as_of)
        after = _patched(before, changes)
        if isinstance(before, SavageSheet) and isinstance(after, SavageSheet):
            after = recovered(before, _as_spelt(after, self.changes.get("skills")), changes)
            after = adjusted(play, before, after, changes) if self.adjust else after
        after = admitted(play.state, after)
        play.emit(CharacterSet(character=after.id, sheet=after, **edit_labels(play, before, after)))
        show_if_revealed(play, before, after)
        ruleset_of(play.state).roster_changed(play)
        return ()


def _as_spelt(sheet: SavageSheet, skills: Any) -> SavageSheet:
    written = (name for name, die in skills.items() if die) if isinstance(skills, dict) else ()
    spellings = own_spellings(written, {})
    return sheet.but(skill_names=sheet.skill_names | spellings) if spellings else sheet


def _in_english(traits: Any) -> Any:
    try:
        return english_keys(traits)
    except ValueError as error:
        raise Malformed("invalid_request", error.args[0]) from None


def _require_unused(play: Play, piece: Piece) -> None:
    """A paused action may still need anyone whom it names, held or not."""
    if any(action.names(piece.id) for action in play.state.actions.values()):
        raise Illegal(
            "decision_pending",
            Phrase("{piece} is part of an action that waits for an open decision.", piece=piece.label),
        )


class RemoveCharacter(Command, tag="remove_character"):
    character: Id

    def begin(self, play: Play) -> Steps:
        sheet, ruleset = play.find(self.character), ruleset_of(play.state)
        if encounter := play.state.encounter_of(sheet.id):
            ruleset.leave(play, encounter, sheet.id)
        # Leaving lets the offers that were open to the character lapse.
        own = play.action
        settle(play)
        play.action = own
        _require_unused(play, sheet)
        ruleset.forget(play, sheet.id)
        for other in [one.id for one in play.state.characters.values() if one.conditions]:
            end_conditions_where(play, other, lambda condition: condition.source == sheet.id)
        take_off_map(play, sheet.id)
        play.emit(CharacterRemoved(character=sheet.id, name=sheet.name))
        return ()


class AddVehicle(Command, tag="add_vehicle"):
    vehicle: Vehicle

    def begin(self, play: Play) -> Steps:
        if play.state.system != "savage":
            raise Illegal("wrong_system", Phrase("Vehicles are a savage rule; the two systems cannot be mixed."))
        _require_room(play, self.vehicle)
        unseat(play, self.vehicle)
        play.emit(VehicleSet(vehicle=self.vehicle.id, sheet=admitted_vehicle(self.vehicle), reason="added"))
        return ()


class EditVehicle(Command, tag="edit_vehicle"):
    vehicle: Id
    changes: dict[str, Any]
    as_of: int | None = None

    def begin(self, play: Play) -> Steps:
        before = find_vehicle(play, self.vehicle)
        require_unchanged(play, before, self.changes, self.as_of)
        after = admitted_vehicle(_patched(before, self.changes))
        play.emit(VehicleSet(vehicle=after.id, sheet=after, **edit_labels(play, before, after)))
        show_if_revealed(play, before, after)
        return ()


class RemoveVehicle(Command, tag="remove_vehicle"):
    vehicle: Id

    def begin(self, play: Play) -> Steps:
        vehicle = find_vehicle(play, self.vehicle)
        if place_of_vehicle(play.state, vehicle.id):
            raise Illegal("in_use", Phrase("{vehicle} is in a chase.", vehicle=vehicle.label))
        _require_unused(play, vehicle)
        take_off_map(play, vehicle.id)
        play.emit(VehicleRemoved(vehicle=vehicle.id, name=vehicle.name))
        return ()
