"""Where a game keeps its sprites and sounds, and the mark that tells our placeholders from its art."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from workshop.art import SLOTS, ArtSlot, slots_of
from workshop.art.chunks import chunk
from workshop.art.media import SPRITES, Medium, medium_named
from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind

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


def asset_medium(name: str) -> Medium:
    return medium_named(name) or SPRITES
