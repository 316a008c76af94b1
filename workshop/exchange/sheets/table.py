"""Reads rows of cells, from a CSV file or a worksheet, as records."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from workshop.content.kinds import TUNING_ID
from workshop.exchange.bosses import Bosses, enemies_after, name_boss
from workshop.exchange.reading import Fault, ReadFiles, Row, listed
from workshop.exchange.sheets.cells import NOTHING, cell_reader
from workshop.exchange.sheets.columns import VERSION, labels_of, spelling, spellings_of
from workshop.exchange.sheets.header import MOST_COLUMNS, Cells, Header, is_blank, is_comment
from workshop.exchange.sheets.records import records_among
from workshop.exchange.sheets.untouched import restore_untouched
from workshop.specs import Invalid, Number
from workshop.specs.base import quoted
from workshop.specs.numbers import Notation, read_whole
from workshop.specs.references import with_statuses

HIGHEST_VERSION = 1_000_000_000
REMARKS = re.compile(r"(design(er)?s?|my|策划)?(remarks?|notes?|comments?|todo|opmerking(en)?|备注|注释)|unnamed\d+")
TOTALS = re.compile("(sub|grand)?(total|totaal)s?|sum|average|[合总小]计")


@dataclass
class Table:
    file: str
    header: Header
    rows: list[tuple[int, Cells]]
    """Those below the header that hold anything, each with the number that a spreadsheet shows."""
    is_csv: bool


def filled_rows(rows: Iterator[Cells]) -> Iterator[tuple[int, Cells]]:
    return ((number, cells) for number, cells in enumerate(rows, 1) if not all(map(is_blank, cells)))


def read_table(reading: ReadFiles, table: Table) -> None:
    kind = table.header.kind
    columns = _columns(reading, table)
    statuses = reading.draft.every("status")
    specs = {place: with_statuses(kind.specs[name], statuses) for place, name in columns.items() if name != VERSION}
    records, doubtful = records_among(table.rows, table.header, columns)
    if doubtful:
        note = _("%(file)s: these rows are taken for comments or descriptions, and left out: %(rows)s.")
        reading.notes.append(note % {"file": table.file, "rows": listed(doubtful)})
    numeric = [place for place, spec in specs.items() if isinstance(spec, Number)]
    notation = Notation.of({cells[place] for _number, cells in records for place in numeric if place < len(cells)})
    readers = [(place, spec.name, cell_reader(spec, notation, formulas=table.is_csv)) for place, spec in specs.items()]
    version_place = next((place for place, name in columns.items() if name == VERSION), MOST_COLUMNS)
    rows, bosses = {}, Bosses(enemies_after(reading) if kind.key == "wave" else ())
    # The id comes first, since a boss given by type depends on which wave it is.
    readers.sort(key=lambda reader: reader[1] != "id")
    for number, cells in records:
        row = reading.add(kind, table.file, number, {"id": TUNING_ID} if kind.is_single else {})
        for place, name, read in readers:
            if place < len(cells) and name == "boss_id" and bosses.is_type(cells[place]):
                name_boss(row, cells[place], reading.draft.get("wave", row.id), bosses)
            elif place < len(cells):
                try:
                    if (value := read(cells[place])) is not NOTHING:
                        row.values[name] = value
                except Invalid as error:
                    row.refuse(name, error)
        if version_place < len(cells):
            _read_version(row, cells[version_place])
        _check_shape(row, cells, len(table.header.cells))
        rows[row] = cells
    restore_untouched(reading.draft, kind, specs, rows, is_csv=table.is_csv)


def _columns(reading: ReadFiles, table: Table) -> dict[int, str]:
    kind, columns = table.header.kind, dict[int, str]()
    if not all(map(is_blank, table.header.cells[MOST_COLUMNS:])):
        raise Invalid(_("A table may have at most %(count)d columns.") % {"count": MOST_COLUMNS})
    for place, title in enumerate(table.header.cells[:MOST_COLUMNS]):
        letter = get_column_letter(place + 1)
        names = spellings_of(kind).get(spelling(title), [])
        if is_blank(title) or (not names and REMARKS.fullmatch(spelling(title))):
            if any(place < len(cells) and not is_blank(cells[place]) for _number, cells in table.rows):
                note = _("%(file)s: column %(letter)s names no field and is left out.")
                reading.notes.append(note % {"file": table.file, "letter": letter})
        elif not is_comment(title):
            if len(names) == 1 and names[0] in columns.values():
                raise Invalid(_("Two columns hold %(field)s. Remove one.") % {"field": names[0]})
            if len(names) == 1:
                columns[place] = names[0]
            else:
                reading.faults.append(Fault(table.file, _unknown_column(table.header, letter, str(title), names)))
    if not columns:
        raise Invalid(_("The table is empty."))
    return columns


def _unknown_column(header: Header, letter: str, title: str, meanings: Sequence[str]) -> str:
    parts = {"letter": letter, "title": quoted(title), "kind": header.kind.key}
    if near := meanings or difflib.get_close_matches(title[:64].lower(), labels_of(header.kind), 1, 0.7):
        message = _("Column %(letter)s, %(title)s, names no one field of %(kind)s. Did you mean %(fields)s?")
        return message % {**parts, "fields": " / ".join(near)}
    return _("Column %(letter)s, %(title)s, is no field of %(kind)s. Start its header with # to leave it out.") % parts


def _read_version(row: Row, cell: object) -> None:
    try:
        row.version = None if is_blank(cell) else read_whole(cell, 1, HIGHEST_VERSION)
    except Invalid as error:
        row.refuse(VERSION, error)


def _check_shape(row: Row, cells: Cells, width: int) -> None:
    if not all(map(is_blank, cells[width:])):
        row.faults.clear()
        row.refuse("", _("The row has more cells than the header. Is a comma or a quotation mark out of place?"))
    elif "id" not in row.values and not any(fault.field == "id" for fault in row.faults):
        row.refuse("id", _("The row has no id."))
    elif TOTALS.fullmatch(row.id.lower()) and not row.values.get("name") and row.id.lower() != row.id:
        row.faults.clear()
        row.refuse("id", _("This looks like a row of totals. Remove it, or give the record a name."))
    for fault in row.faults:
        fault.id = row.id
