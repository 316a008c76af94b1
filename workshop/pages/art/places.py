"""A place is one record's slot for a sprite, named like its asset: `tops/default_top`."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from workshop.art.assets import SLOTS, Slot, asset_path
from workshop.art.storage import lost_among
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS, Kind
from workshop.models import Sprite
from workshop.store.draft import DRAFT, matching, versioned_entries

SLOT_IN = {slot.folder: slot for slot in SLOTS}


@dataclass
class Place:
    slot: Slot
    entry: Entry
    sprite: Sprite | None = None

    @property
    def key(self) -> str:
        return self.slot.key(self.entry["id"])

    @property
    def kind(self) -> Kind:
        return KINDS[self.slot.kind]

    @property
    def digest(self) -> str:
        return str(self.entry[self.slot.field])

    @cached_property
    def is_lost(self) -> bool:
        return bool(self.digest and lost_among([self.digest]))

    @property
    def path(self) -> str:
        return asset_path(self.slot.kind, self.entry, self.slot.field)

    @property
    def url(self) -> str:
        return reverse("art_place", args=[self.slot.folder, self.entry["id"]])


def places_named(keys: list[str]) -> dict[str, Place]:
    """Those that exist, by key. A bare id will do as a key where only one kind has it."""
    ids = defaultdict(list)
    for key in keys:
        folder, _slash, record_id = key.rpartition("/")
        ids[folder].append(record_id)
    found = defaultdict(list)
    for slot in SLOTS:
        for entry in DRAFT.find(slot.kind, {*ids[slot.folder], *ids[""]}):
            if slot.spec.applies(entry):
                for key in (slot.key(entry["id"]), entry["id"] + slot.suffix):
                    found[key].append(Place(slot, entry))
    return {key: found[key][0] for key in keys if len(found[key]) == 1}


def with_sprites(places: list[Place]) -> list[Place]:
    sprites = Sprite.objects.select_related("user").in_bulk({place.digest for place in places})
    return [Place(place.slot, place.entry, sprites.get(place.digest)) for place in places]


def records_with(slot: Slot, search: str = "") -> QuerySet[Any]:
    conditions = {f"{name}__in": allowed for name, allowed in slot.spec.conditions.items()}
    return matching(KINDS[slot.kind], search).filter(**conditions).order_by("id_key")


class Places:
    """Those that a search finds, slot after slot, in the form that a Paginator takes."""

    def __init__(self, slots: tuple[Slot, ...], search: str, show: str) -> None:
        self._records = {slot: records_with(slot, search) for slot in slots}
        for slot, records in self._records.items():
            if show in ("missing", "uploaded"):
                self._records[slot] = (records.filter if show == "missing" else records.exclude)(**{slot.field: ""})

    @cached_property
    def _counts(self) -> dict[Slot, int]:
        return {slot: records.count() for slot, records in self._records.items()}

    def __len__(self) -> int:
        return sum(self._counts.values())

    def __getitem__(self, span: slice) -> list[Place]:
        places: list[Place] = []
        start, stop = span.start, span.stop
        for slot, count in self._counts.items():
            if start < count and stop > 0:
                entries = versioned_entries(KINDS[slot.kind], self._records[slot][max(0, start) : stop])
                places += [Place(slot, entry) for entry in entries]
            start, stop = start - count, stop - count
        return with_sprites(places)
