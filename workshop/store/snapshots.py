"""The draft between two writes, kept in memory for all of a process's requests."""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db.models import QuerySet

from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.entries import Entries, users_by_target
from workshop.content.kinds import KINDS
from workshop.models import Batch, Revision

Reader = Callable[[str, Collection[Any] | None, str], list[Entry]]
"""Gives a kind's entries whose field is among some keys, or all of them for None."""


class Stamp(NamedTuple):
    """The latest write. Its time tells it from another with the same number, after a rollback or a restore."""

    batch: int = 0
    made_at: datetime | None = None
    branch: int = 0

    @property
    def uuid(self) -> UUID:
        return uuid5(NAMESPACE_OID, f"{self.batch} {self.made_at} {self.branch}")

    def still_stands(self) -> bool:
        return bool(self.made_at and Batch.objects.filter(pk=self.batch, created_at=self.made_at).exists())


def stamp_of(batches: QuerySet[Batch]) -> Stamp:
    return Stamp(*batches.order_by("-pk").values_list("pk", "created_at").first() or ())


class StampedLibrary(Library):
    """Content at one moment."""

    stamp: Stamp

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.replacing()


class Snapshot(StampedLibrary):
    """It reads a record, or a whole kind, when first asked for it."""

    def __init__(self, stamp: Stamp, read: Reader, wholes: dict[str, Entries]) -> None:
        self.stamp, self._read, self._wholes = stamp, read, wholes
        self._found: dict[tuple[str, str, Any], Entry] = {}

    def every(self, kind: str) -> Entries:
        if kind not in self._wholes:
            self._wholes[kind] = Entries(self._read(kind, None, "uid"))
        return self._wholes[kind]

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        if kind in self._wholes:
            return super().find(kind, keys, by)
        if unread := [key for key in keys if (kind, by, key) not in self._found]:
            self._found.update({(kind, by, entry[by]): entry for entry in self._read(kind, unread, by)})
        return [self._found[kind, by, key] for key in keys if (kind, by, key) in self._found]

    def followed_by(self, stamp: Stamp) -> "Snapshot":
        """Hands its whole kinds on, with the records that were written since read again."""
        if not (self._wholes and self.stamp.still_stands()):
            return Snapshot(stamp, self._read, {})
        written, former_keys = defaultdict(set), defaultdict(set)
        revisions = Revision.objects.filter(branch=0, batch__gt=self.stamp.batch)
        for kind, uid, before in revisions.values_list("kind", "record_uid", "before"):
            written[kind].add(str(uid))
            if KINDS[kind].ref_key in before:
                former_keys[kind].add(before[KINDS[kind].ref_key])
        wholes = dict(self._wholes)
        for kind, entries in wholes.items():
            # An entry holds the ids of those it refers to, so a rename changes entries that were not written.
            for spec in KINDS[kind].references:
                for key in former_keys[spec.target]:
                    written[kind].update(user["uid"] for user in users_by_target(entries, spec).get(key, ()))
            if uids := written[kind]:
                wholes[kind] = entries.replacing(uids, self._read(kind, uids, "uid"))
        return Snapshot(stamp, self._read, wholes)
