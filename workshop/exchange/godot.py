"""A Godot project's files: spells.json and its neighbours, the translations and the assets."""

import math
from collections.abc import Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import orjson
from django.utils.translation import gettext as _

from workshop.art import SLOTS, asset_path
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, Kind
from workshop.exchange.assets import GameAssets
from workshop.exchange.assets_out import asset_files, write_assets
from workshop.exchange.bosses import Bosses, enemies_after, name_boss
from workshop.exchange.decoding import decode
from workshop.exchange.godot_entries import (
    ENEMY,
    GAME_KINDS,
    META,
    RESONANCE,
    SPELL,
    TRAIT,
    WAVE,
    entry_for,
    held_beside,
    is_whole,
    unknown_keys,
    values_in,
)
from workshop.exchange.godot_texts import TEXTS_FILE, texts_csv
from workshop.exchange.json_text import parse_json
from workshop.exchange.kept import Kept, Source, merged
from workshop.exchange.leftovers import leftover_notes, once_ours
from workshop.exchange.output import save, sparing, zipped
from workshop.exchange.reading import ReadFiles, Row, listed
from workshop.exchange.sheets.columns import kinds_named_in
from workshop.specs.base import Invalid, quoted
from workshop.store.draft import Draft

FORMAT = "godot"
FILES = {
    SPELL: "spells.json",
    RESONANCE: "resonance.json",
    KINDS["core"]: "cores.json",
    KINDS["status"]: "statuses.json",
    ENEMY: "enemies.json",
    WAVE: "waves.json",
    TRAIT: "traits.json",
    **{
        KINDS[key]: f"{key}s.json"
        for key in ("wheel", "weapon", "shaft", "screw", "build", "map", "achievement", "quest")
    },
    **{KINDS[key]: f"{key}.json" for key in ("chassis", "tuning")},
}
KIND_OF_FILE = {name: kind for kind, name in FILES.items()}
GAME_FILES = {FILES[kind] for kind in GAME_KINDS}
GODOT_ASSETS = GameAssets(
    dict.fromkeys(KINDS[slot.kind] for slot in SLOTS),
    lambda kind, entry, slot: asset_path(kind.key, entry, slot.field),
    has_sheets=True,
)


def documents_among(names: list[str], *, beside_database: bool) -> list[str]:
    """The data files of one folder: data/ where it has any, and otherwise the nearest.

    Any project may have a maps.json somewhere, and Cyber Top's database has the parts itself.
    """
    known = {*(GAME_FILES if beside_database else KIND_OF_FILE), TEXTS_FILE}
    paths = [path for path in map(PurePosixPath, names) if path.name.lower() in known]
    folders = [
        path.parent
        for path in paths
        if path.name.lower() in (*GAME_FILES, TEXTS_FILE) or path.parent.name == "data" or len(path.parts) <= 2
    ]
    folder = min(folders, key=lambda it: (it.name != "data", len(it.parts)), default=None)
    chosen = [name for name in names if "/" not in name and name.lower().endswith(".json")]
    found = dict.fromkeys([*(str(path) for path in paths if path.parent == folder), *chosen])
    # A wave's boss is found among the enemies, so those come first. The texts add to all the others.
    ranks = {FILES[ENEMY]: -1, TEXTS_FILE: 1}
    return sorted(found, key=lambda name: ranks.get(PurePosixPath(name).name.lower(), 0))


def read_document(reading: ReadFiles, file: str, document: Any) -> None:
    if not isinstance(document, dict | list):
        raise Invalid(_("The file must hold an object keyed by id, or an array."))
    is_array = isinstance(document, list)
    sources = list(document.items()) if isinstance(document, dict) else [(None, source) for source in document]
    kind = _kind_of(file, [source for _key, source in sources[:20]], reading.only)
    if not reading.wants(kind):
        return
    reading.expect(file, len(sources))
    pairs = [(_row(reading, kind, file, number, *pair), pair[1]) for number, pair in enumerate(sources, 1)]
    saved = {entry["id"]: entry for entry in reading.draft.find(kind.key, {row.id for row, _source in pairs})}
    bosses = Bosses(enemies_after(reading) if kind is WAVE else ())
    for row, source in pairs:
        if kind is WAVE and not row.faults and "boss" in source:
            name_boss(row, source["boss"], saved.get(row.id), bosses)
    pairs = [(row, source) for row, source in pairs if not row.faults]
    entries = [{**saved.get(row.id, kind.defaults), **row.values} for row, _source in pairs]
    kepts = [Kept.of(entry, FORMAT) for entry in entries]
    order = [_order(*pair) for pair in zip(entries, kepts, strict=True)]
    renumber = is_array and (order != sorted(order) or not _is_array(kind, kepts))
    for place, ((row, source), entry, kept) in enumerate(zip(pairs, entries, kepts, strict=True)):
        if row.id not in saved and kind is RESONANCE and "pattern" not in source:
            row.refuse("pattern", _("A pattern names two or three tags."))
        position = place if renumber else kept.position
        _keep(row, source, entry, kept, bosses, position, is_new=row.id not in saved, with_id=is_array)
    if unknown := set().union(*(unknown_keys(kind, source) for _row, source in pairs)):
        note = _("%(file)s: Spinforge does not use these keys, and keeps them for export: %(keys)s.")
        reading.notes.append(note % {"file": file, "keys": listed(sorted(unknown))})


