"""Turns a stateless request into a table and a command, and runs it."""

from typing import Any, TypeVar

from pydantic import BaseModel

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.base.validation import within_limits
from tapete_engine.dice.chance import Chance
from tapete_engine.model.either import Encounter, Orders, Sheet
from tapete_engine.model.map import BattleMap
from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.chase import Chase
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.vehicle import Crew, Vehicle
from tapete_engine.model.special.encounter import SpecialEncounter
from tapete_engine.referee.commands.maps import NO_MAP_IN_A_CHASE
from tapete_engine.referee.decide import Decided, outcome_of
from tapete_engine.referee.rulesets import NO_CHASES, admitted, require_fitting
from tapete_engine.referee.sizes import weigh
from tapete_engine.referee.stateless.requests import Stateless, StatelessAttack, StatelessSpecialRoll
from tapete_engine.savage.chase.groups import lay_track
from tapete_engine.savage.driving.handling import admitted_vehicle
from tapete_engine.savage.lookup import DECLARED_JOKER, encounters
from tapete_engine.savage.upkeep.running_powers import end_powers_of_the_fallen
from tapete_engine.table.commands import Act
from tapete_engine.table.map.board import Board
from tapete_engine.table.map.placing import require_apart
from tapete_engine.table.play import Context, Play, Watch
from tapete_engine.table.runner import launch
from tapete_engine.table.state import TableState

_Piece = TypeVar("_Piece", bound=Piece)
_EMPTY = TableState()
_MAP_ALONE: dict[str, Encounter] = {
    "savage": SavageEncounter(id="map"),
    "special": SpecialEncounter(id="map", uses_initiative=False),
}
# So few events cannot pass the limit in bytes, and most calls have fewer.
_TOO_FEW_TO_WEIGH = 20
_PLAIN = frozenset((str, int, bool, float))
_NOT_IN_COMMANDS = frozenset(("rules", "others", "chase", "aboard", "joker", "map", "vehicles"))


class _Cast:
    """Collects the sheets of a request while replacing each with its id."""

    def __init__(self) -> None:
        self.characters: dict[str, Sheet] = {}
        self.vehicles: dict[str, Vehicle] = {}

    def by_id(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return value
        if isinstance(value, Piece):
            known: dict[str, Any] = self.vehicles if isinstance(value, Vehicle) else self.characters
            if known.setdefault(value.id, value) is not value and known[value.id] != value:
                raise Malformed(
                    "invalid_request", Phrase("Two different sheets have the id {value!r}.", value=value.id)
                )
            return value.id
        if isinstance(value, BaseModel) and not isinstance(value, Orders):
            given = value.model_fields_set - _NOT_IN_COMMANDS
            return {name: self.by_id(field) for name, field in vars(value).items() if name in given}
        return [self.by_id(item) for item in value] if isinstance(value, tuple) else value


def _over(in_chase: dict[str, _Piece], named: dict[str, _Piece]) -> dict[str, _Piece]:
    """A sheet can be both in the chase and in the request proper, whose fields then win."""
    pieces = dict(named)
    for key, piece in in_chase.items():
        given = named.get(key)
        if given is None or type(given) is type(piece):
            pieces[key] = (
                piece.but(**{name: getattr(given, name) for name in given.model_fields_set}) if given else piece
            )
    return pieces


def stage(request: Stateless, chance: Chance, watch: Watch | None = None) -> tuple[Play, Act]:
    """A table with the request's sheets on it, and the command that the request stands for."""
    cast, fields = _Cast(), vars(request)
    command = request.command.model_validate(cast.by_id(request))
    for other in (*fields.get("others", ()), *fields.get("vehicles", ())):
        cast.by_id(other)
    state = _EMPTY.but(rules=request.rules) if "rules" in request.model_fields_set else _EMPTY
    if cast.characters or cast.vehicles or fields.get("chase"):
        state = _peopled(state, request, cast)
        if battle_map := fields.get("map"):
            state = _on_map(state, battle_map)
    elif isinstance(request, StatelessSpecialRoll):
        state = state.but(system="special")
    require_fitting(state.rules, state.system)
    play = Play(state, Context(chance, stateless=True, watch=watch))
    if vars(fields.get("options", request)).get("joker"):
        play.first_time(DECLARED_JOKER)
    return play, command


def _peopled(bare: TableState, request: Stateless, cast: _Cast) -> TableState:
    crews, chase = {}, None
    if isinstance(request, StatelessAttack) and request.aboard:
        crews[request.aboard.id] = Crew(vehicle=cast.by_id(request.aboard), occupants=(request.attacker.id,))
    characters, vehicles = cast.characters, cast.vehicles
    if given_chase := vars(request).get("chase"):
        in_chase = _Cast()
        chase = Chase.model_validate(in_chase.by_id(given_chase))
        characters, vehicles = _over(in_chase.characters, characters), _over(in_chase.vehicles, vehicles)
    system = next(iter(characters.values())).system if characters else "savage"
    if (chase or vehicles) and system != "savage":
        raise Illegal(
            "wrong_system", NO_CHASES if chase else Phrase("Vehicles are savage; the two systems cannot be mixed.")
        )
    bare = bare if system == bare.system else bare.but(system=system)
    return bare.but(
        characters={key: admitted(bare, sheet) for key, sheet in characters.items()},
        vehicles={key: admitted_vehicle(vehicle) for key, vehicle in vehicles.items()},
        crews=crews,
        encounters={"chase": SavageEncounter(id="chase", chase=chase)} if chase else {},
    )


def _on_map(state: TableState, battle_map: BattleMap) -> TableState:
    """The map's encounter has no combatants, so there are no turns to keep."""
    if state.encounters:
        raise Malformed("invalid_request", NO_MAP_IN_A_CHASE)
    if unknown := [one for one in battle_map.pieces if one not in state.characters and one not in state.vehicles]:
        no_sheet = Phrase(
            "The map has a piece {piece!r}, and no sheet has that id; add it to `others`.", piece=unknown[0]
        )
        raise Malformed("invalid_request", no_sheet)
    encounter = _MAP_ALONE[state.system].but(map=battle_map)
    state = state.but(encounters={encounter.id: encounter})
    require_apart(Board(state, encounter, battle_map), battle_map.pieces)
    return state


def decide_stateless(request: Stateless, chance: Chance, watch: Watch | None = None) -> Decided:
    """It never pauses. Raises a `Refusal` if the request cannot be carried out."""
    play, command = stage(request, chance, watch)
    if vars(request).get("chase"):
        # The track takes the entered cards first.
        chance.enter({}, command.next_cards)
        command = command.but(next_cards=())
        for encounter in encounters(play.state):
            if encounter.chase:
                lay_track(play, encounter.id, encounter.chase)
    with within_limits():
        launch(play, command)
        end_powers_of_the_fallen(play)
    if len(play.events) > _TOO_FEW_TO_WEIGH:
        weigh(play.events, _EMPTY)
    return outcome_of(play)
