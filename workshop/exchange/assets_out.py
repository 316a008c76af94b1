"""Writes a game's assets/ folder, sparing the art that is there."""

import hashlib
import os
import posixpath
import stat
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from django.utils.translation import gettext as _

from workshop.art.atlases import atlas_json, atlas_name
from workshop.art.drawing import RECIPES
from workshop.art.layouts import layout_in
from workshop.art.media import SOUNDS, SPRITES
from workshop.art.pictures import first_frame_of
from workshop.art.storage import stored_bytes
from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.exchange.assets import GameAssets, asset_medium, is_placeholder, marked
from workshop.exchange.output import create, save
from workshop.exchange.placeholders import drawn_pngs
from workshop.exchange.reading import Unreadable, naming_any
from workshop.specs import Invalid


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
                files[atlas_name(name)] = atlas
        else:
            files[name] = first_frame_of(entry[slot.field])
    folders = {parent for name in set(map(posixpath.dirname, files)) for parent in (Path(name), *Path(name).parents)}
    if clash := min(files.keys() & {folder.as_posix() for folder in folders}, default=None):
        raise Unreadable(f"assets/{clash}", _("Nothing was exported: this sprite path is also a folder."))
    return files


def _atlas_of(name: str, data: bytes) -> bytes:
    """Nothing for a sound or a plain still."""
    is_plain = asset_medium(name) is SOUNDS or (layout := layout_in(data)).is_plain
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
                elif not asset_medium(name).rows.filter(hash=digest).exists():
                    copies.append(_copy_aside(folder / name, old))
            if data != old:
                save(folder / name, data)
        if game.has_sheets and asset_medium(name) is SPRITES and (old not in (b"", data) or atlas_name(name) in files):
            copies += _write_atlas(folder / atlas_name(name), files.get(atlas_name(name)), _atlas_of(name, old))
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
        return asset_medium(name).read(data).hash
    return ""
