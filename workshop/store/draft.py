"""The content that the team edits. A request or a command opens it once, and passes it to whatever needs it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet

from accounts.models import User
from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.entries import Entries
from workshop.content.kinds import KINDS, Kind
from workshop.models import Batch, Branch, DraftLock, Origin, Revision
from workshop.specs import Referring
from workshop.specs.scalars import ID
from workshop.specs.text import NAME_FIELDS
from workshop.store import tables
from workshop.store.results import ChangeResult, log_results, store_results
from workshop.store.snapshots import Snapshot, Stamp, StampedLibrary, stamp_of
from workshop.store.tables import Values

T = TypeVar("T")
NAMES = ("id", *NAME_FIELDS)


@dataclass(slots=True)
class StoredRecord:
    """A record with its references as uids, the form that revisions keep."""

    uid: str
    version: int
    values: Values


@dataclass(frozen=True)
class Use:
    target_uid: str
    kind: Kind
    spec: Referring
    record: dict[str, str]
    """The user's uid, id and names."""


class Draft(Library):
    """As a Library it shows one moment, from memory, and moves on with its own writes or `refresh`.

    The methods that take a Kind ask the database, and so see the present.
    """

    branch: Branch | None = None
    _latest: Snapshot | None = None
    """Shared by the whole process."""

    def __init__(self) -> None:
        self._held: Snapshot | None = None

    def refresh(self) -> None:
        self._held = None

    @property
    def snapshot(self) -> Snapshot:
        if self._held is None:
            stamp = stamp_of(Batch.objects.filter(branch=None))
            latest = Draft._latest or Snapshot(Stamp(), _read_entries, {})
            is_current = stamp.batch and stamp == latest.stamp
            self._held = Draft._latest = latest if is_current else latest.followed_by(stamp)
        return self._held

    @property
    def _view(self) -> StampedLibrary:
        return self.snapshot

    @property
    def stamp(self) -> Stamp:
        """Changes with every write."""
        return self._view.stamp

    def every(self, kind: str) -> Entries:
        return self._view.every(kind)

    def recipes_among(self, tags: Collection[str]) -> list[Entry]:
        return self._view.recipes_among(tags)

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        return self._view.find(kind, keys, by)

    def search(self, kind: str, text: str = "", limit: int = 50) -> list[Entry]:
        return self.find(kind, self.ids(KINDS[kind], text, limit))

    def catalogue(self) -> Catalogue:
        """All of it, and the same object until the next write. Where a few records will do, `gather` is far cheaper."""
        return self.at_one_moment(lambda: self._view.catalogue)

    def select(
        self, kind: Kind, fields: Sequence[str], keys: Iterable[Any] | None = None, by: str = "uid"
    ) -> list[Values]:
        """The `uid` and some fields of the records whose `by` is among the keys, or of all. References are uids.

        Beside a kind's own fields there are `version`, `updated_at`, and `id_key`, the id in lower case.
        """
        if keys is None:
            return tables.read(kind, tables.table_of(kind), fields)
        possible = [key for key in keys if ID.fullmatch(key)] if by in ("id", "id_key") else keys
        pieces = tables.among(tables.table_of(kind), by, possible)
        return [values for piece in pieces for values in tables.read(kind, piece, fields)]

    def ids(self, kind: Kind, text: str = "", limit: int | None = None) -> list[str]:
        """Of the records that a search finds, in alphabetical order."""
        return list(tables.matching(kind, text).values_list("id", flat=True)[:limit])

    def matching(self, kind: Kind, text: str) -> list[Entry]:
        return self.find(kind.key, self.ids(kind, text)) if text.strip() else self.every(kind.key)

    def closest(self, kind: Kind, text: str, also: Sequence[str], limit: int) -> list[Values]:
        """The names and `closeness` of the best finds. See `tables.closest`."""
        return tables.read(kind, tables.closest(kind, text, also)[:limit], [*NAMES, "closeness"])

    def possible_users(self, kind: Kind, spec: Referring, uids: Collection[str]) -> list[Values]:
        pieces = tables.possible_users(kind, spec, uids)
        return [values for piece in pieces for values in tables.read(kind, piece, [*NAMES, spec.name])]

    def stored(self, kind: Kind, keys: Iterable[Any] | None = None, by: str = "uid") -> list[StoredRecord]:
        found = self.select(kind, ["version", *kind.stored_specs], keys, by)
        return [StoredRecord(values.pop("uid"), values.pop("version"), values) for values in found]

    def stored_among(self, records: Iterable[tuple[Kind, Any]]) -> dict[str, StoredRecord]:
        """By uid, those that it has of these kinds and uids."""
        uids = defaultdict(list)
        for kind, uid in records:
            uids[kind].append(uid)
        return {found.uid: found for kind, wanted in uids.items() for found in self.stored(kind, wanted)}

    def versioned(self, kind: Kind, keys: Iterable[Any] | None = None, by: str = "uid") -> list[Entry]:
        """Entries with their `version`, in alphabetical order, for whoever means to edit them."""
        found = self.with_public_keys(kind, self.select(kind, ["version", *kind.stored_specs], keys, by))
        return sorted(found, key=lambda entry: entry["id"].lower())

    def with_public_keys(self, kind: Kind, stored: Sequence[Mapping[str, Any]]) -> list[Values]:
        """Stored values, whole or in part, with ids in place of uids. The uid of a deleted record stays."""
        uids: dict[Kind, set[str]] = defaultdict(set)
        for spec in kind.references:
            held = (values[spec.name] for values in stored if spec.name in values)
            uids[KINDS[spec.target]].update(uid for value in held for uid in spec.keys(value))
        public = {
            found["uid"]: found[target.ref_key]
            for target, wanted in uids.items()
            for found in self.select(target, [target.ref_key], wanted)
        }
        results = [dict(values) for values in stored]
        for spec in kind.references:
            for values in results:
                if spec.name in values:
                    values[spec.name] = spec.converted(values[spec.name], lambda uid: public.get(uid, uid))
        return results

    def uses_of(self, target: Kind, uids: Collection[str]) -> list[Use]:
        """Which records point at these."""
        return [
            Use(uid, kind, spec, record)
            for kind in KINDS.values()
            for spec in kind.references
            if spec.target == target.key
            for record in self.possible_users(kind, spec, uids)
            for uid in set(spec.keys(record.pop(spec.name)))
            if uid in uids
        ]

    @property
    def batches(self) -> QuerySet[Batch]:
        """The writes that made it. They are made under the lock, so their numbers are in order of time."""
        return Batch.objects.filter(branch=None)

    @property
    def revisions(self) -> QuerySet[Revision]:
        return Revision.objects.filter(branch=0)

    def lock(self) -> None:
        """Inside a transaction: waits for other writers, and holds them off until it ends."""
        DraftLock.objects.select_for_update().get_or_create(pk=1)
        self.refresh()

    def commit(self, results: Sequence[ChangeResult], user: User | None, origin: Origin, label: str) -> Batch:
        """The last step of `write`, which alone may call it."""
        self._store(results)
        batch = Batch.objects.create(user=user, origin=origin, label=label, branch=self.branch)
        log_results(batch, results)
        self.refresh()
        return batch

    def _store(self, results: Sequence[ChangeResult]) -> None:
        for kind in dict.fromkeys(result.kind for result in results):
            store_results(kind, [result for result in results if result.kind is kind])

    def at_one_moment(self, read: Callable[[], T]) -> T:
        """Calls `read`, and again if someone wrote while it ran. At last, writers have to wait."""
        self.refresh()
        for _attempt in range(3):
            stamp, result = self.stamp, read()
            self.refresh()
            if stamp == self.stamp:
                return result
        with transaction.atomic():
            self.lock()
            return read()


def _read_entries(kind_key: str, keys: Collection[Any] | None, by: str) -> list[Entry]:
    draft, kind = Draft(), KINDS[kind_key]
    return list(draft.with_public_keys(kind, draft.select(kind, list(kind.stored_specs), keys, by)))


def start_draft_from(catalogue: Catalogue, batch_id: int, differing_kinds: Collection[str] = ()) -> None:
    """Takes the other kinds as a copy of the draft as that batch left it, unless a migration may have changed them."""
    migrated = MigrationRecorder(connection).migration_qs.filter(app="workshop").latest("applied").applied
    if batch := Batch.objects.filter(pk=batch_id, created_at__gt=migrated).first():
        wholes = {kind: catalogue.every(kind) for kind in KINDS if kind not in differing_kinds}
        Draft._latest = Snapshot(Stamp(batch.pk, batch.created_at), _read_entries, wholes)
