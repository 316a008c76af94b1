"""The three tables of cyber_top.db that hold content. A row is a dict, with its JSON column parsed."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import orjson
from django.utils.translation import gettext as _

from workshop.exchange.json_text import parse_json
from workshop.exchange.kept import Source
from workshop.specs import Invalid

SIGNATURE = b"SQLite format 3\0"
TEXT = "TEXT NOT NULL"
KEY = "TEXT PRIMARY KEY"
TABLES = {
    "parts": {
        "id": KEY,
        "slot": TEXT,
        "kind": TEXT,
        "spec_json": TEXT,
        "balance_version": "INTEGER NOT NULL DEFAULT 1",
    },
    "builds": {
        "id": KEY,
        **dict.fromkeys(("top_id", "weapon_id", "shaft_id", "chassis_id", "screw_id"), TEXT),
        "note": "TEXT",
    },
    "maps": {
        "id": KEY,
        "name": TEXT,
        "arena_radius": "REAL NOT NULL DEFAULT 12.0",
        "placements_json": "TEXT NOT NULL DEFAULT '[]'",
    },
}
JSON_COLUMNS = {"parts": "spec_json", "maps": "placements_json"}
LONGEST_VALUE = 2**24


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
            database.execute("PRAGMA trusted_schema = OFF")
            yield database
    except sqlite3.Error as error:
        raise Invalid(_("The database is damaged, cut off or in use (%(cause)s).") % {"cause": error}) from None


def tables_in(database: sqlite3.Connection) -> list[str]:
    """Real tables only: a view could compute for ever."""
    found = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage")}
    return [table for table in TABLES if table in found]


def count_rows(database: sqlite3.Connection, table: str) -> int:
    return int(database.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def read_rows(database: sqlite3.Connection, table: str) -> list[Source]:
    """With their JSON still as text."""
    present = {name for _number, name, *_rest in database.execute(f"PRAGMA table_info({table})")}
    columns = [column for column in TABLES[table] if column in present]
    if missing := TABLES[table].keys() - present - {"balance_version"}:
        raise Invalid(_("The table %(table)s has no column %(column)s.") % {"table": table, "column": min(missing)})
    return [
        {column: _plain(cell) for column, cell in zip(columns, cells, strict=True)}
        for cells in database.execute(f"SELECT {', '.join(columns)} FROM {table}")
    ]


def _plain(cell: Any) -> Any:
    return cell.decode(errors="replace") if isinstance(cell, bytes) else cell


def parsed(table: str, row: Source) -> Source:
    """Raises Invalid."""
    column = JSON_COLUMNS.get(table)
    return {**row, column: parse_json(str(row[column]))} if column else row


def as_stored(table: str, row: Source) -> Source:
    column = JSON_COLUMNS.get(table)
    return {**row, column: orjson.dumps(row[column]).decode()} if column else row


def create_tables(database: sqlite3.Connection) -> None:
    for table, columns in TABLES.items():
        definitions = ",\n".join(f"    {column} {definition}" for column, definition in columns.items())
        database.execute(f"CREATE TABLE IF NOT EXISTS {table} (\n{definitions}\n)")


def delete(database: sqlite3.Connection, table: str, ids: Iterable[str]) -> None:
    database.executemany(f"DELETE FROM {table} WHERE id = ?", [(key,) for key in sorted(ids)])


def upsert(database: sqlite3.Connection, table: str, rows: Sequence[Mapping[str, Any]]) -> None:
    """Columns that a later version of the game has added keep their values."""
    columns = list(TABLES[table])
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns[1:])
    marks = ", ".join(f":{column}" for column in columns)
    if rows:
        database.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks}) ON CONFLICT (id) DO UPDATE SET {updates}",
            rows,
        )
