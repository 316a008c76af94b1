import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import orjson
from django.utils.translation import gettext as _

from workshop.art.assets import loadable_path
from workshop.content.kinds import Kind
from workshop.exchange.cybertop import database, layout
from workshop.exchange.cybertop.layout import BUILD, FORMAT, MAP, SCREW, WEAPON
from workshop.exchange.cybertop.rows import row_for
from workshop.exchange.kept import Kept, Source
from workshop.exchange.reading import Fault, ReadFiles, Row
from workshop.models.maps import fits
from workshop.specs.base import Invalid, not_one_of, quoted
from workshop.store.draft import Draft
from workshop.store.tables import among

KIND_OF_SLOT = {slot: kind for kind, slot in layout.SLOT_NAMES.items()}


def read_database(reading: ReadFiles, file: str, data: bytes, journal: bytes) -> None:
    """Reads a copy, since SQLite may write to a file that it opens. `journal` holds a running game's last saves."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "copy").write_bytes(data)
        Path(scratch, "copy-wal").write_bytes(journal)
        with database.opened(Path(scratch, "copy")) as connection:
            if not (names := database.tables_in(connection)):
                raise Invalid(_("This database has no parts, builds or maps table, so it is not Cyber Top's."))
            reading.expect(file, sum(database.count_rows(connection, table) for table in names))
            tables = {table: database.read_rows(connection, table) for table in names}
    own_ids = {source["id"] for source in tables.get("parts", ())}
    aliases = {old: new for old, new in layout.OLD_IDS.items() if old not in own_ids}
    by_kind = defaultdict(list)
    for table, sources in tables.items():
        for number, source in enumerate(sources, 1):
            place = f"{file} [{table}]"
            kind = {"builds": BUILD, "maps": MAP}.get(table) or KIND_OF_SLOT.get(source["slot"])
            if kind is None:
                message = str(not_one_of(source["slot"], KIND_OF_SLOT))
                reading.faults.append(Fault(place, message, number, id=source["id"], field="slot"))
            elif reading.wants(kind):
                row = reading.add(kind, place, number, {"id": source["id"]})
                by_kind[kind].append((row, _read_row(reading, row, table, source, aliases)))
    for kind, pairs in by_kind.items():
        _keep_sources(reading.draft, kind, [(row, source) for row, source in pairs if not row.faults])


def _read_row(reading: ReadFiles, row: Row, table: str, stored: Source, aliases: dict[str, str]) -> Source:
    row.take({"id": stored["id"]})
    try:
        source = database.parsed(table, stored)
        if row.kind is BUILD:
            parts = {name: aliases.get(source[name], source[name]) for name in layout.BUILD_PARTS}
            row.take({"name": source["note"] or row.id, **parts})
        elif row.kind is MAP:
            row.take({"name": source["name"], "arena_radius": source["arena_radius"]})
            _take_placements(reading, row, source)
        else:
            row.take(_part_values(row, source))
    except Invalid as error:
        row.refuse(database.JSON_COLUMNS[table], error)
        return stored
    return source


def _part_values(row: Row, source: Source) -> dict[str, Any]:
    spec = _object(source["spec_json"], "spec_json")
    if spec.get("id", source["id"]) != source["id"]:
        raise Invalid(_("The entry's id, %s, differs from its key.") % quoted(spec["id"]))
    values = {name: spec[name] for name in layout.SPEC_FIELDS[row.kind] if name in spec}
    block = "passive" if row.kind is SCREW else ""
    if row.kind is WEAPON:
        raw_kind = spec.get("kind", source["kind"])
        values["kind"] = layout.weapon_kind(raw_kind) or raw_kind
        block = (layout.weapon_kind(raw_kind) or "").lower()
    if block in spec:
        numbers = _object(spec[block], block)
        values.update({name: numbers[name] for name in layout.BLOCKS.get(block, ()) if name in numbers})
    if "hit_control" in values:
        values.update(_control_values(values["hit_control"]))
    return values


def _control_values(control: Any) -> dict[str, Any]:
    if control is None:
        return {"hit_control": "None"}
    if not isinstance(control, dict) or len(control) != 1:
        raise Invalid(_("hit_control must be null or like %s.") % '{"Stun": {"duration": 1.0}}')
    [(name, numbers)] = control.items()
    keys = [key for key in layout.CONTROL_KEYS.get(name, ()) if key in _object(numbers, name)]
    return {"hit_control": name, **{f"hit_control_{key}": numbers[key] for key in keys}}


def _object(value: Any, name: str) -> Source:
    if not isinstance(value, dict):
        raise Invalid(_("%(name)s must be an object, not %(value)s.") % {"name": name, "value": quoted(value)})
    return value


def _take_placements(reading: ReadFiles, row: Row, source: Source) -> None:
    """A bad item is a fault of its own, so that skipping it keeps the rest of the map."""
    if not isinstance(items := source["placements_json"], list):
        raise Invalid(_("%(value)s is not a list.") % {"value": quoted(items)})
    if row.faults:
        return
    cells: dict[tuple[int, int], Source] = {}
    causes = []
    for number, item in enumerate(items, 1):
        try:
            [cell] = MAP.specs["placements"].parse([item])
            x, y = cell["grid_x"], cell["grid_y"]
            if (x, y) in cells:
                raise Invalid(_("Cell (%(x)d, %(y)d) holds two items.") % {"x": x, "y": y})
            if not fits(cell, row.values["arena_radius"]):
                raise Invalid(_("Cell (%(x)d, %(y)d) is outside the arena.") % {"x": x, "y": y})
            cells[x, y] = cell
        except Invalid as error:
            causes.append(_("Item %(number)d: %(cause)s") % {"number": number, "cause": error})
    row.values["placements"] = list(cells.values())
    if causes:
        message = _("Items that cannot be used: %(count)d. Skipping them keeps the rest of the map. %(causes)s")
        reading.faults.append(row.fault("placements", message % {"count": len(causes), "causes": " ".join(causes[:3])}))


def _keep_sources(draft: Draft, kind: Kind, pairs: list[tuple[Row, Source]]) -> None:
    """Stores a source only where an export would not give it back anyway, so that our own files change nothing."""
    saved = {entry["id"]: entry for entry in draft.find(kind.key, {row.id for row, _source in pairs})}
    absent = {row.id for row, _source in pairs} - saved.keys() if kind is BUILD else ()
    past = among(draft.revisions.filter(kind=kind.key), "record_id", absent)
    former = {key for piece in past for key in piece.values_list("record_id", flat=True)}
    for row, source in pairs:
        before = saved.get(row.id)
        if kind is BUILD and not source["note"] and (not before["name"] if before else row.id in former):
            del row.values["name"]
        for name in layout.PATH_FIELDS:
            if before and before.get(name) and row.values.get(name) == loadable_path(before[name]):
                row.values[name] = before[name]
        entry = {**(before or kind.defaults), **row.values}
        current = row_for(kind, entry, Kept.of(entry, FORMAT).source)
        if orjson.dumps(current) != orjson.dumps(repaired := row_for(kind, entry, source)):
            row.values["imported"] = Kept(repaired).stored_in(entry, FORMAT)
