"""Reads the draft: the content as the database holds it now."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet

from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.kinds import KINDS, Kind
from workshop.models import Batch, DraftState, Revision
from workshop.specs import Ref
from workshop.specs.scalars import ID
from workshop.specs.text import fold

T = TypeVar("T")


@dataclass(slots=True)
class Row:
    """A record with its references as uids, the form that revisions keep."""

    uid: str
    version: int
    values: dict[str, Any]


def among(records: QuerySet[Any], column: str, keys: Iterable[Any]) -> Iterator[QuerySet[Any]]:
    """`column IN keys` in pieces, since a database takes only so many parameters."""
    remaining = iter(keys)
    while piece := list(islice(remaining, 10_000)):
        yield records.filter(**{f"{column}__in": piece})


def read_rows(kind: Kind, records: QuerySet[Any]) -> list[Row]:
    specs = kind.stored_specs
    foreign_keys = [spec for spec in kind.references if isinstance(spec, Ref)]
    rows = []
    for uid, version, *cells in records.values_list("uid", "version", *(spec.column for spec in specs.values())):
        values = dict(zip(specs, cells, strict=True))
        for spec in foreign_keys:
            values[spec.name] = spec.converted(values[spec.name], str)
        rows.append(Row(str(uid), version, values))
    return rows


def rows_among(kind: Kind, column: str, keys: Iterable[Any]) -> list[Row]:
    return [row for piece in among(kind.records, column, keys) for row in read_rows(kind, piece)]


def with_public_keys(kind: Kind, stored: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Stored values, whole or in part, with ids in place of uids. The uid of a deleted record stays."""
    uids: dict[str, set[str]] = defaultdict(set)
    for spec in kind.references:
        uids[spec.target].update(
            uid for values in stored if spec.name in values for uid in spec.keys(values[spec.name])
        )
    public = {
        str(uid): key
        for target, wanted in uids.items()
        for piece in among(KINDS[target].records, "uid", wanted)
        for uid, key in piece.values_list("uid", KINDS[target].ref_key)
    }
    results = [dict(values) for values in stored]
    for spec in kind.references:
        for values in results:
            if spec.name in values:
                values[spec.name] = spec.converted(values[spec.name], lambda uid: public.get(uid, uid))
    return results


def as_entries(kind: Kind, rows: Sequence[Row], *, versions: bool = False) -> list[Entry]:
    entries = with_public_keys(kind, [row.values for row in rows])
    for row, entry in zip(rows, entries, strict=True):
        entry["uid"] = row.uid
        if versions:
            entry["version"] = row.version
    return list(entries)


def versioned_entries(kind: Kind, records: QuerySet[Any]) -> list[Entry]:
    """Entries with their `version`, for whoever means to edit them."""
    return as_entries(kind, read_rows(kind, records), versions=True)


def matching(kind: Kind, text: str) -> QuerySet[Any]:
    records = kind.records
    for word in fold(text).split()[:8]:
        records = records.filter(search_text__contains=word[:200])
    return records


class Draft(Library):
    """Asks the database at every call. For many reads in a row, `current_draft()` is cheaper."""

    def every(self, kind: str) -> list[Entry]:
        return current_draft().every(kind)

    def recipes_among(self, tags: Collection[str]) -> list[Entry]:
        return current_draft().recipes_among(tags)

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        possible = keys if by != "id" else [key for key in keys if ID.fullmatch(key)]
        return as_entries(KINDS[kind], rows_among(KINDS[kind], by, possible))

    def search(self, kind: str, text: str = "", limit: int = 50) -> list[Entry]:
        records = matching(KINDS[kind], text).order_by("id_key")[:limit]
        return as_entries(KINDS[kind], read_rows(KINDS[kind], records))


DRAFT = Draft()


