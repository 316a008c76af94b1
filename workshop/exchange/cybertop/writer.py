import sqlite3
import tempfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.exchange.assets_out import asset_files, write_assets
from workshop.exchange.cybertop import database
from workshop.exchange.cybertop.layout import BUILD_PARTS, CYBERTOP_ASSETS, FORMAT, SLOT_NAMES, TABLE_OF, TUNING
from workshop.exchange.cybertop.rows import row_for
from workshop.exchange.cybertop.tuning import TUNING_FILE, tuning_ron
from workshop.exchange.kept import Kept, Source, merged
from workshop.exchange.leftovers import leftover_notes, once_ours
from workshop.exchange.output import save, zipped
from workshop.exchange.reading import naming
from workshop.specs.base import Invalid, quoted
from workshop.store.draft import Draft

DATABASE = "data/cyber_top.db"


def write_cybertop(
    content: Mapping[Kind, list[Entry]], folder: Path, whole: Collection[Kind], draft: Draft
) -> list[str]:
    """In an existing save, other tables, rows, columns, keys and images stay. Returns notes on those.

    The content holds every record of the kinds in `whole`, so only of those can it tell what was deleted.
    """
    notes, files = [], asset_files(content, CYBERTOP_ASSETS)
    tunings = [tuning_ron(entry, folder / TUNING_FILE) for entry in content.get(TUNING, ())]
    if content.keys() & TABLE_OF.keys():
        path = folder / DATABASE
        path.parent.mkdir(parents=True, exist_ok=True)
        with naming(str(path)), database.opened(path) as connection:
            notes += _write_tables(draft, connection, content, whole)
            notes += write_assets(files, folder / "assets", CYBERTOP_ASSETS)
            connection.execute("COMMIT")
    for tuning in tunings:
        save(folder / TUNING_FILE, tuning)
    return notes


def cybertop_zip(draft: Draft, content: Mapping[Kind, list[Entry]]) -> bytes:
    """A new save. Its thousands of small images never touch the disk."""
    files = [(TUNING_FILE, tuning_ron(entry)) for entry in content.get(TUNING, ())]
    if content.keys() & TABLE_OF.keys():
        with tempfile.TemporaryDirectory() as scratch:
            with database.opened(path := Path(scratch, "save")) as connection:
                _write_tables(draft, connection, content, ())
                connection.execute("COMMIT")
            files.append((DATABASE, path.read_bytes()))
    assets = asset_files(content, CYBERTOP_ASSETS)
    return zipped([*files, *((f"assets/{name}", assets[name]) for name in sorted(assets))])


def _write_tables(
    draft: Draft, connection: sqlite3.Connection, content: Mapping[Kind, list[Entry]], whole: Collection[Kind]
) -> list[str]:
    """Leaves the transaction open."""
    connection.execute("BEGIN IMMEDIATE")
    database.create_tables(connection)
    notes = []
    # Builds go before parts: a part that a build still uses must stay, or the game crashes.
    for table in ("maps", "builds", "parts"):
        if ours := {kind: entries for kind, entries in content.items() if TABLE_OF.get(kind) == table}:
            others = _write_table(connection, table, ours)
            if kinds := [kind for kind in ours if kind in whole]:
                notes += _remove_leftovers(draft, connection, table, kinds, others)
    return notes


def _write_table(connection: sqlite3.Connection, table: str, content: Mapping[Kind, list[Entry]]) -> dict[Any, Source]:
    """Returns the rows that the content lacks, by id."""
    others = {row["id"]: row for row in database.read_rows(connection, table)}
    changed = []
    for kind, entries in content.items():
        for entry in entries:
            there = others.pop(entry["id"], None)
            if (row := _stored_row(kind, entry, there)) and row != there:
                changed.append(row)
    database.upsert(connection, table, changed)
    return others


def _remove_leftovers(
    draft: Draft, connection: sqlite3.Connection, table: str, kinds: list[Kind], others: Mapping[Any, Source]
) -> list[str]:
    builds = database.read_rows(connection, "builds") if table == "parts" and others else []
    unused = others.keys() - {build[column] for build in builds for column in BUILD_PARTS}
    removed = set().union(*(_once_ours(draft, kind, unused, others) for kind in kinds))
    database.delete(connection, table, removed)
    return leftover_notes(f"{DATABASE} [{table}]", others.keys() - removed, removed)


def _stored_row(kind: Kind, entry: Entry, there: Source | None) -> Source | None:
    table, source = TABLE_OF[kind], Kept.of(entry, FORMAT).source
    if there is not None:
        if there.get("slot") != SLOT_NAMES.get(kind):
            message = _("Nothing was exported: the save uses the id %s for a part of another slot.")
            raise Invalid(message % quoted(entry["id"]))
        source = source or {}
        with suppress(Invalid):  # The game cannot read such a row either.
            source = merged(source, database.parsed(table, there))
    row = row_for(kind, entry, source)
    return row and database.as_stored(table, row)


def _once_ours(draft: Draft, kind: Kind, ids: set[Any], rows: Mapping[Any, Source]) -> set[str]:
    return once_ours(draft, kind, ids, lambda entry: _stored_row(kind, entry, None) == rows[entry["id"]])
