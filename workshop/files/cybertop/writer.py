from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from workshop.catalogue import Entry
from workshop.files.cybertop import database
from workshop.files.cybertop.assets import asset_files, write_assets
from workshop.files.cybertop.layout import FORMAT, SLOT_NAMES, TABLE_OF
from workshop.files.cybertop.rows import row_for
from workshop.files.kept import Kept, Source, merged
from workshop.files.reading import listed, naming
from workshop.kinds import Kind
from workshop.specs.base import Invalid, quoted

DATABASE = "data/cyber_top.db"


def write_cybertop(content: Mapping[Kind, list[Entry]], folder: Path) -> list[str]:
    """In an existing save, other tables, rows, columns, keys and images stay. Returns notes on those."""
    notes: list[str] = []
    files = asset_files(content, notes)
    path = folder / DATABASE
    path.parent.mkdir(parents=True, exist_ok=True)
    with naming(str(path)), database.opened(path) as connection:
        connection.execute("BEGIN IMMEDIATE")
        database.create_tables(connection)
        for table in database.TABLES:
            existing = {row["id"]: row for row in database.read_rows(connection, table)}
            ours = {kind: entries for kind, entries in content.items() if TABLE_OF[kind] == table}
            database.upsert(connection, table, _changed_rows(table, ours, existing))
            if ours and existing:
                note = _("%(file)s keeps entries that this export lacks: %(ids)s.")
                notes.append(note % {"file": f"{DATABASE} [{table}]", "ids": listed(existing)})
        write_assets(files, folder / "assets", notes)
        connection.execute("COMMIT")
    return notes


def _changed_rows(table: str, content: Mapping[Kind, list[Entry]], existing: dict[Any, Source]) -> list[Source]:
    """Takes the rows that are ours out of `existing`."""
    rows = []
    for kind, entries in content.items():
        for entry in entries:
            source, there = Kept.of(entry, FORMAT).source, existing.pop(entry["id"], None)
            if there is not None:
                if there.get("slot") != SLOT_NAMES.get(kind):
                    message = _("Nothing was exported: the save uses the id %s for a part of another slot.")
                    raise Invalid(message % quoted(entry["id"]))
                source = source or {}
                with suppress(Invalid):  # The game cannot read such a row either.
                    source = merged(source, database.parsed(table, there))
            if (row := row_for(kind, entry, source)) and (stored := database.as_stored(table, row)) != there:
                rows.append(stored)
    return rows
