"""Statements over many rows at once."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Row, Table

# SQLite keeps a compiled statement for each length, so long ones would hold much memory.
_MAX_ROWS = 50

Rows = Sequence[tuple[object, ...]]


def insert_rows(connection: Connection, table: Table, rows: Rows, *, updating: Sequence[str] = ()) -> None:
    """Each row has a value for every column, in the table's order. One that exists only gets those of `updating`.

    The drivers' `executemany` will not do. SQLite's gives up the interpreter for each row. PostgreSQL's is a pipeline,
    and a replica that froze inside one would not count as idle, so it would keep its table for good.
    """
    start, end = f"INSERT INTO {table.name} ({', '.join(table.c.keys())})", ""
    if updating:
        changes = ", ".join(f"{name} = excluded.{name}" for name in updating)
        end = f" ON CONFLICT ({', '.join(table.primary_key.columns.keys())}) DO UPDATE SET {changes}"
    for values, parameters in _in_chunks(connection, rows):
        connection.exec_driver_sql(f"{start} {values}{end}", parameters)


def select_rows(connection: Connection, table: Table, keys: Rows) -> Iterator[Row[Any]]:
    """By primary key. Given a list of keys after `IN`, either database may scan where this looks each one up."""
    names = table.primary_key.columns.keys()
    columns = ", ".join(f"stored.{column.name}" for column in table.c)
    same = " AND ".join(f"stored.{name} = wanted.{name}" for name in names)
    select = f"SELECT {columns} FROM wanted CROSS JOIN {table.name} AS stored WHERE {same}"
    for values, parameters in _in_chunks(connection, keys):
        yield from connection.exec_driver_sql(
            f"WITH wanted ({', '.join(names)}) AS ({values}) {select}", parameters
        ).all()


def update_rows(
    connection: Connection, table: Table, match: Sequence[str], assign: Sequence[str], rows: Rows, condition: str
) -> Iterator[Any]:
    """Each row has the values to `match`, and then those to `assign`. Gives the first column of those that changed."""
    same = (f"{table.name}.{name} = given.column{number}" for number, name in enumerate(match, 1))
    changes = ", ".join(f"{name} = given.column{number}" for number, name in enumerate(assign, len(match) + 1))
    ending = f"WHERE {' AND '.join((*same, condition))} RETURNING {match[0]}"
    for values, parameters in _in_chunks(connection, rows):
        statement = f"UPDATE {table.name} SET {changes} FROM ({values}) AS given {ending}"
        yield from connection.exec_driver_sql(statement, parameters).scalars().all()


def _in_chunks(connection: Connection, rows: Rows) -> Iterator[tuple[str, tuple[object, ...]]]:
    """A `VALUES` clause and its parameters, for some of the rows at a time."""
    if rows:
        mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
        marks = f"({', '.join([mark] * len(rows[0]))})"
        for first in range(0, len(rows), _MAX_ROWS):
            some = rows[first : first + _MAX_ROWS]
            yield "VALUES " + ", ".join([marks] * len(some)), tuple(chain.from_iterable(some))
