"""Reads the draft: the content as the database holds it now."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import QuerySet

from workshop.catalogue import Catalogue, Entry, Library
from workshop.kinds import KINDS, Kind
from workshop.models import DraftState
from workshop.specs import Ref
from workshop.specs.scalars import ID
from workshop.text import fold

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
    def every(self, kind: str) -> list[Entry]:
        entries = as_entries(KINDS[kind], read_rows(KINDS[kind], KINDS[kind].records))
        return sorted(entries, key=lambda entry: entry["id"])

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        possible = keys if by != "id" else [key for key in keys if ID.fullmatch(key)]
        return as_entries(KINDS[kind], rows_among(KINDS[kind], by, possible))

    def search(self, kind: str, text: str = "", limit: int = 50) -> list[Entry]:
        records = matching(KINDS[kind], text).order_by("id_key")[:limit]
        return as_entries(KINDS[kind], read_rows(KINDS[kind], records))


DRAFT = Draft()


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
    return Catalogue({kind: DRAFT.every(kind) for kind in KINDS})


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
