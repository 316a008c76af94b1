import io
import re
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePosixPath
from typing import Any

import openpyxl
from django.utils.translation import gettext as _

from workshop.exchange.archives import Archive
from workshop.exchange.reading import MOST_ROWS, Fault, ReadFiles, Unreadable, naming
from workshop.exchange.sheets.cells import UNCALCULATED
from workshop.exchange.sheets.columns import kinds_named_in, names_other_kind
from workshop.exchange.sheets.header import (
    MOST_COLUMNS,
    ROWS_SEARCHED,
    Cells,
    Header,
    NoHeader,
    find_header,
    is_comment,
)
from workshop.exchange.sheets.merges import Merges
from workshop.exchange.sheets.table import Table, filled_rows, read_table
from workshop.exchange.sheets.translations import is_translations_header, read_translations

LAST_SHEET_ROW = 1_048_576
FORMULA_WITHOUT_RESULT = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")

# It warns of every feature that it does not load, none of which holds data.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_xlsx(reading: ReadFiles, file: str, data: bytes) -> None:
    stem, failures, found = PurePosixPath(file).stem, list[tuple[str, NoHeader]](), False
    sheets = _sheets(file, data)
    for title, (rows, merges) in sheets.items():
        place = f"{file} [{title}]"
        if len(sheets) > 1 and names_other_kind(title, reading.only):
            continue
        with naming(place):
            top = list(islice(rows, ROWS_SEARCHED))
            if starts := [at for at, (_number, cells) in enumerate(top) if is_translations_header(cells)]:
                read_translations(reading, place, chain(top[starts[0] :], rows))
                found = True
                continue
            try:
                header = find_header([cells for _number, cells in top], [title, stem], reading.only)
            except NoHeader as error:
                if top:
                    failures.append((place, error))
                    _leave_out(reading, place, error, was_meant=bool(kinds_named_in([title])))
                continue
            _read_sheet(reading, place, header, [*top, *islice(rows, MOST_ROWS + 2 * ROWS_SEARCHED)], merges)
            found = True
    if not found:
        raise Unreadable(*failures[0]) if failures else Unreadable(file, _("No sheet holds such content."))


def _leave_out(reading: ReadFiles, place: str, cause: NoHeader, *, was_meant: bool) -> None:
    if was_meant:
        reading.faults.append(Fault(place, str(cause)))
    else:
        reading.notes.append(_("%(file)s is left out: %(cause)s") % {"file": place, "cause": cause})


def _read_sheet(reading: ReadFiles, place: str, header: Header, rows: list[tuple[int, Cells]], merges: Merges) -> None:
    # A sheet stores no trailing empty cells, and a cell that was cleared must still clear its field.
    width = max(len(cells) for _number, cells in rows)
    reading.expect(place, len(rows) - 2 * ROWS_SEARCHED)
    header.cells = [*header.cells, *[None] * (width - len(header.cells))]
    body = [(number, [*cells, *[None] * (width - len(cells))]) for number, cells in rows[header.place + 1 :]]
    read_table(reading, Table(place, header, list(merges.filled(body)), is_csv=False))


def _damaged(file: str, error: Exception) -> Unreadable:
    return Unreadable(file, _("The workbook is damaged or cut off (%(cause)s).") % {"cause": str(error)[:120]})


def _sheets(file: str, data: bytes) -> dict[str, tuple[Iterator[tuple[int, Cells]], Merges]]:
    """The sheets that are neither hidden nor commented out, each read only when it is asked for."""
    try:
        merges, lacks_results = {}, False
        # Every part is read here first, since openpyxl would inflate one that lies about its size.
        for name, part in Archive(data).items():
            merges[name] = Merges(part)
            lacks_results |= name.startswith("xl/worksheets/") and bool(FORMULA_WITHOUT_RESULT.search(part))
        results, formulas = _open(data, data_only=True), _open(data, data_only=False) if lacks_results else None
        return {
            sheet.title: (
                filled_rows(_cells(file, sheet, formulas and formulas[sheet.title])),
                merges[sheet._worksheet_path],
            )
            for sheet in results.worksheets
            if sheet.sheet_state == "visible" and not is_comment(sheet.title)
        }
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise _damaged(file, error) from None


def _open(data: bytes, *, data_only: bool) -> Any:
    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)


def _cells(file: str, results: Any, formulas: Any) -> Iterator[Cells]:
    try:
        # Some programs record a sheet's size wrongly, which would hide rows.
        results.reset_dimensions()
        if formulas is None:
            yield from (cells[:MOST_COLUMNS] for cells in islice(results.values, LAST_SHEET_ROW))
            return
        formulas.reset_dimensions()
        for cells, sources in islice(zip(results.rows, formulas.values, strict=True), LAST_SHEET_ROW):
            yield [
                UNCALCULATED if cell.value is None and cell.data_type == "n" and source is not None else cell.value
                for cell, source in zip(cells[:MOST_COLUMNS], sources, strict=False)
            ]
    except Exception as error:
        raise _damaged(file, error) from None
