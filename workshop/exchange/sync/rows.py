"""Checks the values of one file."""

from workshop.content.catalogue import Entry
from workshop.exchange.reading import Row
from workshop.exchange.sync.art_files import ART_FIELDS, FolderArt, art_named
from workshop.exchange.sync.record_files import id_at, kind_at
from workshop.specs import Invalid
from workshop.specs.scalars import UID, read_id


def row_of(path: str, entry: Entry, art: FolderArt | None = None) -> Row:
    """A file that states no id has its name."""
    kind, uid = kind_at(path), str(entry.get("uid"))
    row = Row(kind, path, None, {"id": id_at(path)}, uid=uid if UID.fullmatch(uid) else None)
    values = {}
    for name, raw in entry.items():
        try:
            if name != "uid":
                values[name if name in kind.stored_specs else kind.spec_named(name).name] = raw
        except Invalid as error:
            row.refuse(name, error)
    if art:
        for field, art_path in art_named(kind.key, entry):
            try:
                values[field] = art.hash_of(ART_FIELDS[kind.key][field], art_path) or values[field]
            except Invalid as error:
                row.refuse(field, error)
                del values[field]
    row.take(values)
    row.check_kept()
    try:
        read_id(id_at(path))
    except Invalid as error:
        row.refuse("", f"A file is named after its record, and {error}")
    return row
