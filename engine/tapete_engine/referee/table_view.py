"""A whole table, as one seat sees it."""

from typing import Annotated, Any

from tapete_engine.base.access import GmOnly, Public, Tailored
from tapete_engine.base.frozen import EMPTY
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.model.either import Encounter, Rules, Sheet, System
from tapete_engine.model.meta import Meta
from tapete_engine.model.own_tables import CustomDiceTable
from tapete_engine.model.piece import Glimpse
from tapete_engine.model.roll_call import RollCall
from tapete_engine.model.savage.vehicle import Crew, Vehicle
from tapete_engine.model.submitted import SubmittedSheet
from tapete_engine.model.task import Task
from tapete_engine.referee.views import view, view_characters, view_decisions, view_vehicles
from tapete_engine.table.actions import Decision
from tapete_engine.table.seats import REFEREE, Seat
from tapete_engine.table.state import Note, TableSettings, TableState


class PlanView(Guarded):
    """A turn that is planned ahead, and not yet played out."""

    character: Annotated[str, Tailored()]
    """The id of whoever will play it."""
    steps: Annotated[tuple[dict[str, Any], ...], Tailored()]
    """The bodies of the requests still to be played, without their fallback targets."""
    end_turn: Annotated[bool, Tailored()]
    """The turn ends after the last step."""


class TableView(Guarded):
    """A table as one seat sees it."""

    seq: Annotated[int, Public()]
    """The number of the last event. Read the feed from here."""
    name: Annotated[str, Public()]
    """The table's title."""
    system: Annotated[System, Public()]
    """The game that it plays."""
    rules: Annotated[Rules, Public()]
    """The game's settings, all filled in."""
    settings: Annotated[TableSettings, Public()]
    """The table's own: deadlines, and who may enter dice."""
    meta: Annotated[Meta, Public()] = EMPTY
    """The client's own JSON object, of up to 4 KB. No rule reads it. Left out when it is empty."""
    you: Annotated[Seat, Tailored()]
    """The seat whose view this is."""
    seats: Annotated[tuple[Seat, ...], Inside()]
    """All of them, `you` included."""
    clock: Annotated[int, Public()]
    """Game seconds since the table opened."""
    chapter: Annotated[int, Public()]
    """Savage: from 1. Each new one refills the Bennies (S9)."""
    counters: Annotated[dict[str, int], Public()]
    """The GM's named numbers (S52)."""
    tasks: Annotated[tuple[Task, ...], Inside()]
    """The special game's extended actions (F12), or the savage game's Dramatic Tasks (T5)."""
    dice_tables: Annotated[tuple[CustomDiceTable, ...], Inside()]
    """The GM's own. Others get those that are not secret."""
    characters: Annotated[dict[str, Sheet | Glimpse], Inside()]
    """By id, all that the seat knows of."""
    vehicles: Annotated[dict[str, Vehicle | Glimpse], Inside()]
    """By id, all that the seat knows of."""
    crews: Annotated[tuple[Crew, ...], Inside()]
    """Who is aboard each vehicle. In a chase, its group says so instead."""
    encounters: Annotated[tuple[Encounter, ...], Inside()]
    """The fights and chases under way, oldest first."""
    decisions: Annotated[tuple[Decision, ...], Inside()]
    """The open ones that the seat may see, whoever is to answer."""
    plans: Annotated[tuple[PlanView, ...], Tailored()]
    """Those that this seat sent; for the GM, all."""
    submitted_sheets: Annotated[tuple[SubmittedSheet, ...], Tailored(), Inside()]
    """The players' sheets that wait for the GM: those that this seat sent, and for the GM, all."""
    notes: Annotated[tuple[Note, ...], GmOnly(instead=())]
    """The GM's to-do list; empty for others."""
    roll_calls: Annotated[tuple[RollCall, ...], GmOnly(instead=())]
    """The last rolls that the GM called for, oldest first, with their results; empty for others."""
    gm_bennies: Annotated[int | None, GmOnly(instead=None)]
    """Savage: the GM's pool (S9). Null for all but the GM."""


def view_table(state: TableState, seat: Seat) -> TableView:
    characters = view_characters(state, REFEREE, state.characters)
    return view(state, seat, unscreened_table(state, seat, characters, view_vehicles(state, REFEREE, state.vehicles)))


def unscreened_table(state: TableState, seat: Seat, characters: dict[str, Any], vehicles: dict[str, Any]) -> TableView:
    """With these pieces alone. It still holds secrets, until it has been through `view`."""
    return TableView.unchecked(
        seq=state.seq,
        name=state.name,
        system=state.system,
        rules=state.rules,
        settings=state.settings,
        meta=state.meta,
        you=seat,
        seats=tuple(state.seats.values()),
        clock=state.clock,
        chapter=state.chapter,
        counters=state.counters,
        tasks=tuple(state.tasks.values()),
        dice_tables=tuple(state.dice_tables.values()),
        characters=characters,
        vehicles=vehicles,
        crews=tuple(state.crews.values()),
        encounters=tuple(state.encounters.values()),
        decisions=view_decisions(state, seat),
        plans=tuple(
            PlanView(
                character=character,
                steps=tuple(step[0].model_dump(mode="json", exclude_unset=True) for step in plan.steps),
                end_turn=plan.end_turn,
            )
            for character, plan in state.plans.items()
            if seat.is_gm or seat.id == plan.seat
        ),
        submitted_sheets=tuple(one for one in state.submitted_sheets.values() if seat.is_gm or seat.id == one.seat),
        notes=tuple(state.notes.values()),
        roll_calls=tuple(state.roll_calls.values()),
        gm_bennies=state.gm_bennies,
    )
