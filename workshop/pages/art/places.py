"""A place is one record's slot for a sprite or a sound, named like its asset: `tops/default_top`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.urls import reverse

from workshop.art.assets import SLOTS, ArtSlot, asset_path
from workshop.art.media import MEDIA, SOUNDS
from workshop.art.storage import lost_among
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, Kind
from workshop.models import Upload
from workshop.store.draft import Draft

TABS = {tab: list(slots) for tab, slots in groupby(SLOTS, lambda slot: slot.tab)}


@dataclass
class ArtPlace:
    slot: ArtSlot
    entry: Entry
    upload: Upload | None = None

    @property
    def key(self) -> str:
        return self.slot.key(self.entry["id"])

    @property
    def kind(self) -> Kind:
        return KINDS[self.slot.kind]

    @property
    def digest(self) -> str:
        return str(self.entry[self.slot.field])

    @property
    def is_sound(self) -> bool:
        return self.slot.medium is SOUNDS

    @cached_property
    def is_lost(self) -> bool:
        return bool(self.digest and lost_among(self.slot.medium, [self.digest]))

    @property
    def path(self) -> str:
        return asset_path(self.slot.kind, self.entry, self.slot.field)

    @property
    def url(self) -> str:
        return reverse("art_place", args=[self.slot.folder, self.entry["id"]])


def places_named(library: Library, keys: list[str], slots: Sequence[ArtSlot] = SLOTS) -> dict[str, ArtPlace]:
    """Those that exist, by key. A bare id will do as a key where only one kind has it."""
    ids = defaultdict(list)
    for key in keys:
        folder, _slash, record_id = key.rpartition("/")
        ids[folder].append(record_id)
    found = defaultdict(list)
    for slot in slots:
        for entry in library.find(slot.kind, {*ids[slot.folder], *ids[""]}):
            if slot.spec.applies(entry):
                for key in (slot.key(entry["id"]), entry["id"] + slot.suffix):
                    found[key].append(ArtPlace(slot, entry))
    return {key: found[key][0] for key in keys if len(found[key]) == 1}


def with_uploads(places: list[ArtPlace]) -> list[ArtPlace]:
    uploads: dict[str, Upload] = {}
    for medium in MEDIA:
        digests = {place.digest for place in places if place.slot.medium is medium} - {""}
        uploads |= medium.rows.select_related("user").in_bulk(digests)
    return [ArtPlace(place.slot, place.entry, uploads.get(place.digest)) for place in places]


def having(slot: ArtSlot, entries: list[Entry]) -> list[Entry]:
    return list(filter(slot.spec.applies, entries)) if slot.spec.conditions else entries


def records_with(draft: Draft, slot: ArtSlot, search: str = "") -> list[Entry]:
    return having(slot, draft.matching(KINDS[slot.kind], search))


def places_among(draft: Draft, slots: Sequence[ArtSlot], search: str, show: str) -> list[tuple[ArtSlot, Entry]]:
    """Those that a search finds, slot after slot. `show` may ask for just the "missing" or the "uploaded"."""
    return [
        (slot, entry)
        for slot in slots
        for entry in records_with(draft, slot, search)
        if show != ("missing" if entry[slot.field] else "uploaded")
    ]
