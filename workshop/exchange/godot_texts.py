"""Names and descriptions as the CSV file that Godot imports as translations: a key a row, a locale a column."""

import csv
import io
import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS, Kind
from workshop.exchange.decoding import check_crowding, decode
from workshop.exchange.output import sparing
from workshop.exchange.reading import Fault, ReadFiles, Row, naming_any
from workshop.exchange.sheets.csv_file import rows_in
from workshop.specs.base import Invalid, quoted
from workshop.specs.text import field_in, text_in, written_in
from workshop.store.tables import among

TEXTS_FILE = "content_translations.csv"
TRADITIONAL = "zh-hant"
LOCALES = {"en": "en", "zh": "zh_CN", TRADITIONAL: "zh_TW", "nl": "nl"}
LANGUAGE_OF = {
    **{locale.lower(): language for language, locale in LOCALES.items()},
    **{"zh": "zh", "zh_hans": "zh", "zh_hant": TRADITIONAL},
}
HEADER = re.compile(r'\s*"?keys"? *([,;\t])', re.IGNORECASE)
ESCAPES = {"\\": "\\", "n": "\n", "t": "\t", '"': '"', "'": "'"}

Cells = dict[str, str]
"""By language."""


@dataclass
class TextTable:
    header: list[str] = field(default_factory=lambda: ["keys"])
    delimiter: str = ","
    rows: dict[str, tuple[int, list[str]]] = field(default_factory=dict)
    """By key, the row's number and its cells."""

    @classmethod
    def read(cls, text: str) -> "TextTable":
        """Raises Invalid."""
        if not (found := HEADER.match(text)):
            raise Invalid(_("The first row must be %s.") % quoted(",".join(["keys", *LOCALES.values()])))
        check_crowding(text, f"{found[1]}\r\n")
        (_number, header), *body = (row for row in enumerate(rows_in(text, found[1]), 1) if any(row[1]))
        table = cls(header, found[1])
        for number, cells in body:
            if (key := cells[0].strip() or f"\0{number}") in table.rows:
                cause = _("The key %s is in an earlier row too.") % quoted(key)
            elif any(cells[len(header) :]):
                cause = _("It has more cells than the first row. Put a text with commas in quotation marks.")
            else:
                table.rows[key] = number, (cells + [""] * len(header))[: len(header)]
                continue
            raise Invalid(_("Row %(row)d: %(cause)s") % {"row": number, "cause": cause})
        return table

    @property
    def columns(self) -> dict[str, int]:
        """By language, the first that holds it."""
        names = reversed(list(enumerate(re.sub("[- ]", "_", name.strip().lower()) for name in self.header)))
        return {LANGUAGE_OF[name]: place for place, name in names if place and name in LANGUAGE_OF}


def _cell(entry: Entry, name: str, language: str) -> str:
    """Godot shows English in place of an empty cell, so only English needs a stand-in."""
    if language == "en":
        return text_in(entry, name, "en").strip() or (entry["id"] if name == "name" else "")
    if language == TRADITIONAL:
        return text_in(entry, name, TRADITIONAL).strip() if written_in(entry, name, "zh") else ""
    return written_in(entry, name, language).strip()


def _place(key: str) -> tuple[Kind, str, str] | None:
    """None for a key of the game's own."""
    match key.split("."):
        case [kind, record_id, name] if kind in KINDS and name in KINDS[kind].texts:
            return KINDS[kind], record_id, name
    return None


def texts_csv(content: Mapping[Kind, list[Entry]], ids: Mapping[Kind, Collection[str]], existing: Path | None) -> bytes:
    """An existing file keeps its other rows and columns, and its cells where we have no text.

    `ids` are those that the game's files hold after this export.
    """
    with sparing(existing) as data:
        table = TextTable.read(decode(data)) if data.strip() else TextTable()
    table.header += [locale for language, locale in LOCALES.items() if language not in table.columns]
    columns, blank = table.columns, [""] * len(table.header)
    rows = {
        key: (cells + blank)[: len(blank)]
        for key, (_number, cells) in table.rows.items()
        if not (place := _place(key)) or place[0] not in ids or place[1] in ids[place[0]]
    }
    for kind, entries in content.items():
        for entry in entries:
            for name in [name for name in kind.texts if _cell(entry, name, "en")]:
                key = f"{kind.key}.{entry['id']}.{name}"
                cells = rows.setdefault(key, [key, *blank[1:]])
                for language, column in columns.items():
                    cells[column] = _cell(entry, name, language).replace("\\", "\\\\") or cells[column]
    text = io.StringIO(newline="")
    order = sorted(rows, key=lambda key: key if _place(key) else "")
    writer = csv.writer(text, delimiter=table.delimiter, lineterminator="\n")
    writer.writerows([table.header, *(rows[key] for key in order)])
    return text.getvalue().encode()


