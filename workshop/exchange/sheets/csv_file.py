import csv
import io
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.exchange.decoding import check_crowding
from workshop.exchange.reading import MOST_ROWS, ReadFiles
from workshop.exchange.sheets.cells import cell_text, number_text
from workshop.exchange.sheets.columns import VERSION, exported_specs, header_of
from workshop.exchange.sheets.header import ROWS_SEARCHED, find_header, is_blank, scores_of
from workshop.exchange.sheets.table import Table, filled_rows, read_table
from workshop.specs import Choice, Invalid, Number

DELIMITERS = ",;\t|"
SAMPLE = 64 * 1024

# A crowded map's items, as a script writes them, are longer than the module allows a cell to be.
csv.field_size_limit(min(2**24, sys.maxsize))


def read_csv(reading: ReadFiles, file: str, text: str) -> None:
    text = text.rstrip("\x1a")
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(text[:SAMPLE], delimiter))
    # A sheet that is formatted to its very bottom ends in a million empty rows.
    text = text[: text.find("\n", len(text.rstrip(f"{delimiter}\r\n"))) + 1 or None]
    check_crowding(text, f"{delimiter}\r\n")
    rows = list(islice(filled_rows(rows_in(text, delimiter)), MOST_ROWS + 2 * ROWS_SEARCHED))
    header = find_header([cells for _number, cells in rows[:ROWS_SEARCHED]], [PurePosixPath(file).stem], reading.only)
    body = rows[header.place + 1 :]
    width = max(place for place, cell in enumerate(header.cells, 1) if not is_blank(cell))
    reading.expect(file, len(body) - ROWS_SEARCHED)
    read_table(reading, Table(file, header, body, is_csv=True))
    last = reading.rows[-1] if reading.rows and body else None
    if last and (last.file, last.number) == (file, body[-1][0]) and len(body[-1][1]) < width and text[-1] not in "\r\n":
        last.refuse("", _("The file ends in the middle of this row. Is it cut off?"))


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """The right delimiter is the one that reveals a header."""
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter)
    first = [cells for _number, cells in islice(filled_rows(rows), ROWS_SEARCHED)]
    return max(((max(scores_of(cells).values()), len(cells)) for cells in first), default=(0, 0))


def rows_in(text: str, delimiter: str) -> Iterator[list[str]]:
    # An open quotation mark swallows all that follows it, this last line included.
    lines = io.StringIO(f"{text}\n\0", newline="")
    number, cells = 0, ["\0"]
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):  # noqa: B007
            if not cells or not cells[-1].endswith("\n\0"):
                yield [] if cells == ["\0"] else cells
    except csv.Error as error:
        raise Invalid(_("Row %(row)d: %(cause)s") % {"row": number + 1, "cause": error}) from None
    if cells != ["\0"]:
        cause = _("A quotation mark is never closed. Is the file cut off?")
        raise Invalid(_("Row %(row)d: %(cause)s") % {"row": number, "cause": cause})


def csv_of(kind: Kind, entries: list[Entry]) -> bytes:
    columns = []
    for spec in exported_specs(kind):
        values = [entry[spec.name] for entry in entries]
        if isinstance(spec, Number):
            columns.append(list(map({value: number_text(spec, value) for value in set(values)}.__getitem__, values)))
        elif isinstance(spec, Choice):
            columns.append(list(map(spec.as_text, values)))
        else:
            columns.append([cell_text(spec, value, formulas=True) for value in values])
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow(header_of(kind))
    writer.writerows(zip(*columns, (entry.get(VERSION, "") for entry in entries), strict=True))
    return text.getvalue().encode("utf-8-sig")