class Snapshot(Library):
    """The draft between two writes. It reads a record, or a whole kind, when first asked for it."""

    def __init__(self, batch: Mapping[str, Any] | None, wholes: dict[str, Catalogue]) -> None:
        self.batch, self._wholes = batch, wholes
        self._found: dict[tuple[str, str, Any], Entry] = {}

    def _whole(self, kind: str) -> Catalogue:
        if kind not in self._wholes:
            self._wholes[kind] = Catalogue({kind: as_entries(KINDS[kind], read_rows(KINDS[kind], KINDS[kind].records))})
        return self._wholes[kind]

    def every(self, kind: str) -> list[Entry]:
        return self._whole(kind).every(kind)

    def recipes_among(self, tags: Collection[str]) -> list[Entry]:
        return self._whole("resonance").recipes_among(tags)

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        if kind in self._wholes:
            return self._wholes[kind].find(kind, keys, by)
        if unread := [key for key in keys if (kind, by, key) not in self._found]:
            self._found.update({(kind, by, entry[by]): entry for entry in DRAFT.find(kind, unread, by)})
        return [self._found[kind, by, key] for key in keys if (kind, by, key) in self._found]

    def search(self, kind: str, text: str = "", limit: int = 50) -> list[Entry]:
        ids = matching(KINDS[kind], text).order_by("id_key").values_list("id", flat=True)
        return self.find(kind, list(ids[:limit]))

    def followed_by(self, batch: Mapping[str, Any] | None) -> "Snapshot":
        """Hands its whole kinds on, with the records that were written since read again."""
        if not (self._wholes and self.batch and Batch.objects.filter(**self.batch).exists()):
            return Snapshot(batch, {})
        written, renamed = defaultdict(set), set()
        revisions = Revision.objects.filter(batch__gt=self.batch["id"])
        for kind, uid, before in revisions.values_list("kind", "record_uid", "before"):
            written[kind].add(str(uid))
            if KINDS[kind].ref_key in before:
                renamed.add(kind)
        # An entry holds the ids of those it refers to, so a rename changes entries that were not written.
        kept = [kind for kind in list(self._wholes) if all(ref.target not in renamed for ref in KINDS[kind].references)]
        return Snapshot(batch, {kind: self._patched(kind, written[kind]) for kind in kept})

    def _patched(self, kind: str, uids: set[str]) -> Catalogue:
        if not uids:
            return self._wholes[kind]
        others = [entry for entry in self.every(kind) if entry["uid"] not in uids]
        return Catalogue({kind: others + DRAFT.find(kind, uids, "uid")})


# A batch's time tells it from another with the same id, after a rolled-back transaction or a restore.
BATCHES = Batch.objects.order_by("-pk").values("id", "created_at")
_snapshot = Snapshot(None, {})


def current_draft() -> Library:
    """The same object until the next write, by any process."""
    global _snapshot
    snapshot, batch = _snapshot, BATCHES.first()
    if batch is None or batch != snapshot.batch:
        snapshot = _snapshot = snapshot.followed_by(batch)
    return snapshot


def start_draft_from(catalogue: Catalogue, batch_id: int) -> None:
    """Takes a copy of the draft as that batch left it, unless a migration may have changed records since."""
    global _snapshot
    migrated = MigrationRecorder(connection).migration_qs.filter(app="workshop").latest("applied").applied
    if batch := BATCHES.filter(pk=batch_id, created_at__gt=migrated).first():
        _snapshot = Snapshot(batch, dict.fromkeys(KINDS, catalogue))


def draft_stamp() -> uuid.UUID | None:
    """Changes with every write."""
    return DraftState.objects.values_list("stamp", flat=True).first()


def lock_draft() -> None:
    """Inside a transaction: waits for other writers, and holds them off until it ends."""
    DraftState.objects.bulk_create(
        [DraftState(pk=1)], update_conflicts=True, update_fields=["stamp"], unique_fields=["id"]
    )


@lru_cache(maxsize=1)
def _catalogue_at(stamp: uuid.UUID | None) -> Catalogue:
    draft = current_draft()
    return Catalogue({kind: draft.every(kind) for kind in KINDS})


def at_one_moment(read: Callable[[uuid.UUID | None], T]) -> T:
    """Calls `read` with the draft's stamp, and again if someone wrote while it ran. At last, writers have to wait."""
    for _attempt in range(3):
        stamp = draft_stamp()
        result = read(stamp)
        if stamp == draft_stamp():
            return result
    with transaction.atomic():
        lock_draft()
        result = read(draft_stamp())
        transaction.set_rollback(True)
    return result


def draft_catalogue() -> Catalogue:
    """The whole draft at one moment. Where a few records will do, `DRAFT.gather` is far cheaper."""
    return at_one_moment(_catalogue_at)