def read_texts(reading: ReadFiles, file: str, text: str) -> None:
    """After the JSON files, whose rows it adds to. An empty cell changes nothing."""
    table = TextTable.read(text)
    columns = table.columns
    found: dict[Kind, dict[str, list[tuple[int, str, Cells]]]] = defaultdict(lambda: defaultdict(list))
    for key, (number, cells) in table.rows.items():
        if (place := _place(key)) and reading.wants(place[0]):
            texts = {language: _unescaped(cells[column]) for language, column in columns.items()}
            found[place[0]][place[1]].append((number, place[2], texts))
    taker = _TextTaker(reading, file)
    for kind, records in found.items():
        taker.take(kind, records)
    unread = (name for place, name in enumerate(table.header) if place not in (0, *columns.values()) and name.strip())
    reading.notes += [
        *naming_any(_("These columns are not one of the site's languages, and are left out: %s."), unread),
        *naming_any(_("No record has these ids, so their texts are left out: %s."), taker.strays),
        *naming_any(_("These texts differ from the JSON files, whose text is taken: %s."), sorted(taker.overruled)),
        *naming_any(_("zh_TW is converted from zh_CN, so these edits to it are left out: %s."), taker.converted),
    ]


def _unescaped(cell: str) -> str:
    return re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[0]), cell.replace("\r\n", "\n")).strip()


class _TextTaker:
    def __init__(self, reading: ReadFiles, file: str) -> None:
        self._reading, self._file = reading, file
        self.strays: list[str] = []
        self.overruled: set[str] = set()
        self.converted: list[str] = []

    def take(self, kind: Kind, records: Mapping[str, list[tuple[int, str, Cells]]]) -> None:
        rows = {row.id: row for row in self._reading.rows if row.kind is kind}
        saved = {entry["id"]: entry for entry in self._reading.draft.find(kind.key, set(records))}
        self.strays += [f"{kind.key}.{key}" for key in records if key not in rows and key not in saved]
        edited = []
        for key in filter(lambda key: not rows[key].faults if key in rows else key in saved, records):
            row = rows.get(key) or self._reading.add(kind, self._file, records[key][0][0], {"id": key})
            entry = {**saved.get(key, kind.defaults), **row.values}
            edited += [
                (row, entry, number, name, cells)
                for number, name, cells in records[key]
                if any(cell and cell != _cell(entry, name, language) for language, cell in cells.items())
            ]
        pasts: dict[str, list[Entry]] = defaultdict(list)
        revisions = self._reading.draft.revisions.filter(kind=kind.key).order_by("pk")
        for piece in among(revisions, "record_id", {row.id for row, *_rest in edited}):
            for key, values in piece.values_list("record_id", "values"):
                pasts[key].append(values)
        for row, entry, number, name, cells in edited:
            self._take_text(row, entry, number, name, cells, pasts[row.id])

    def _take_text(self, row: Row, entry: Entry, number: int, name: str, cells: Cells, past: list[Entry]) -> None:
        key, taken = f"{row.kind.key}.{row.id}.{name}", dict(entry)
        # The others stand in for English, whose field may in turn have held the Chinese too.
        for language in ("zh", "nl", "en", "zh"):
            cell, target, held = cells.get(language), field_in(name, language), _cell(taken, name, language)
            if not cell or cell == held:
                continue
            if target in row.values and held and _age(cell, past, name, language) >= _age(held, past, name, language):
                self.overruled.add(key)
                continue
            try:
                taken[target] = row.values[target] = row.kind.specs[target].parse(cell)
            except Invalid as error:
                self._reading.faults.append(Fault(self._file, str(error), number, row.kind.key, row.id, target))
                return
        if (cell := cells.get(TRADITIONAL)) and all(cell != _cell(each, name, TRADITIONAL) for each in (taken, *past)):
            self.converted.append(key)


def _age(text: str, past: list[Entry], name: str, language: str) -> float:
    """How many revisions ago the record last held it. Where two files disagree, the younger text is the edit."""
    ages = (age for age, values in enumerate(reversed(past)) if _cell(values, name, language) == text)
    return next(ages, -math.inf)
