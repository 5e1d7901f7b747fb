"""Everything that a table knows, as one immutable value."""

from typing import Annotated

from pydantic import Field

from tapete_engine.base.access import GmOnly
from tapete_engine.base.frozen import EMPTY, Frozen, Id, Name
from tapete_engine.base.guarded import Guarded, Plain
from tapete_engine.model.either import Encounter, Rules, Sheet, System
from tapete_engine.model.meta import Meta
from tapete_engine.model.own_tables import CustomDiceTable
from tapete_engine.model.piece import Piece
from tapete_engine.model.roll_call import RollCall
from tapete_engine.model.savage.vehicle import Crew, Vehicle
from tapete_engine.model.special.settings import Cost
from tapete_engine.model.submitted import SubmittedSheet
from tapete_engine.model.task import Task
from tapete_engine.table.actions import Action, Decision, StoredCommand
from tapete_engine.table.seats import Seat

MAX_PIECES = 1_000


class TableSettings(Plain):
    """How the table is run, whatever its game."""

    players_enter_faces: bool = False
    """Players may send dice that they rolled elsewhere."""
    deadline_seconds: Annotated[int, Field(ge=1, le=366 * 86_400)] | None = None
    """Real time allowed for each decision, and for each player's turn; null for no limit."""
    deadlines_paused: bool = False
    """No deadline runs. They start afresh when this is cleared."""


class Note(Guarded):
    """Something that the rules leave to the GM. It blocks nothing."""

    id: Annotated[str, GmOnly()]
    """What `close_note` takes."""
    kind: Annotated[str, GmOnly()]
    """What it is about, such as `bystander` or `nomination`."""
    character: Annotated[Id | None, GmOnly()] = None
    """The id of the character or vehicle that it concerns, if any."""
    text: Annotated[str, GmOnly()] = ""
    """A player's own words, or the result that a dice table gave; often empty."""


class Plan(Frozen):
    """A turn planned ahead."""

    seat: str
    steps: tuple[tuple[StoredCommand, ...], ...]
    """For each action, the commands to try in order."""
    end_turn: bool
    skips_illegal: bool = False
    asks_illegal: bool = False
    """Its sender wants the question, even if the character's orders never ask."""
    waits_for_card: bool = False
    """It ends the turn only once all who share the card have had theirs."""
    begun_in_round: int | None = None


class TableState(Frozen):
    # Where `savage/effects/leaders.py` keeps who leads on each map. A copy starts without it.
    __slots__ = ("_leaders",)

    seq: int = 0
    name: Name = "Table"
    system: System = "savage"
    rules: Rules = Rules()
    settings: TableSettings = TableSettings()
    meta: Meta = EMPTY
    seats: dict[str, Seat] = {}
    characters: dict[str, Sheet] = {}
    vehicles: dict[str, Vehicle] = {}
    crews: dict[str, Crew] = {}
    """By vehicle. In a chase, the group says who is aboard instead."""
    encounters: dict[str, Encounter] = {}
    actions: dict[str, Action] = {}
    """The paused ones."""
    decisions: dict[str, Decision] = {}
    plans: dict[str, Plan] = {}
    notes: dict[str, Note] = {}
    submitted_sheets: dict[str, SubmittedSheet] = {}
    counters: dict[str, int] = {}
    tasks: dict[str, Task] = {}
    dice_tables: dict[str, CustomDiceTable] = {}
    """By folded name."""
    fears_faced: dict[str, tuple[str, ...]] = {}
    """By character, the kinds of creature whose Fear they have faced in this adventure (T1)."""
    roll_calls: dict[str, RollCall] = {}
    named_costs: dict[str, Cost] = {}
    """By character, what the GM says that their open or next partial costs."""
    clock: int = 0
    chapter: int = 1
    gm_bennies: int = 0
    gm_bennies_for: int = 0
    """How many players the GM's pool has been filled for in this chapter."""
    last_command: int | None = None
    """The `seq` of the first event of the command that an undo would take back."""

    def piece(self, piece_id: str) -> Piece | None:
        return self.characters.get(piece_id) or self.vehicles.get(piece_id)

    def encounter_of(self, character: str) -> Encounter | None:
        for encounter in self.encounters.values():
            if character in encounter.characters:
                return encounter
        return None

    def seats_running(self, character: str) -> list[str]:
        return [seat.id for seat in self.seats.values() if character in seat.characters]

    def is_seated(self, character: str) -> bool:
        return any(character in seat.characters for seat in self.seats.values())

    def is_player_character(self, character: str) -> bool:
        return self.characters[character].player or self.is_seated(character)
