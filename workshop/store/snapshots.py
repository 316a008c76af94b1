"""The draft between two writes, kept in memory for all of a process's requests."""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db.models import QuerySet

from workshop.content.catalogue import Catalogue, Entry, Library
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
        return Catalogue({kind: self.every(kind) for kind in KINDS})


class Snapshot(StampedLibrary):
    """It reads a record, or a whole kind, when first asked for it."""

    def __init__(self, stamp: Stamp, read: Reader, wholes: dict[str, Catalogue]) -> None:
        self.stamp, self._read, self._wholes = stamp, read, wholes
        self._found: dict[tuple[str, str, Any], Entry] = {}

    def _whole(self, kind: str) -> Catalogue:
        if kind not in self._wholes:
            self._wholes[kind] = Catalogue({kind: self._read(kind, None, "uid")})
        return self._wholes[kind]

    def every(self, kind: str) -> list[Entry]:
        return self._whole(kind).every(kind)

    def recipes_among(self, tags: Collection[str]) -> list[Entry]:
        return self._whole("resonance").recipes_among(tags)

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        if kind in self._wholes:
            return self._wholes[kind].find(kind, keys, by)
        if unread := [key for key in keys if (kind, by, key) not in self._found]:
            self._found.update({(kind, by, entry[by]): entry for entry in self._read(kind, unread, by)})
        return [self._found[kind, by, key] for key in keys if (kind, by, key) in self._found]

    def followed_by(self, stamp: Stamp) -> "Snapshot":
        """Hands its whole kinds on, with the records that were written since read again."""
        if not (self._wholes and self.stamp.still_stands()):
            return Snapshot(stamp, self._read, {})
        written, renamed = defaultdict(set), set()
        revisions = Revision.objects.filter(branch=0, batch__gt=self.stamp.batch)
        for kind, uid, before in revisions.values_list("kind", "record_uid", "before"):
            written[kind].add(str(uid))
            if KINDS[kind].ref_key in before:
                renamed.add(kind)
        # An entry holds the ids of those it refers to, so a rename changes entries that were not written.
        kept = [kind for kind in list(self._wholes) if all(ref.target not in renamed for ref in KINDS[kind].references)]
        return Snapshot(stamp, self._read, {kind: self._patched(kind, written[kind]) for kind in kept})

    def _patched(self, kind: str, uids: set[str]) -> Catalogue:
        if not uids:
            return self._wholes[kind]
        others = [entry for entry in self.every(kind) if entry["uid"] not in uids]
        return Catalogue({kind: others + self._read(kind, uids, "uid")})
