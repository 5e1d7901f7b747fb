"""A stretch of the log in brief, where one line may sum up many actions."""

from typing import Annotated

from tapete_engine.base.access import Tailored
from tapete_engine.base.guarded import Guarded
from tapete_service.store.visit import Visit
from tapete_service.text import Style, narrate
from tapete_service.text.narration import summed_up
from tapete_service.text.rounds import still_counting


class BriefLine(Guarded):
    """A turn, or a mob's attacks on one target."""

    text: Annotated[str, Tailored()]
    """In words, with no dice."""
    action_ids: Annotated[tuple[int, ...], Tailored()]
    """The actions that it sums up, whose entries in `GET /text/log` have the dice."""


class Digest(Guarded):
    """A stretch of the log in brief, without what was undone within it."""

    text: Annotated[str, Tailored()]
    """The whole post, with the dice folded away behind each line."""
    lines: Annotated[tuple[BriefLine, ...], Tailored()]
    """Oldest first."""
    next_after: Annotated[int, Tailored()]
    """The `after` of the next page."""
    more: Annotated[bool, Tailored()]
    """Whether there may be a next page."""


def digest_of(visit: Visit, after: int, until: int | None, style: Style) -> Digest:
    last = visit.seq if until is None else min(until, visit.seq)
    page, next_after = visit.whole_commands(after, last)
    events = list(still_counting(reversed(page)))[::-1]
    names = visit.former_names(events)
    return Digest(
        text=narrate(events, visit, style._replace(brief=True), names),
        lines=tuple(
            BriefLine(text=line.text, action_ids=tuple(dict.fromkeys(event.action_id for event in line.events)))
            for line in summed_up(events, visit, style, names)
        ),
        next_after=next_after,
        more=next_after < last,
    )
