"""Works out which formats a bundle holds, and reads them."""

import re
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from workshop.content.kinds import Kind
from workshop.exchange import godot, godot_texts, pack
from workshop.exchange.archives import Archive, is_archive
from workshop.exchange.assets_in import is_asset, read_assets
from workshop.exchange.bundle import OTHER_WORKBOOK_PARTS, Bundle
from workshop.exchange.cybertop.database import SIGNATURE
from workshop.exchange.cybertop.layout import CYBERTOP_ASSETS
from workshop.exchange.cybertop.reader import read_database
from workshop.exchange.cybertop.tuning import TUNING_FILE, read_tuning
from workshop.exchange.decoding import CODE_PAGES, decode, encoding_of, first_words
from workshop.exchange.json_text import parse_json
from workshop.exchange.reading import ReadFiles, Unreadable, listed, naming
from workshop.exchange.sheets.columns import names_other_kind
from workshop.exchange.sheets.csv_file import read_csv
from workshop.exchange.sheets.xlsx_reader import read_xlsx
from workshop.specs.base import Invalid, quoted
from workshop.store.draft import Draft

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
OTHER_WORKBOOK_SUFFIXES = (".ods", ".fods", ".numbers", ".xlsb", ".xls")
DATABASE_SUFFIXES = (".db", ".sqlite", ".sqlite3")
OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
IN_AN_ASSET_FOLDER = re.compile("/assets/.+/")
NOTHING_KNOWN = "catalogue.json, cyber_top.db, tuning.ron, assets/, spells.json, *.xlsx, *.csv"


def read_bundle(draft: Draft, bundle: Bundle, only: Kind | None, encoding: str) -> ReadFiles:
    """A pack stands alone. Failing that come a game's files, then tables, and last bare images and sounds."""
    reading, names = ReadFiles(draft, only, encoding), list(bundle.sizes)
    packs = _nearest([name for name in names if PurePosixPath(name).name == pack.CATALOGUE])
    databases = _ending(names, DATABASE_SUFFIXES)
    databases = _nearest([name for name in databases if "cyber_top" in PurePosixPath(name).name] or databases)
    documents = godot.documents_among(names, beside_database=bool(databases))
    tunings = _nearest([name for name in _ending(names, (".ron",)) if "/" not in name or _is_named(name, TUNING_FILE)])
    assets = list(filter(is_asset, names))
    tables = _ending(names, (*TABLE_SUFFIXES, *OTHER_WORKBOOK_SUFFIXES))
    if packs:
        _read_file(reading, bundle, packs[0])
    elif databases or documents or tunings:
        for name in [*databases[:1], *documents]:
            _read_file(reading, bundle, name)
        if tunings and not any(row.kind.is_single for row in reading.rows):
            _read_file(reading, bundle, tunings[0])
        if databases or not documents:
            read_assets(reading, bundle, assets, CYBERTOP_ASSETS)
        else:
            read_assets(reading, bundle, list(filter(IN_AN_ASSET_FOLDER.search, assets)), godot.GODOT_ASSETS)
    elif files := tables or [name for name in names if "/" not in name and name not in assets]:
        for name in files:
            if len(files) == 1 or not names_other_kind(PurePosixPath(name).stem, only):
                _read_file(reading, bundle, name)
    elif assets:
        read_assets(reading, bundle, assets, CYBERTOP_ASSETS)
    elif len(names) == 1:
        _read_file(reading, bundle, names[0])
    if not bundle.used and not reading.faults:
        raise Unreadable(bundle.label, _("Nothing here can be imported. Looked for: %s.") % NOTHING_KNOWN)
    if not reading.rows and not reading.faults:
        reading.notes.append(_("%s holds no records to import.") % bundle.label)
    left_out = [name for name in (*tables, *_ending(names, DATABASE_SUFFIXES), *tunings) if name not in bundle.used]
    if left_out and only is None:
        reading.notes.append(_("Left out, to be imported on their own: %s.") % listed(left_out))
    return reading


def _ending(names: list[str], suffixes: tuple[str, ...]) -> list[str]:
    return [name for name in names if name.lower().endswith(suffixes)]


def _is_named(path: str, name: str) -> bool:
    return PurePosixPath(path).name.lower() == name


def _nearest(names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: (name.count("/"), len(name)))


def _read_file(reading: ReadFiles, bundle: Bundle, name: str) -> None:
    data, suffix = bundle.read(name), PurePosixPath(name).suffix.lower()
    with naming(name):
        if not data:
            raise Invalid(_("The file is empty."))
        if data.startswith(OLD_OR_LOCKED_WORKBOOK):
            raise Invalid(_("This is an .xls workbook, or one with a password. Save it as plain .xlsx."))
        if suffix in OTHER_WORKBOOK_SUFFIXES or (is_archive(data) and _is_other_workbook(Archive(data))):
            raise Invalid(_("This kind of workbook cannot be read. Save it as .xlsx."))
        if data.startswith(SIGNATURE):
            read_database(reading, name, data, bundle.read(f"{name}-wal") if f"{name}-wal" in bundle.sizes else b"")
        elif is_archive(data):
            parts = Archive(data)
            bundle.spend(name, sum(map(parts.size, parts)) - len(data))
            read_xlsx(reading, name, data)
        elif suffix in DATABASE_SUFFIXES:
            raise Invalid(_("This is not an SQLite database."))
        elif ".ron" in PurePosixPath(name.lower()).suffixes:
            read_tuning(reading, name, _text(reading, bundle, name, data))
        elif suffix == ".json" or data.lstrip().startswith(b"{"):
            document = parse_json(_text(reading, bundle, name, data))
            if pack.is_catalogue(document) or PurePosixPath(name).name == pack.CATALOGUE:
                pack.read_pack(reading, bundle, name, document)
            else:
                godot.read_document(reading, name, document)
        elif godot_texts.HEADER.match(text := _text(reading, bundle, name, data)) or _is_named(
            name, godot_texts.TEXTS_FILE
        ):
            godot_texts.read_texts(reading, name, text)
        else:
            read_csv(reading, name, text)


def _is_other_workbook(parts: Archive) -> bool:
    return any(part in parts for part in OTHER_WORKBOOK_PARTS)


def _text(reading: ReadFiles, bundle: Bundle, name: str, data: bytes) -> str:
    encoding = encoding_of(data, reading.encoding, alone=len(bundle.sizes) == 1)
    text = decode(data, encoding)
    if encoding in CODE_PAGES and not reading.encoding:
        note = _("%(file)s was read as %(encoding)s. If %(word)s looks garbled, save the file as UTF-8.")
        words = quoted(first_words(data, encoding))
        reading.notes.append(note % {"file": name, "encoding": CODE_PAGES[encoding], "word": words})
    return text
