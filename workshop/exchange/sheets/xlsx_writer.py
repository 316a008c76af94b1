import datetime
import io
import zipfile
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.writer.excel import ExcelWriter

from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.exchange.output import zipped
from workshop.exchange.reading import MOST_ROWS
from workshop.exchange.sheets.cells import cell_text
from workshop.exchange.sheets.columns import VERSION, exported_specs, header_of, labels_of
from workshop.specs import Choice, Flag, Number, Spec, StatusRef
from workshop.specs.references import with_statuses

LONGEST_LIST = 255
TEXT_FORMAT = "@"
EPOCH = datetime.datetime(2000, 1, 1)
HEADER_STYLES = (
    (Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="1E2430")),
    (Font(color="1E2430"), PatternFill("solid", fgColor="FCE9C2")),
)


def xlsx_of(content: Mapping[Kind, list[Entry]], statuses: Sequence[Entry]) -> bytes:
    workbook = openpyxl.Workbook(write_only=True)
    for kind, entries in content.items():
        _fill(workbook.create_sheet(kind.key), kind, entries, statuses)
    return workbook_bytes(workbook)


def workbook_bytes(workbook: openpyxl.Workbook) -> bytes:
    workbook.properties.creator = "Spinforge"
    workbook.properties.created = workbook.properties.modified = EPOCH
    # `Workbook.save` would stamp the file and each of its parts with the time.
    buffer = io.BytesIO()
    ExcelWriter(workbook, zipfile.ZipFile(buffer, "w")).save()
    with zipfile.ZipFile(buffer) as parts:
        return zipped((name, parts.read(name)) for name in parts.namelist())


def _fill(sheet: Any, kind: Kind, entries: list[Entry], statuses: Sequence[Entry]) -> None:
    specs, names = [with_statuses(spec, statuses) for spec in exported_specs(kind)], header_of(kind)
    sheet.freeze_panes = "B3"
    sheet.row_dimensions[2].height = 32
    for number, spec in enumerate(specs, 1):
        letter = get_column_letter(number)
        sheet.column_dimensions[letter].width = max(len(spec.name) + 3, 16 if isinstance(spec, Number) else 24)
        if dropdown := _dropdown(spec):
            dropdown.add(f"{letter}3:{letter}{MOST_ROWS + 2}")
            sheet.data_validations.append(dropdown)
        elif not isinstance(spec, Number):
            # So that 007 or 1-2, typed into a new row, stays as it is too.
            sheet.column_dimensions[letter].number_format = TEXT_FORMAT
    for titles, (font, fill) in zip((names, map(labels_of(kind).get, names)), HEADER_STYLES, strict=True):
        cells = [WriteOnlyCell(sheet, title) for title in titles]
        for cell in cells:
            cell.font, cell.fill, cell.alignment = font, fill, Alignment(wrap_text=True, vertical="center")
        sheet.append(cells)
    writers = [(spec, spec.name, bool(spec.conditions), _cell_writer(sheet, spec)) for spec in specs]
    for entry in entries:
        row = [
            None if conditional and entry[name] == spec.default and not spec.applies(entry) else write(entry[name])
            for spec, name, conditional, write in writers
        ]
        sheet.append([*row, entry.get(VERSION)])


def _labels(spec: Spec) -> Mapping[Any, str]:
    if isinstance(spec, StatusRef):
        return spec.names.file_labels
    return spec.reader.labels if isinstance(spec, Choice) else {}


def _dropdown(spec: Spec) -> DataValidation | None:
    options = ",".join(("TRUE", "FALSE") if isinstance(spec, Flag) else _labels(spec).values())
    if len(options) > LONGEST_LIST:
        options = ",".join(map(str, _labels(spec)))
    if not 0 < len(options) <= LONGEST_LIST:
        return None
    # A status may be added after the export, or on another sheet.
    strict = not isinstance(spec, StatusRef)
    return DataValidation(type="list", formula1=f'"{options}"', allow_blank=True, showErrorMessage=strict)


def _cell_writer(sheet: Any, spec: Spec) -> Callable[[Any], Any]:
    def number(value: float) -> Any:
        if float(f"{value:.16g}") == value:
            return value
        # openpyxl would round to 16 digits, and π/3 needs 17.
        cell = WriteOnlyCell(sheet, repr(value))
        cell.data_type = "n"
        return cell

    def text(value: Any) -> Any:
        if not (shown := cell_text(spec, value, formulas=False)):
            return None
        cell = WriteOnlyCell(sheet, shown)
        cell.data_type, cell.number_format = "s", TEXT_FORMAT
        return cell

    if labels := _labels(spec):
        return lambda value: labels.get(value, value)
    if isinstance(spec, Flag):
        return bool
    return number if isinstance(spec, Number) else text
