"""Reads a game's assets/ folder into the rows of an import."""

import posixpath
import re
from collections import defaultdict
from contextlib import suppress
from functools import partial

from django.utils.translation import gettext as _

from workshop.art import slots_of
from workshop.art.assets import loadable_path
from workshop.art.atlases import atlas_name
from workshop.art.images import Png, decode
from workshop.art.media import SOUNDS, SPRITES, ArtFile, medium_named
from workshop.art.pictures import first_frame_of, layout_of
from workshop.art.sources import BadSourceFile, SourceFile, read_sprite
from workshop.art.storage import LostUpload
from workshop.exchange.assets import GameAssets, asset_medium, is_placeholder
from workshop.exchange.bundle import Bundle
from workshop.exchange.reading import Fault, ReadFiles, Unreadable, naming_any
from workshop.specs import Invalid

RECORD_SOUND = re.compile(r"(^|/)(fire|hit|cast)_[^/]+$", re.IGNORECASE)


def is_asset(name: str) -> bool:
    """The game's music and its other sounds belong to no record."""
    medium = medium_named(name)
    return medium is SPRITES or (medium is SOUNDS and bool(RECORD_SOUND.search(name)))


def read_assets(reading: ReadFiles, bundle: Bundle, names: list[str], game: GameAssets) -> None:
    """Gives each file to the records that the game would use it for, be they in the import or in the draft."""
    found = {}
    for name in sorted(names, key=lambda name: name.lower().endswith(asset_medium(name).suffix)):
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


def _key(path: str) -> str:
    """A sound's name says all, wherever it lies."""
    if asset_medium(path) is SOUNDS:
        return SOUNDS.names.sub(SOUNDS.suffix, posixpath.basename(path)).casefold()
    return loadable_path(path).casefold()


def _stands_for(file: ArtFile, digest: str) -> bool:
    """Whether it is what the game was given for an animated or fitted sprite, which it must not replace."""
    if isinstance(file, Png) and file.layout.is_plain and not layout_of(digest).is_plain:
        with suppress(LostUpload):
            return decode(file.data) == decode(first_frame_of(digest))
    return False


def _read_asset(reading: ReadFiles, bundle: Bundle, name: str, game: GameAssets) -> str:
    try:
        asset_medium(name).check_size(bundle.sizes[name])
        if is_placeholder(data := bundle.read(name)):
            return ""
        if game.has_sheets and asset_medium(name) is SPRITES and (atlas := atlas_name(name)) in bundle.sizes:
            sheet = SourceFile(name, partial(bytes, data))
            file: ArtFile = read_sprite([sheet], SourceFile(atlas, partial(bytes, bundle.read(atlas))))
        else:
            file = asset_medium(name).read(data)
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
