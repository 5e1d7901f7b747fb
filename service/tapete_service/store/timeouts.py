"""Applies a table's overdue deadlines, so that one which cannot be applied holds up no other."""

import logging
from datetime import datetime

from tapete_engine.base.refusal import Refusal
from tapete_engine.referee.commands.decisions import ExpireDeadlines, overdue_one_by_one
from tapete_engine.referee.decide import Decided, decide
from tapete_engine.table.play import Context
from tapete_engine.table.state import TableState
from tapete_service.entropy import fair_chance

_log = logging.getLogger(__name__)

# Each is a command in the same transaction. Any more wait for the next look at the deadlines.
MAX_ONE_BY_ONE = 10


def time_out(table: str, state: TableState, now: datetime) -> Decided:
    """One command for all, or else one for each. Some deadline has to be overdue."""
    try:
        return _decided(state, ExpireDeadlines(), now)
    except Exception:
        _log.debug("The deadlines of table %s are applied one by one", table)
    each: list[Decided] = []
    while len(each) < MAX_ONE_BY_ONE and (command := next(overdue_one_by_one(state, now), None)):
        each.append(_applied_or_left_to_the_gm(table, state, command, now))
        state = each[-1].state
    return each[-1]._replace(events=tuple(event for one in each for event in one.events))


def _applied_or_left_to_the_gm(table: str, state: TableState, command: ExpireDeadlines, now: datetime) -> Decided:
    try:
        return _decided(state, command, now)
    except Refusal as refusal:
        _log.warning(
            "A timeout was refused, and goes to the GM", extra={"fields": {"table": table, "code": refusal.code}}
        )
    except Exception:
        _log.exception("A timeout failed, and goes to the GM", extra={"fields": {"table": table}})
    return _decided(state, command.but(to_gm=True), now)


def _decided(state: TableState, command: ExpireDeadlines, now: datetime) -> Decided:
    return decide(state, command, Context(fair_chance(), now=now))
