"""The game's assets/ folder."""

import hashlib
import os
import posixpath
import re
import stat
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from django.utils.translation import gettext as _

from workshop.art import ArtSlot, asset_path, slots_of, sprite_png
from workshop.art.assets import loadable_path
from workshop.art.chunks import chunk
from workshop.art.drawing import RECIPES
from workshop.art.images import Png, decode
from workshop.art.media import SOUNDS, SPRITES, ArtFile, Medium, medium_named
from workshop.art.pictures import first_frame_of, layout_of
from workshop.art.storage import LostUpload, stored_bytes
from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.exchange.bundle import Bundle
from workshop.exchange.cybertop.layout import SLOT_NAMES, SPEC_FIELDS
from workshop.exchange.cybertop.placeholders import drawn_pngs
from workshop.exchange.output import create, save
from workshop.exchange.reading import Fault, ReadFiles, Unreadable, listed
from workshop.specs import Invalid

WEAPON_SOUND = re.compile(r"(^|/)(fire|hit)_[^/]+$", re.IGNORECASE)
MARK = b"tEXtSpinforge placeholder\0"
END_CHUNK = 12
MARK_CHUNK = 4 + len(MARK) + 64 + 4


def marked(png: bytes) -> bytes:
    """Tags a procedural sprite with its own hash, so that once an artist paints over it, it counts as art."""
    sealed = chunk(MARK[:4], MARK[4:] + hashlib.sha256(png).hexdigest().encode())
    return png[:-END_CHUNK] + sealed + png[-END_CHUNK:]


def is_placeholder(data: bytes) -> bool:
    return data == marked(data[: -END_CHUNK - MARK_CHUNK] + data[-END_CHUNK:])


def game_path(kind: Kind, entry: Entry, slot: ArtSlot) -> str:
    """The game lets only wheels and weapons name a path of their own."""
    own = slot.path_field in SPEC_FIELDS[kind]
    return asset_path(kind.key, entry, slot.field) if own else slot.conventional_path(entry["id"])


def is_asset(name: str) -> bool:
    """The game's music and its other sounds belong to no record."""
    medium = medium_named(name)
    return medium is SPRITES or (medium is SOUNDS and bool(WEAPON_SOUND.search(name)))


def _medium(name: str) -> Medium:
    return medium_named(name) or SPRITES


def _key(path: str) -> str:
    """A sound's name says all, wherever it lies."""
    if _medium(path) is SOUNDS:
        return SOUNDS.names.sub(SOUNDS.suffix, posixpath.basename(path)).casefold()
    return loadable_path(path).casefold()


def read_assets(reading: ReadFiles, bundle: Bundle, names: list[str]) -> None:
    """Gives each file to the parts that the game would use it for, be they in the import or in the draft."""
    found = {}
    for name in sorted(names, key=lambda name: name.lower().endswith(_medium(name).suffix)):
        _before, in_assets, inside = f"/{name}".partition("/assets/")
        found[_key(inside if in_assets else "/".join(name.split("/")[-2:]))] = name
    users = defaultdict(list)
    for kind in filter(reading.wants, SLOT_NAMES) if names else ():
        rows = {row.id: row for row in reading.rows if row.kind is kind}
        entries = {entry["id"]: entry for entry in reading.draft.every(kind.key)}
        entries |= {
            key: {**entries.get(key, kind.defaults), **row.values} for key, row in rows.items() if not row.faults
        }
        for key, entry in entries.items():
            for slot in slots_of(kind.key, entry):
                path = _key(game_path(kind, entry, slot))
                if name := found.get(path) or found.get(posixpath.basename(path), ""):
                    users[name].append((kind, key, slot, entry[slot.field]))
    targets = {(row.kind, row.id): row for row in reading.rows}
    for name, places in users.items():
        digest = _read_asset(reading, bundle, name)
        for kind, key, slot, present in places if digest else ():
            if (kind, key) not in targets:
                targets[kind, key] = reading.add(kind, name, None, {"id": key})
            targets[kind, key].values[slot.field] = present if _stands_for(reading.uploads[digest], present) else digest
    if strays := [name for name in names if name not in users]:
        reading.notes.append(_("No part uses these files, so they are left out: %s.") % listed(strays))