def _kind_of(file: str, sources: list[Any], asked: Kind | None) -> Kind:
    path = PurePosixPath(file.lower())
    keys = {key for source in sources if isinstance(source, dict) for key in source}
    by_keys = SPELL if keys & {"element_tags", META} else RESONANCE if "pattern" in keys else None
    kind = KIND_OF_FILE.get(path.name) or asked or by_keys or next(iter(kinds_named_in([path.stem])), None)
    if kind is None:
        raise Invalid(
            _("Name the file as one of %s, or say which of these kinds it holds.") % listed(KIND_OF_FILE, len(FILES))
        )
    return kind


def _row(reading: ReadFiles, kind: Kind, file: str, number: int, key: str | None, source: Any) -> Row:
    row = reading.add(kind, file, number, {} if key is None else {"id": key})
    if not isinstance(source, dict):
        row.refuse("", _("An entry must be an object."))
    elif kind is SPELL and not isinstance(source.get(META, {}), dict):
        row.refuse(META, _("An entry must be an object."))
    elif key is not None and source.get("id", key) != key:
        row.refuse("id", _("The entry's id, %s, differs from its key.") % quoted(source["id"]))
    elif key is None and "id" not in source:
        row.refuse("id", _("The row has no id."))
    else:
        row.take({**row.values, **values_in(kind, source)})
    return row


def _keep(
    row: Row,
    source: Source,
    entry: Entry,
    kept: Kept,
    bosses: Bosses,
    position: int | None,
    *,
    is_new: bool,
    with_id: bool,
) -> None:
    """Stores the source only where an export would not give it back anyway, so that our own files change nothing."""
    kind = row.kind
    current = entry_for(kind, entry, kept, bosses, with_id=with_id)
    if not is_new and not is_whole(kind, source):
        source = merged(current, source)
    if _dumps(current) != _dumps(source):
        held = held_beside(kind, entry, source, bosses)
        row.values["imported"] = Kept(source, held, position).stored_in(entry, FORMAT)
    elif position != kept.position:
        row.values["imported"] = Kept(kept.source, kept.held, position).stored_in(entry, FORMAT)


def _order(entry: Entry, kept: Kept) -> tuple[float, str]:
    return math.inf if kept.position is None else kept.position, entry["id"]


def _is_array(kind: Kind, kepts: list[Kept]) -> bool:
    return kind is RESONANCE or (kind is not SPELL and any(kept.position is not None for kept in kepts))


def _dumps(data: Any) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS)


def write_godot(content: Mapping[Kind, list[Entry]], folder: Path, library: Library, draft: Draft) -> list[str]:
    """Into an existing project, the entries and keys that only its files have stay. Returns notes on those."""
    data = folder / "data"
    if not (folder / "project.godot").exists() and not any((data / name).exists() for name in KIND_OF_FILE):
        data = folder
    notes: list[str] = []
    documents = _documents(content, data, library, draft, notes)
    notes += write_assets(asset_files(content, GODOT_ASSETS), folder / "assets", GODOT_ASSETS)
    for name, document in documents.items():
        save(data / name, document)
    return notes


def godot_zip(content: Mapping[Kind, list[Entry]], library: Library, draft: Draft) -> bytes:
    assets = {f"assets/{name}": data for name, data in asset_files(content, GODOT_ASSETS).items()}
    return zipped(sorted({**_documents(content, None, library, draft, []), **assets}.items()))


def _documents(
    content: Mapping[Kind, list[Entry]], folder: Path | None, library: Library, draft: Draft, notes: list[str]
) -> dict[str, bytes]:
    """By name, merged with those in the folder."""
    documents, ids, bosses = {}, {}, Bosses(library.every(ENEMY.key) if WAVE in content else ())
    for kind, entries in content.items():
        existing = _existing(folder and folder / FILES[kind])
        if kind is not TRAIT or len(content) == 1 or entries or existing is not None:
            document = _document(draft, kind, entries, bosses, existing, notes)
            documents[FILES[kind]] = _dumps(document)
            ids[kind] = _by_id(document) if isinstance(document, list) else document
    if any(kind.texts for kind in content):
        documents[TEXTS_FILE] = texts_csv(content, ids, folder and folder / TEXTS_FILE)
    return documents


def _existing(path: Path | None) -> Any:
    with sparing(path) as data:
        document = parse_json(decode(data)) if data.strip() else None
        if not isinstance(document, dict | list | None):
            raise Invalid(_("The file must hold an object keyed by id, or an array."))
    return document


def _document(draft: Draft, kind: Kind, entries: list[Entry], bosses: Bosses, existing: Any, notes: list[str]) -> Any:
    pairs = sorted(((entry, Kept.of(entry, FORMAT)) for entry in entries), key=lambda pair: _order(*pair))
    as_array = _is_array(kind, [kept for _entry, kept in pairs]) if existing is None else isinstance(existing, list)
    result = _by_id(existing) if as_array else dict(existing or {})
    others = result.keys() - {entry["id"] for entry in entries}
    written = partial(entry_for, kind, bosses=bosses, with_id=as_array)
    removed = once_ours(draft, kind, others, lambda old: written(old, Kept.of(old, FORMAT)) == result[old["id"]])
    notes += leftover_notes(FILES[kind], others - removed, removed)
    for key in removed:
        del result[key]
    for entry, kept in pairs:
        ours = written(entry, kept)
        if isinstance(there := result.get(entry["id"]), dict):
            ours = written(entry, Kept(merged(ours, there), kept.held))
        result[entry["id"]] = ours
    return list(result.values()) if as_array else result


def _by_id(items: list[Any] | None) -> dict[Any, Any]:
    """An item without an id of its own goes by its number."""
    found: dict[Any, Any] = {}
    for number, item in enumerate(items or (), 1):
        key = item.get("id") if isinstance(item, dict) else None
        found[key if isinstance(key, str) and key not in found else number] = item
    return found
