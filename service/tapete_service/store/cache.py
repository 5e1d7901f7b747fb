"""The states of the tables that were used last."""

from sqlalchemy import Connection

from tapete_engine.table.state import TableState
from tapete_service.store.log import SNAPSHOT_EVERY, Log
from tapete_service.store.positions import Position
from tapete_service.store.recent import Recent


class States(Recent[tuple[Position, TableState]]):
    """Only committed states go in, and none is used unless the log still has the event that led to it."""

    def at(self, connection: Connection, table: str, head: Position, *, hurried: bool = False) -> TableState:
        log, known = Log(connection, table, hurried=hurried), None
        if kept := self.get(table):
            position, state = kept
            if position == head:
                return state
            if 0 < head.seq - position.seq <= SNAPSHOT_EVERY and log.has(position):
                known = state
        state = log.state_at(head.seq, known)
        self.put(table, (head, state))
        return state