def _stands_for(file: ArtFile, digest: str) -> bool:
    """Whether it is what the game was given for an animated or fitted sprite, which it must not replace."""
    if isinstance(file, Png) and file.layout.is_plain and not layout_of(digest).is_plain:
        with suppress(LostUpload):
            return decode(file.data) == decode(first_frame_of(digest))
    return False


def _read_asset(reading: ReadFiles, bundle: Bundle, name: str) -> str:
    try:
        _medium(name).check_size(bundle.sizes[name])
        if is_placeholder(data := bundle.read(name)):
            return ""
        file = _medium(name).read(data)
    except Unreadable:
        raise
    except Invalid as error:
        reading.faults.append(Fault(name, str(error)))
        return ""
    reading.uploads[file.hash] = file
    return file.hash


def asset_files(content: Mapping[Kind, list[Entry]], notes: list[str]) -> dict[str, bytes]:
    """A picture for every part, by its path in assets/, since the game draws nothing without one, and the sounds."""
    wanted = [
        (game_path(kind, entry, slot), kind, entry, slot)
        for kind in content.keys() & SLOT_NAMES.keys()
        for entry in content[kind]
        for slot in slots_of(kind.key, entry)
        if entry[slot.field] or slot.medium is SPRITES
    ]
    # Where parts share a path, an upload goes before a placeholder.
    wanted.sort(key=lambda it: (not it[2][it[3].field], it[2]["id"], it[3].field))
    recipes = ["" if entry[slot.field] else RECIPES[kind.key, slot.field](entry) for _name, kind, entry, slot in wanted]
    placeholders = {recipe: marked(png) for recipe, png in drawn_pngs(filter(None, recipes)).items()}
    files: dict[str, bytes] = {}
    for (name, kind, entry, slot), recipe in zip(wanted, recipes, strict=True):
        if slot.medium is SOUNDS:
            files[name] = stored_bytes(SOUNDS, entry[slot.field])
        elif name not in files:
            files[name] = placeholders[recipe] if recipe else sprite_png(kind.key, entry, slot.field)
        elif entry[slot.field] and files[name] != sprite_png(kind.key, entry, slot.field):
            note = _("The sprite of %(id)s is left out: another part has the path %(path)s.")
            notes.append(note % {"id": entry["id"], "path": name})
    folders = {parent for name in set(map(posixpath.dirname, files)) for parent in (Path(name), *Path(name).parents)}
    if clash := min(files.keys() & {folder.as_posix() for folder in folders}, default=None):
        raise Unreadable(f"assets/{clash}", _("Nothing was exported: this sprite path is also a folder."))
    return files


def write_assets(files: Mapping[str, bytes], folder: Path, notes: list[str]) -> None:
    """A placeholder never replaces art, and art that this site does not have is copied aside first."""
    present, copies = _present(files, folder), []
    for name, data in files.items():
        path = folder / name
        if name not in present:
            create(path, data)
        elif (old := path.read_bytes()) != data:
            if not is_placeholder(old):
                if is_placeholder(data) or (digest := _stored_hash(name, old)) == hashlib.sha256(data).hexdigest():
                    continue
                if not _medium(name).rows.filter(hash=digest).exists():
                    copies.append(f"{path.name}.{hashlib.sha256(old).hexdigest()[:8]}.bak")
                    save(path.with_name(copies[-1]), old)
            save(path, data)
    if copies:
        notes.append(_("Files that were replaced, and are not on this site, are kept as: %s.") % listed(copies))


def _present(names: Collection[str], folder: Path) -> set[str]:
    """The names that exist already. Makes the folders for the others, once it is sure that none leads outside."""
    root, parents = folder.resolve(), set(map(posixpath.dirname, names))
    occupied = {parent for parent in parents if (root / parent).is_dir()}
    present = {name for name in names if posixpath.dirname(name) in occupied and os.path.lexists(f"{root}/{name}")}
    odd = [name for name in present if not stat.S_ISREG(os.lstat(f"{root}/{name}").st_mode)]
    if unsafe := odd + [parent for parent in parents if not (root / parent).resolve().is_relative_to(root)]:
        raise Unreadable(f"assets/{min(unsafe)}", _("Nothing was exported: this is a link, or not a plain file."))
    for parent in parents - occupied:
        (root / parent).mkdir(parents=True, exist_ok=True)
    return present


def _stored_hash(name: str, data: bytes) -> str:
    with suppress(Invalid):
        return _medium(name).read(data).hash
    return ""
