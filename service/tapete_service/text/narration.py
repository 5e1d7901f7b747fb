"""Events as the lines of a post."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from itertools import groupby
from pkgutil import iter_modules

from tapete_engine.referee.reader import Reader
from tapete_engine.table.event import Event
from tapete_engine.table.events.pieces import CharacterRemoved, VehicleRemoved
from tapete_engine.table.events.story import ActionLabeled
from tapete_service.text import tellers
from tapete_service.text.brief import Summary, Tell, in_brief, summaries
from tapete_service.text.style import Style
from tapete_service.text.telling import RUN_TELLERS, SILENT, TELLERS
from tapete_service.text.words import Words, report_missing

for _module in iter_modules(tellers.__path__):
    import_module(f"{tellers.__name__}.{_module.name}")


def narrate(
    events: Sequence[Event], reader: Reader, style: Style, former_names: Mapping[str, str] | None = None
) -> str:
    """`events` are already as the reader may see them, who is asked only for names."""
    words = _words_for(events, reader, style, former_names)
    return str(in_brief(words, _in_full(words)) if style.brief else words.lines(_lines(words)))


def summed_up(events: Sequence[Event], reader: Reader, style: Style, former_names: Mapping[str, str]) -> list[Summary]:
    """The lines of a brief post, without their folds."""
    words = _words_for(events, reader, style, former_names)
    return summaries(words, _in_full(words))


def _words_for(events: Sequence[Event], reader: Reader, style: Style, former_names: Mapping[str, str] | None) -> Words:
    words = Words(reader, style, _labels_first([event for event in events if type(event) not in SILENT]))
    words.known_names.update(_names_of_the_removed(events) | dict(former_names or {}))
    return words


def _in_full(w: Words) -> Tell:
    return lambda some: narrate(some, w.reader, w.style._replace(brief=False), w.known_names)


def _names_of_the_removed(events: Sequence[Event]) -> dict[str, str]:
    removals = (event for event in events if isinstance(event, CharacterRemoved | VehicleRemoved))
    return {piece: event.name for event in removals if event.name for piece in event.subjects()}


def by_action(events: Sequence[Event]) -> list[tuple[Event, ...]]:
    """Unbroken runs of one action's events. Bookkeeping alone, such as the receipt of an answer, breaks no run."""
    runs = (list(alike) for _, alike in groupby(events, lambda event: event.action_id))
    told = (event for run in runs if not SILENT.issuperset(map(type, run)) for event in run)
    return [tuple(alike) for _, alike in groupby(told, lambda event: event.action_id)]


def _labels_first(events: list[Event]) -> list[Event]:
    """A label is logged once its action has begun, and so has an audience, but it heads the action's lines."""
    if ActionLabeled not in map(type, events):
        return events
    runs = (alike for _, alike in groupby(events, lambda event: event.action_id))
    return [event for run in runs for event in sorted(run, key=lambda one: type(one) is not ActionLabeled)]


def _lines(w: Words) -> Iterator[str | None]:
    for kind, alike in groupby(w.events, type):
        run = list(alike)
        if kind in TELLERS:
            for event in run:
                yield TELLERS[kind](w, event)
                w.place += 1
            continue
        if kind in RUN_TELLERS:
            yield RUN_TELLERS[kind](w, run)
        else:
            report_missing(run[0].type)
        w.place += len(run)
    if entered := [die for die in w.dice_shown if die.entered]:
        some = len(entered) < len(w.dice_shown)
        yield w.say("entered.some", dice=w.faces(entered, mark_dropped=False)) if some else w.say("entered.all")
