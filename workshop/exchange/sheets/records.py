"""Tells a table's records from its other rows: comments, repeated headers, and rows that describe the columns."""

import re
from collections.abc import Mapping

from workshop.exchange.sheets.columns import VERSION, spelling, spellings_of
from workshop.exchange.sheets.header import Cells, Header, is_blank, is_comment, repeats
from workshop.specs import Invalid, Number, Spec, StatusRef
from workshop.specs.scalars import ID

TYPE_NAME = re.compile(
    r"(str(ing)?|text|u?int(eger)?|long|float|double|number|bool(ean)?|enum|list|array|json"
    r"|c|s|cs|client|server|both|字符串|文本|整数|整型|浮点[数型]?|布尔值?)(8|16|32|64)?([^\w\s-].*)?",
    re.I,
)
"""As table tools write them above a column, with what follows in `string[]` or `int#ref=item`."""
ID_DESCRIPTION = re.compile(r"(?<![a-z])(id|identifier|key)(?![a-z])|[编編][号號]|[标標][识識]|主[键鍵]", re.I)
NUMBERING = re.compile(r"#\d+")

NumberedRows = list[tuple[int, Cells]]


def records_among(rows: NumberedRows, header: Header, columns: dict[int, str]) -> tuple[NumberedRows, list[int]]:
    """The records, and the number of each row that is left out although it might be one."""
    id_place = next((place for place, name in columns.items() if name == "id"), min(columns))
    id_titles = {text for text, names in spellings_of(header.kind).items() if columns[id_place] in names}
    is_numbered = id_place > 0 and all(NUMBERING.fullmatch(_text(cells, 0)) for _number, cells in rows)
    records, doubtful = NumberedRows(), []
    for number, cells in rows:
        id_text = _text(cells, id_place)
        first = next(place for place, cell in enumerate(cells) if not is_blank(cell))
        if is_comment(id_text) or (spelling(id_text) in id_titles and repeats(header, columns, cells)):
            continue
        if is_comment(cells[first]) and not is_numbered and not _is_status(header, columns.get(first, "")):
            if id_text and first in columns:
                doubtful.append(number)
        elif not records and _is_legend(id_text, cells, header, columns):
            if ID.fullmatch(id_text):
                doubtful.append(number)
        else:
            records.append((number, cells))
    return records, doubtful


def _text(cells: Cells, place: int) -> str:
    return "" if place >= len(cells) or is_blank(cells[place]) else str(cells[place]).strip()


def _is_status(header: Header, name: str) -> bool:
    """Such a cell may start with # and an index."""
    return isinstance(header.kind.specs.get(name), StatusRef)


def _is_legend(id_text: str, cells: Cells, header: Header, columns: Mapping[int, str]) -> bool:
    """A row of types, units or descriptions has no real id, and words where the numbers belong."""
    texts = {name: text for place, name in columns.items() if (text := _text(cells, place))}
    specs = header.kind.specs
    numbers = [text for name, text in texts.items() if name == VERSION or isinstance(specs[name], Number)]
    if any(re.fullmatch(r"[-+.]?\d[\d.,\s]*\S{0,4}", text) for text in numbers):
        return False
    if ID_DESCRIPTION.search(id_text) and not ID.fullmatch(id_text):
        return True
    if id_text and not TYPE_NAME.fullmatch(id_text) and not ID_DESCRIPTION.fullmatch(id_text):
        return False
    if numbers:
        return True
    return bool(id_text) and all(
        name == "id" or TYPE_NAME.fullmatch(text) or not _is_value(specs[name], text) for name, text in texts.items()
    )


def _is_value(spec: Spec, text: str) -> bool:
    try:
        spec.parse(text)
    except Invalid:
        return False
    return True
