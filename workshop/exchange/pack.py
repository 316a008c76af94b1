"""Our own format: a zip of the catalogue's canonical JSON, its sprites and its sounds."""

import posixpath
import uuid
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from workshop.art import SLOTS
from workshop.art.atlases import atlas_json, atlas_name
from workshop.art.layouts import layout_in
from workshop.art.media import MEDIA, SPRITES, Medium
from workshop.art.sources import SourceFile, blaming, read_sprite
from workshop.art.storage import stored_bytes
from workshop.content.catalogue import Catalogue, Entry, Library, upload_hashes
from workshop.content.kinds import KINDS, Kind
from workshop.content.upgrades import FORMAT_VERSION, upgrade
from workshop.exchange.bundle import Bundle
from workshop.exchange.output import zipped
from workshop.exchange.reading import Fault, ReadFiles, Row
from workshop.specs.base import Invalid, quoted

CATALOGUE = "catalogue.json"
NEWER_TEXTS = {"name_nl", "description", "description_zh", "description_nl", "note_zh", "note_nl"}


def file_name(medium: Medium, digest: str) -> str:
    return f"{medium.folder}/{digest}{medium.suffix}"


def pack_of(content: Mapping[Kind, list[Entry]]) -> bytes:
    catalogue = Catalogue({kind.key: entries for kind, entries in content.items()})
    files = [
        file
        for medium in MEDIA
        for digest in sorted(upload_hashes(catalogue, medium.spec))
        for file in files_of(medium, digest, stored_bytes(medium, digest))
    ]
    return zipped([(CATALOGUE, catalogue.to_json()), *files])


def files_of(medium: Medium, digest: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """A sheet holds its own frames and fit. Its JSON repeats them for other programs."""
    name = file_name(medium, digest)
    yield name, data
    if medium is SPRITES and not (layout := layout_in(data)).is_plain:
        yield atlas_name(name), atlas_json(layout, posixpath.basename(name))


def is_catalogue(document: Any) -> bool:
    return isinstance(document, dict) and {"format_version", "content"} <= document.keys()


def read_pack(reading: ReadFiles, bundle: Bundle, file: str, document: Any) -> None:
    if not is_catalogue(document) or not isinstance(document["content"], dict):
        raise Invalid(_("A catalogue is an object with format_version and content."))
    if document["format_version"] not in range(1, FORMAT_VERSION + 1):
        raise Invalid(
            _("The pack has format version %(found)s, and this Spinforge reads up to %(known)d. Upgrade it first.")
            % {"found": quoted(document["format_version"]), "known": FORMAT_VERSION}
        )
    _upgrade(reading.draft, document["content"], int(document["format_version"]))
    uploads = _PackedUploads(reading, bundle, posixpath.dirname(file))
    for key, entries in document["content"].items():
        if key not in KINDS or not isinstance(entries, dict):
            reading.faults.append(Fault(file, _("%s is not a kind of content, keyed by id.") % quoted(key)))
        elif reading.wants(KINDS[key]):
            reading.expect(file, len(entries))
            for number, (record_id, entry) in enumerate(entries.items(), 1):
                row = reading.add(KINDS[key], file, number, {"id": record_id})
                _read_entry(row, entry)
                uploads.bring(row)


def _upgrade(site: Library, content: dict[str, Any], version: int) -> None:
    """In place. A pack of one kind leans on this site's records for the others."""
    if version < FORMAT_VERSION:
        sound = {
            kind: {key: entry for key, entry in entries.items() if isinstance(entry, dict)}
            for kind, entries in content.items()
            if isinstance(entries, dict) and entries
        }
        # A pack from before these texts existed says nothing about them, so the site keeps its own.
        unsaid = [(entry, NEWER_TEXTS - entry.keys()) for entries in sound.values() for entry in entries.values()]
        upgrade(sound, version, around=lambda kind: sound.get(kind) or {e["id"]: dict(e) for e in site.every(kind)})
        for entry, names in unsaid:
            for name in names:
                entry.pop(name, None)


def _read_entry(row: Row, entry: Any) -> None:
    if not isinstance(entry, dict):
        row.refuse("", _("An entry must be an object."))
        return
    if entry.get("id", row.id) != row.id:
        row.refuse("id", _("The entry's id, %s, differs from its key.") % quoted(entry["id"]))
    row.values.update({name: value for name, value in entry.items() if name not in ("id", "uid")})
    try:
        row.uid = str(uuid.UUID(str(entry["uid"]))) if entry.get("uid") else None
    except ValueError:
        row.refuse("uid", _("%s is not a UUID.") % quoted(entry["uid"]))
    row.check_kept()


class _PackedUploads:
    """Reads each file once. One that the pack lacks may be on this site already; the write function checks."""

    def __init__(self, reading: ReadFiles, bundle: Bundle, folder: str) -> None:
        self._reading, self._bundle, self._folder = reading, bundle, folder
        self._hashes: dict[str, str | Invalid] = {}

    def bring(self, row: Row) -> None:
        for slot in SLOTS:
            if slot.kind == row.kind.key and (digest := row.values.get(slot.field)):
                name = posixpath.join(self._folder, file_name(slot.medium, digest))
                if name not in self._bundle.sizes:
                    continue
                if isinstance(found := self._hashes.get(name) or self._read(slot.medium, name), Invalid):
                    row.refuse(slot.field, str(found))
                else:
                    row.values[slot.field] = found

    def _read(self, medium: Medium, name: str) -> str | Invalid:
        present = [each for each in (name, atlas_name(name)) if each in self._bundle.sizes]
        source, *atlas = (SourceFile(each, partial(bytes, self._bundle.read(each))) for each in present)
        try:
            with blaming(source):
                file = read_sprite([source], *atlas) if medium is SPRITES else medium.read(source.read())
            self._reading.uploads[file.hash], self._hashes[name] = file, file.hash
        except Invalid as error:
            self._hashes[name] = error
        return self._hashes[name]
