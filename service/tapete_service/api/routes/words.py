"""A table in words, ready to paste in a forum."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from fastapi import Query, Request, Response

from tapete_engine.base.access import Tailored
from tapete_engine.base.frozen import Id
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Missing
from tapete_engine.model.either import Encounter
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.referee.reader import Reader
from tapete_engine.table.event import Event
from tapete_service.api.callers import Caller, answer_from_log, answer_from_table, tables_of
from tapete_service.api.envelope import json_response
from tapete_service.api.routers import table_router
from tapete_service.api.routes.point_of_view import PointOfView
from tapete_service.api.style import FullStyle, TextLanguage, TextStyle
from tapete_service.store.visit import Visit
from tapete_service.text import Style
from tapete_service.text.games import messages_of_game
from tapete_service.text.open_decisions import DecisionsInWords, decisions_in_words
from tapete_service.text.rounds import events_of_round, last_ending, round_summary
from tapete_service.text.status import chase_track, status_table
from tapete_service.text.tellers.undo import what_is_undone
from tapete_service.text.withheld import WithheldInWords, withheld_in_words
from tapete_service.text.words import Words
from tapete_service.workload import WORKLOAD, Account

router = table_router("Text")

MAX_EVENTS_SEARCHED = 10_000
_READ_BACK = 200

WhichEncounter = Annotated[Id | None, Query(description="The encounter's id; by default, the newest that fits.")]


class Post(Guarded):
    """Something to publish in a forum or chat."""

    text: Annotated[str, Tailored()]
    """Ready to paste."""


class Terms(Guarded):
    """The names of things, in one language."""

    terms: Annotated[dict[str, str], Tailored()]
    """By kind and name, as in `condition.shaken`, `trait.fighting` or `setting.gritty_damage`."""


class NextUndo(Guarded):
    """What `POST /undo` would take back now."""

    first_seq: Annotated[int, Tailored()]
    """That event and all that followed, but for messages. Give it to `POST /undo`, and read the log from it."""
    what: Annotated[str, Tailored()]
    """In a few words, such as `the attack of Varga`."""


def _encounter(reader: Reader, encounter_id: str | None, *, chase: bool = False) -> Encounter:
    """As the seat sees it."""
    for one in reversed(reader.encounters()):
        if encounter_id in (None, one.id) and (not chase or (isinstance(one, SavageEncounter) and one.chase)):
            return one
    which = Phrase("under way") if encounter_id is None else Phrase("{name!r}", name=encounter_id)
    raise Missing(
        "unknown_encounter",
        Phrase("There is no chase {which}.", which=which)
        if chase
        else Phrase("There is no encounter {which}.", which=which),
    )


def _present_or_past(visit: Visit, encounter_id: str | None) -> tuple[Encounter, int | None]:
    """One that is under way, or else the last to end, as it then stood and with the `seq` of its end."""
    if not any(encounter_id in (None, one.id) for one in visit.encounters()):
        # One that ended further back than is searched is unknown.
        with suppress(Illegal):
            if ended := last_ending(_newest_first(visit, visit.seq), encounter_id):
                return _encounter(visit.as_of(ended.seq - 1), ended.encounter), ended.seq
    return _encounter(visit, encounter_id), None


def _newest_first(visit: Visit, newest: int) -> Iterator[Event]:
    for last in range(newest, 0, -_READ_BACK):
        if newest - last >= MAX_EVENTS_SEARCHED:
            raise Illegal(
                "limit_reached",
                Phrase("That round began over {most} events ago; read the log.", most=MAX_EVENTS_SEARCHED),
            )
        yield from reversed(list(visit.events(max(0, last - _READ_BACK), last)))


@router.get("/text/round", response_model=Post)
async def get_round_text(
    point_of_view: PointOfView,
    style: TextStyle,
    encounter: WhichEncounter = None,
    number: Annotated[int | None, Query(alias="round", ge=1, description="By default, the latest.")] = None,
) -> Response:
    """One round as a post, without what was undone. The round in progress ends with how things stand.

    With no such encounter under way, it is of the last one that ended.
    """

    def write(visit: Visit) -> Post:
        seen, end = _present_or_past(visit, encounter)
        wanted = number or seen.round
        if wanted > seen.round:
            raise Illegal("not_applicable", Phrase("The encounter has only reached round {round}.", round=seen.round))
        elsewhere = {who for other in visit.encounters() if other.id != seen.id for who in other.characters}
        events = events_of_round(_newest_first(visit, end or visit.seq), seen, wanted, elsewhere)
        w = Words(visit, style)
        w.known_names = visit.former_names(events)
        return Post(text=round_summary(w, seen, wanted, events, over=end is not None))

    return await point_of_view.answer_from_log(write)


@router.get("/text/status", response_model=Post)
async def get_status_text(
    point_of_view: PointOfView,
    style: FullStyle,
    encounter: Annotated[Id | None, Query(description="Only those in this encounter.")] = None,
) -> Response:
    """A table of the characters and vehicles, with their wounds or hit points, and their conditions."""

    def write(visit: Visit) -> Post:
        seen = _encounter(visit, encounter) if encounter else None
        return Post(text=status_table(Words(visit, style), visit.table(), seen))

    return await point_of_view.answer(write)


@router.get("/text/track", response_model=Post)
async def get_track_text(point_of_view: PointOfView, style: FullStyle, encounter: WhichEncounter = None) -> Response:
    """A chase's track, one line a card, with each group on it."""

    def write(visit: Visit) -> Post:
        seen = _encounter(visit, encounter, chase=True)
        assert isinstance(seen, SavageEncounter)
        assert seen.chase
        return Post(text=chase_track(Words(visit, style), seen.chase, seen.round))

    return await point_of_view.answer(write)


@router.get("/text/decisions", response_model=DecisionsInWords)
async def get_decisions_text(point_of_view: PointOfView, style: FullStyle) -> Response:
    """The question and options of each open decision, and the GM's notes, for a front end's buttons."""
    return await point_of_view.answer(lambda visit: decisions_in_words(visit, style))


@router.get("/text/withheld", response_model=WithheldInWords)
async def get_withheld_text(
    request: Request,
    caller: Caller,
    language: TextLanguage,
    character: Annotated[Id, Query(description="The id of a character that the seat runs.")],
) -> Response:
    """Why the agenda does not offer this character an action."""
    visit = await tables_of(request).visit(caller, lambda it: it)
    account = Account(caller.table, "agenda")
    found = await WORKLOAD.aside(account, lambda: withheld_in_words(visit, character, language).model_dump_json())
    return json_response(found)


@router.get("/text/undo", response_model=NextUndo)
async def get_undo_text(request: Request, caller: Caller, style: FullStyle) -> Response:
    """For the GM: what an undo would take back. Nothing changes."""

    def write(visit: Visit) -> NextUndo:
        undone = visit.next_undo()
        return NextUndo(first_seq=undone.first_seq, what=what_is_undone(Words(visit, style), undone))

    return await answer_from_log(request, caller, write)


@router.get("/text/terms", response_model=Terms)
async def get_terms_text(request: Request, caller: Caller, style: FullStyle) -> Response:
    """The names of traits, conditions, Edges, actions, settings and refusals, in plain text."""

    def write(visit: Visit) -> Terms:
        messages = messages_of_game(visit.system, Style(style.language))
        return Terms(terms={key: text for key, text in messages.items() if text and "{" not in text})

    return await answer_from_table(request, caller, write)
