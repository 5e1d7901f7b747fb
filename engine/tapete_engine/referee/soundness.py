"""What the rules take for granted of a state. Only a log from outside can break it, so only such a log is checked."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import MAXYEAR, MINYEAR, datetime

from tapete_engine.base.frozen import Frozen
from tapete_engine.dice.cards import DECK
from tapete_engine.dice.chance import MAX_SIDES
from tapete_engine.model.either import Encounter
from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.savage.events.chase import ManeuverDeclared, TrackGrew
from tapete_engine.savage.events.turns import CardDealt, SpareCardsSet
from tapete_engine.table.commands import Act
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import DecisionOpened
from tapete_engine.table.events.turns import TurnDeadlineSet
from tapete_engine.table.questions import waiting_in
from tapete_engine.table.state import TableState

# The fields of steps that hold the id of a character or vehicle.
_NAMING_PIECES = frozenset(
    ("character", "attacker", "target", "bystanders", "melee", "fanatics", "others", "vehicle", "driver", "occupants")
)
_NAMING_CARDS = frozenset(("card", "discarded", "spare_cards", "behind", "ahead"))


def require_sound(state: TableState) -> None:
    """Raises a `ValueError` that says what does not fit."""
    _check_ids(state)
    _check_pieces(state)
    taking_part = [one for encounter in state.encounters.values() for one in encounter.characters]
    _expect(len(set(taking_part)) == len(taking_part), "a character has two places in the turn order")
    _expect(_are_in(state.characters, taking_part), "an encounter has a character who is not there")
    for encounter in state.encounters.values():
        _check_encounter(state, encounter)
    _check_paused(state)
    deadlines = (
        *(one.deadline for one in state.decisions.values()),
        *(one.deadline for one in state.encounters.values()),
    )
    _expect(all(one.tzinfo for one in deadlines if one), "a deadline has no time zone")
    _expect(_are_in(state.characters, state.plans), "a plan is for a character who is not there")
    for step in (step for plan in state.plans.values() for step in plan.steps):
        _expect(step and all(isinstance(command, Act) for command in step), "a step of a plan is not an action")


def require_tellable(event: Event) -> None:
    """An event is put into words long after its cards and its deadline have left the state."""
    if isinstance(event, CardDealt | SpareCardsSet | TrackGrew | ManeuverDeclared | DecisionOpened | TurnDeadlineSet):
        for field, value in _values_in(event):
            _expect(field not in _NAMING_CARDS or value is None or value in DECK, "a card is not of the deck")
            _expect(not isinstance(value, datetime) or MINYEAR < value.year < MAXYEAR, "a time is off the calendar")


def _expect(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _are_in(known: Mapping[str, object], ids: Iterable[str | None]) -> bool:
    return all(one is None or one in known for one in ids)


def _check_ids(state: TableState) -> None:
    for name in (
        "seats",
        "characters",
        "vehicles",
        "encounters",
        "actions",
        "decisions",
        "notes",
        "tasks",
        "roll_calls",
    ):
        _expect(all(key == str(one.id) for key, one in getattr(state, name).items()), f"one of the {name} has two ids")
    _expect(all(key == one.id for key, one in state.submitted_sheets.items()), "a submitted sheet has two ids")
    # These ids are places in the log. One that lies ahead would be given out a second time.
    places = (*state.actions, *state.decisions, *state.notes, *state.submitted_sheets)
    _expect(all(str(int(one)) == one and 0 < int(one) <= state.seq for one in places), "an id is no place in the log")


def _check_pieces(state: TableState) -> None:
    for sheet in state.characters.values():
        _expect(isinstance(sheet, Piece) and sheet.system == state.system, "a sheet is not of the table's game")
    for vehicle in state.vehicles.values():
        _expect(isinstance(vehicle, Vehicle) and state.system == "savage", "a vehicle is not of the table's game")
        _expect(vehicle.id not in state.characters, "a vehicle has a character's id")
    for key, crew in state.crews.items():
        _expect(key == crew.vehicle and key in state.vehicles, "a crew's vehicle is not there")
        _expect(_are_in(state.characters, crew.aboard), "one of a crew is not there")


def _check_encounter(state: TableState, encounter: Encounter) -> None:
    combatants = {one.id: one for one in encounter.combatants}
    _expect(encounter.system == state.system, "an encounter is not of the table's game")
    _expect(len(combatants) == len(encounter.combatants), "two combatants have one id")
    _expect(all(one.characters for one in encounter.combatants), "a combatant is nobody")
    _expect(_are_in(combatants, encounter.acting), "the turn is of a combatant who is not there")
    if encounter.map:
        _expect(all(map(state.piece, encounter.map.pieces)), "a piece on a map is not there")
        _expect(all(encounter.map.ground.is_open(at.box) for at in encounter.map.pieces.values()), "a piece is astray")
    if not isinstance(encounter, SavageEncounter):
        _expect(all(one.characters == (one.id,) for one in encounter.combatants), "a combatant is somebody else")
        _expect(not encounter.acting or encounter.action_points is not None, "a turn has no action points")
        return
    acting = (member for one in encounter.acting for member in combatants[one].characters)
    _expect(_are_in(encounter.turns, acting), "a turn has not begun")
    chase = encounter.chase
    cards = {*encounter.cards_in_hand, *encounter.discards, *(chase.track if chase else ())}
    _expect(cards.issubset(DECK), "a card is not of the deck")
    for group in chase.groups if chase else ():
        _expect(_are_in(state.characters, (*group.characters, group.mount)), "one of a chase group is not there")
        _expect(_are_in(state.vehicles, [group.vehicle]), "a chase group's vehicle is not there")
        _expect(chase and 0 <= group.position - chase.first_position < len(chase.track), "a group is off the track")


def _check_paused(state: TableState) -> None:
    awaited = [(step.decision, action.id) for action in state.actions.values() for step in waiting_in(action.steps)]
    asked = [(decision.id, decision.action_id) for decision in state.decisions.values()]
    _expect(sorted(awaited) == sorted(asked), "the open decisions are not those that the paused actions wait for")
    for action in state.actions.values():
        _expect(action.steps, "a paused action has nothing left to do")
        for field, value in _values_in(action.steps):
            if field in _NAMING_PIECES and isinstance(value, str):
                _expect(state.piece(value), "a paused action names somebody who is not there")
            elif field.endswith("sides") and isinstance(value, int):
                _expect(1 <= value <= MAX_SIDES, "a paused action has a die that cannot be rolled")
    for decision in state.decisions.values():
        _expect(decision.options, "a decision has no options")
        _expect(_are_in(state.characters, [decision.character]), "a decision is for a character who is not there")


def _values_in(value: object, field: str = "") -> Iterator[tuple[str, object]]:
    """Each plain value, however deep, with the name of the field that has it."""
    if isinstance(value, Frozen | dict):
        for name, inner in dict(value).items():
            yield from _values_in(inner, name)
    elif isinstance(value, tuple):
        for inner in value:
            yield from _values_in(inner, field)
    else:
        yield field, value
