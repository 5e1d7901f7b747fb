"""A seat's command on its way to a stored table, and all the work on it that needs no write."""

import math
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from tapete_engine.referee.decide import decide
from tapete_engine.referee.reply import Outcome, outcome_for
from tapete_engine.table.actions import Command
from tapete_engine.table.play import Context, Watch
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import TableState
from tapete_service.entropy import SameDice
from tapete_service.store.access import Credentials
from tapete_service.store.appender import Appended, Entry, entry_of
from tapete_service.store.history import History
from tapete_service.store.positions import Position
from tapete_service.store.replies import Idempotency
from tapete_service.workload import Account

Render = Callable[[Outcome], str]


class Draft(NamedTuple):
    """A command that is decided and not yet stored. It holds for as long as its log still ends at `appended.after`."""

    reply: str
    appended: Appended
    entry: Entry
    at: datetime


class Submission(NamedTuple):
    credentials: Credentials
    command: Command
    render: Render
    idempotency: Idempotency | None = None
    seat_token: str | None = None
    """For the seat that the command sets."""
    minimal: bool = False
    """Whether `render` is given a minimal reply."""
    give_up_at: float = math.inf
    """By the monotonic clock, when its caller is told that the database is not answering."""
    dice: SameDice | None = None
    draft: Draft | None = None

    @property
    def account(self) -> Account:
        return Account(self.credentials.table, "commands")


def draft_of(
    submission: Submission,
    head: Position,
    state: TableState,
    seat: Seat,
    holder: str,
    history: History,
    watch: Watch | None,
) -> Draft:
    """`holder` is the seat whose token was sent, and `seat` the one that it acts as."""
    table, now, via = submission.credentials.table, datetime.now(UTC), None if seat.id == holder else holder
    chance = (submission.dice or SameDice()).chance()
    decided = decide(state, submission.command, Context(chance, seat, via, now, history, watch=watch))
    reply = submission.render(outcome_for(decided, seat, minimal=submission.minimal))
    entry = entry_of(table, decided.events, decided.state, decided.stored)
    history.remember(decided, entry.characters)
    return Draft(reply, Appended(table, head, decided.events, decided.state), entry, now)
