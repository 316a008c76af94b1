"""The translators' workbook: a row for each text to translate, and one column to fill in."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, PatternFill
from openpyxl.utils import get_column_letter

from workshop.content.kinds import Kind, kind_named
from workshop.content.translating import LONGEST_SOURCE, Passage
from workshop.exchange.reading import MOST_ROWS, Fault, ReadFiles, Row
from workshop.exchange.sheets.cells import cell_reader, guarded
from workshop.exchange.sheets.columns import VERSION, spelling
from workshop.exchange.sheets.header import Cells, is_blank, is_comment
from workshop.exchange.sheets.xlsx_writer import HEADER_STYLES, TEXT_FORMAT, workbook_bytes
from workshop.specs import Invalid, Spec, Text
from workshop.specs.base import not_one_of
from workshop.specs.enums import Language
from workshop.specs.numbers import Notation, read_whole
from workshop.specs.scalars import read_id
from workshop.specs.text import field_in
from workshop.store.draft import Draft

WIDTHS = {
    "kind": 12,
    "id": 22,
    "field": 16,
    "source": 50,
    "translation": 50,
    "earlier_source": 40,
    "earlier_translation": 40,
    VERSION: 9,
}
NEEDED = ("kind", "id", "field", "translation")
TO_FILL = PatternFill("solid", fgColor="FFF8E6")
WRAPPED = Alignment(wrap_text=True, vertical="top")


@dataclasses.dataclass(slots=True, eq=False)
class TranslatedRow(Row):
    sources: dict[str, str] = dataclasses.field(default_factory=dict)
    """By field, what the workbook showed beside the translation."""


def translations_xlsx(draft: Draft, language: str, wanted: Sequence[Passage]) -> bytes:
    """As many as one import takes. A stale text's cell starts empty too, so that only what was looked at returns."""
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet(f"translations {language}")
    sheet.freeze_panes = "A2"
    for number, width in enumerate(WIDTHS.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    titles = [WriteOnlyCell(sheet, name) for name in WIDTHS]
    for cell in titles:
        cell.font, cell.fill = HEADER_STYLES[0]
    sheet.append(titles)
    kinds = {one.kind for one in wanted}
    versions = {found["uid"]: found[VERSION] for kind in kinds for found in draft.select(kind, [VERSION])}
    for one in wanted[:MOST_ROWS]:
        texts = (one.kind.key, one.entry["id"], one.spec.name, one.source, "", one.former_source, one.text)
        cells = [_text_cell(sheet, text) for text in texts]
        cells[list(WIDTHS).index("translation")].fill = TO_FILL
        sheet.append([*cells, versions.get(one.entry["uid"])])
    return workbook_bytes(workbook)


def _text_cell(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, guarded(text, formulas=False) or None)
    cell.data_type, cell.number_format, cell.alignment = "s", TEXT_FORMAT, WRAPPED
    return cell


def is_translations_header(cells: Cells) -> bool:
    return {spelling(cell) for cell in cells}.issuperset(NEEDED)


def read_translations(reading: ReadFiles, file: str, rows: Iterable[tuple[int, Cells]]) -> None:
    """The rows from the header on. One record's texts become one row of the import, whatever sheets they are on."""
    remaining = iter(rows)
    names = [spelling(cell) for cell in next(remaining)[1]]
    records = {(row.kind, row.id): row for row in reading.rows if isinstance(row, TranslatedRow)}
    for count, (number, cells) in enumerate(remaining, 1):
        reading.expect(file, count - len(reading.rows))
        line = dict(zip(names, cells, strict=False))
        if not is_blank(line.get("translation")) and not is_comment(cells[0]):
            try:
                _read_line(reading, records, file, number, line)
            except Invalid as error:
                kind, record_id, field = (str(line.get(name) or "") for name in NEEDED[:3])
                reading.faults.append(Fault(file, str(error), number, kind[:20], record_id, field))


def _read_line(
    reading: ReadFiles, records: dict[tuple[Kind, str], TranslatedRow], file: str, number: int, line: dict[str, Any]
) -> None:
    kind, record_id, name = (str(line.get(column) or "").strip() for column in NEEDED[:3])
    if not reading.wants(chosen := kind_named(kind)):
        return
    passage = _passage(reading.draft, chosen, read_id(record_id), name)
    text = _read_cell(passage.spec, line["translation"])
    source = _read_cell(Text(passage.spec.section, "", longest=LONGEST_SOURCE), line.get("source"))
    version = None if is_blank(line.get(VERSION)) else read_whole(line[VERSION], 1, 2**31 - 1)
    if not (row := records.get((chosen, record_id))):
        row = records[chosen, record_id] = TranslatedRow(chosen, file, number, {"id": record_id}, version)
        reading.rows.append(row)
    if name in row.sources and row.values[name] != text:
        raise Invalid(_("An earlier row gives this text another translation."))
    row.values |= {field: value for field, value in passage.values_with(text).items() if value}
    row.sources[name] = source


def _read_cell(spec: Spec, cell: Any) -> str:
    return str(cell_reader(spec, Notation.of(()), formulas=False)(cell))


def _passage(draft: Draft, kind: Kind, record_id: str, name: str) -> Passage:
    """A translation never makes a record. The import follows one that was renamed, and asks about a deleted one."""
    texts = {field_in(field, language): (field, language) for field in kind.texts for language in Language.values}
    if name not in texts:
        raise not_one_of(name, texts)
    if not (entry := draft.get(kind.key, record_id)):
        last = draft.revisions.filter(kind=kind.key, record_id=record_id).order_by("batch").last()
        entry = (draft.get(kind.key, str(last.record_uid), "uid") or last.values) if last else None
    return Passage(kind, entry or draft.entry(kind.key, record_id), *texts[name])
