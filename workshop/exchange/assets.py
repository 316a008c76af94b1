"""A game's assets/ folder."""

import hashlib
import os
import posixpath
import re
import stat
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _

from workshop.art import SLOTS, ArtSlot, slots_of
from workshop.art.assets import loadable_path
from workshop.art.atlases import atlas_json
from workshop.art.chunks import chunk
from workshop.art.drawing import RECIPES
from workshop.art.images import Png, decode
from workshop.art.layouts import layout_in
from workshop.art.media import SOUNDS, SPRITES, ArtFile, Medium, medium_named
from workshop.art.pictures import first_frame_of, layout_of
from workshop.art.sources import BadSourceFile, SourceFile, read_sprite
from workshop.art.storage import LostUpload, stored_bytes
from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.exchange.bundle import Bundle
from workshop.exchange.output import create, save
from workshop.exchange.placeholders import drawn_pngs
from workshop.exchange.reading import Fault, ReadFiles, Unreadable, naming_any
from workshop.specs import Invalid

RECORD_SOUND = re.compile(r"(^|/)(fire|hit|cast)_[^/]+$", re.IGNORECASE)
MARK = b"tEXtSpinforge placeholder\0"
END_CHUNK = 12
MARK_CHUNK = 4 + len(MARK) + 64 + 4


@dataclass(frozen=True)
class GameAssets:
    kinds: Collection[Kind]
    path_of: Callable[[Kind, Entry, ArtSlot], str]
    """Inside assets/."""
    has_sheets: bool
    """An animated or fitted sprite is a sheet, with its frames in a JSON file beside it. Otherwise its first frame."""

    def places(self, content: Mapping[Kind, list[Entry]]) -> list[tuple[str, Entry, ArtSlot]]:
        """Every picture, since a game may draw nothing without one, and the sounds. Uploads come first."""
        places = [
            (self.path_of(kind, entry, slot), entry, slot)
            for kind in self.kinds
            for entry in content.get(kind, ())
            for slot in slots_of(kind.key, entry)
            if entry[slot.field] or slot.medium is SPRITES
        ]
        return sorted(places, key=lambda it: (not it[1][it[2].field], it[1]["id"], it[2].field))

    def caveats(self, content: Mapping[Kind, list[Entry]]) -> Iterator[str]:
        first: dict[str, str] = {}
        for name, entry, slot in self.places({kind: _with_uploads(kind, each) for kind, each in content.items()}):
            if (digest := entry[slot.field]) and first.setdefault(name, digest) != digest:
                note = _("The sprite of %(id)s is left out: another part has the path %(path)s.")
                yield note % {"id": entry["id"], "path": name}


def _with_uploads(kind: Kind, entries: list[Entry]) -> list[Entry]:
    fields = [slot.field for slot in SLOTS if slot.kind == kind.key]
    return [entry for entry in entries if any(map(entry.get, fields))]


def marked(png: bytes) -> bytes:
    """Tags a procedural sprite with its own hash, so that once an artist paints over it, it counts as art."""
    sealed = chunk(MARK[:4], MARK[4:] + hashlib.sha256(png).hexdigest().encode())
    return png[:-END_CHUNK] + sealed + png[-END_CHUNK:]


def is_placeholder(data: bytes) -> bool:
    return data == marked(data[: -END_CHUNK - MARK_CHUNK] + data[-END_CHUNK:])


def is_asset(name: str) -> bool:
    """The game's music and its other sounds belong to no record."""
    medium = medium_named(name)
    return medium is SPRITES or (medium is SOUNDS and bool(RECORD_SOUND.search(name)))


def _medium(name: str) -> Medium:
    return medium_named(name) or SPRITES


def _atlas_name(sheet: str) -> str:
    return posixpath.splitext(sheet)[0] + ".json"


def _key(path: str) -> str:
    """A sound's name says all, wherever it lies."""
    if _medium(path) is SOUNDS:
        return SOUNDS.names.sub(SOUNDS.suffix, posixpath.basename(path)).casefold()
    return loadable_path(path).casefold()


def read_assets(reading: ReadFiles, bundle: Bundle, names: list[str], game: GameAssets) -> None:
    """Gives each file to the records that the game would use it for, be they in the import or in the draft."""
    found = {}
    for name in sorted(names, key=lambda name: name.lower().endswith(_medium(name).suffix)):
        _before, in_assets, inside = f"/{name}".partition("/assets/")
        found[_key(inside if in_assets else "/".join(name.split("/")[-2:]))] = name
    users = defaultdict(list)
    for kind in filter(reading.wants, game.kinds) if names else ():
        rows = {row.id: row for row in reading.rows if row.kind is kind}
        entries = {entry["id"]: entry for entry in reading.draft.every(kind.key)}
        entries |= {
            key: {**entries.get(key, kind.defaults), **row.values} for key, row in rows.items() if not row.faults
        }
        for key, entry in entries.items():
            for slot in slots_of(kind.key, entry):
                path = _key(game.path_of(kind, entry, slot))
                if name := found.get(path) or found.get(posixpath.basename(path), ""):
                    users[name].append((kind, key, slot, entry[slot.field]))
    targets = {(row.kind, row.id): row for row in reading.rows}
    for name, places in users.items():
        digest = _read_asset(reading, bundle, name, game)
        for kind, key, slot, present in places if digest else ():
            if (kind, key) not in targets:
                targets[kind, key] = reading.add(kind, name, None, {"id": key})
            stays = not game.has_sheets and _stands_for(reading.uploads[digest], present)
            targets[kind, key].values[slot.field] = present if stays else digest
    strays = (name for name in names if name not in users)
    reading.notes += naming_any(_("No record uses these files, so they are left out: %s."), strays)


