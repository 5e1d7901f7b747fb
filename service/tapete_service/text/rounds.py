"""One round of an encounter as a single post."""

from collections.abc import Container, Iterable, Iterator

from tapete_engine.model.either import Encounter
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import DecisionOpened, Undone
from tapete_engine.table.events.pieces import EncounterEnded, EncounterStarted
from tapete_engine.table.events.story import ActionLabeled, MessagePosted
from tapete_engine.table.events.turns import CombatantLeft, TurnDeadlineSet
from tapete_service.text.narration import narrate
from tapete_service.text.status import chase_track, status_table
from tapete_service.text.words import Words


def still_counting(newest_first: Iterable[Event]) -> Iterator[Event]:
    """Without what was undone."""
    undone_from: float = float("inf")
    for event in newest_first:
        if event.seq >= undone_from and not isinstance(event, MessagePosted):
            continue
        if isinstance(event, Undone):
            undone_from = event.first_seq
        else:
            yield event


def last_ending(newest_first: Iterable[Event], encounter: str | None) -> EncounterEnded | None:
    endings = (event for event in still_counting(newest_first) if isinstance(event, EncounterEnded))
    return next((event for event in endings if encounter in (None, event.encounter)), None)


def events_of_round(
    newest_first: Iterable[Event], encounter: Encounter, number: int, elsewhere: Container[str]
) -> list[Event]:
    """Those that still count, of the actions that touched the encounter. It reads no further back than it must.

    Messages and labelled actions belong to it too, unless their character is `elsewhere`, in another encounter.
    """
    found: list[Event] = []
    taking_part = set(encounter.characters)
    for event in still_counting(newest_first):
        ours = getattr(event, "encounter", None) == encounter.id
        if ours and isinstance(event, CombatantLeft):
            taking_part.update(event.characters)
        began = getattr(event, "round", None) if ours else None
        if began is not None and began > number:
            found.clear()
        elif began == number or (ours and isinstance(event, EncounterStarted)):
            break
        else:
            found.append(event)
    touching = {
        event.action_id
        for event in found
        if getattr(event, "encounter", None) == encounter.id
        or not taking_part.isdisjoint(event.subjects())
        or (isinstance(event, MessagePosted | ActionLabeled) and event.character not in elsewhere)
    }
    return [event for event in reversed(found) if event.action_id in touching]


def round_summary(w: Words, encounter: Encounter, number: int, events: Iterable[Event], *, over: bool) -> str:
    """What happened; then, for the round in progress, how things stand and who is awaited."""
    heading = w.say("summary.round" if number else "summary.no_round", round=number, name=w.aside(encounter.name))
    story = [event for event in events if not isinstance(event, DecisionOpened | TurnDeadlineSet)]
    parts = [heading, narrate(story, w.reader, w.style, w.known_names)]
    if number == encounter.round and not over:
        table = w.reader.table()
        deciding = (one.character for one in table.decisions if one.blocking and one.character in encounter.characters)
        awaited = w.names(dict.fromkeys((*filter(None, deciding), *encounter.acting_now)))
        if isinstance(encounter, SavageEncounter) and encounter.chase:
            parts.append(chase_track(w, encounter.chase, encounter.round))
        parts += [status_table(w, table, encounter), w.say("summary.waiting", who=awaited) if awaited else ""]
    return "\n\n".join(filter(None, parts))