def _stands_for(file: ArtFile, digest: str) -> bool:
    """Whether it is what the game was given for an animated or fitted sprite, which it must not replace."""
    if isinstance(file, Png) and file.layout.is_plain and not layout_of(digest).is_plain:
        with suppress(LostUpload):
            return decode(file.data) == decode(first_frame_of(digest))
    return False


def _read_asset(reading: ReadFiles, bundle: Bundle, name: str, game: GameAssets) -> str:
    try:
        _medium(name).check_size(bundle.sizes[name])
        if is_placeholder(data := bundle.read(name)):
            return ""
        if game.has_sheets and _medium(name) is SPRITES and (atlas := _atlas_name(name)) in bundle.sizes:
            sheet = SourceFile(name, partial(bytes, data))
            file: ArtFile = read_sprite([sheet], SourceFile(atlas, partial(bytes, bundle.read(atlas))))
        else:
            file = _medium(name).read(data)
    except Unreadable:
        raise
    except BadSourceFile as error:
        reading.faults.append(Fault(error.name, error.cause))
        return ""
    except Invalid as error:
        reading.faults.append(Fault(name, str(error)))
        return ""
    reading.uploads[file.hash] = file
    return file.hash


def asset_files(content: Mapping[Kind, list[Entry]], game: GameAssets) -> dict[str, bytes]:
    """By their paths in assets/."""
    places = game.places(content)
    recipes = ["" if entry[slot.field] else RECIPES[slot.kind, slot.field](entry) for _name, entry, slot in places]
    placeholders = {recipe: marked(png) for recipe, png in drawn_pngs(filter(None, recipes)).items()}
    files: dict[str, bytes] = {}
    for (name, entry, slot), recipe in zip(places, recipes, strict=True):
        if name in files:
            continue
        if recipe:
            files[name] = placeholders[recipe]
        elif slot.medium is SOUNDS or game.has_sheets:
            files[name] = stored_bytes(slot.medium, entry[slot.field])
            if atlas := _atlas_of(name, files[name]):
                files[_atlas_name(name)] = atlas
        else:
            files[name] = first_frame_of(entry[slot.field])
    folders = {parent for name in set(map(posixpath.dirname, files)) for parent in (Path(name), *Path(name).parents)}
    if clash := min(files.keys() & {folder.as_posix() for folder in folders}, default=None):
        raise Unreadable(f"assets/{clash}", _("Nothing was exported: this sprite path is also a folder."))
    return files


def _atlas_of(name: str, data: bytes) -> bytes:
    """Nothing for a sound or a plain still."""
    is_plain = _medium(name) is SOUNDS or (layout := layout_in(data)).is_plain
    return b"" if is_plain else atlas_json(layout, posixpath.basename(name))


def write_assets(files: Mapping[str, bytes], folder: Path, game: GameAssets) -> list[str]:
    """A placeholder never replaces art, and art that this site does not have is copied aside first. Returns notes."""
    present, copies = _present(files, folder), list[str]()
    for name, data in files.items():
        if name.endswith(".json"):
            continue
        old = (folder / name).read_bytes() if name in present else b""
        if name not in present:
            create(folder / name, data)
        elif old != data:
            if old and not is_placeholder(old):
                if is_placeholder(data):
                    continue
                digest = _stored_hash(name, old)
                if digest == hashlib.sha256(data).hexdigest():
                    data = old
                elif not _medium(name).rows.filter(hash=digest).exists():
                    copies.append(_copy_aside(folder / name, old))
            if data != old:
                save(folder / name, data)
        if game.has_sheets and _medium(name) is SPRITES and (old not in (b"", data) or _atlas_name(name) in files):
            copies += _write_atlas(folder / _atlas_name(name), files.get(_atlas_name(name)), _atlas_of(name, old))
    return naming_any(_("Files that were replaced, and are not on this site, are kept as: %s."), copies)


def _write_atlas(path: Path, atlas: bytes | None, exported: bytes) -> list[str]:
    """One that is left beside a still would cut it up. `exported` is what came with the sheet that was there."""
    old = path.read_bytes() if path.is_file() else None
    if old == atlas:
        return []
    copies = [_copy_aside(path, old)] if old and old != exported else []
    path.unlink(missing_ok=True)
    if atlas:
        create(path, atlas)
    return copies


def _copy_aside(path: Path, data: bytes) -> str:
    save(copy := path.with_name(f"{path.name}.{hashlib.sha256(data).hexdigest()[:8]}.bak"), data)
    return copy.name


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
