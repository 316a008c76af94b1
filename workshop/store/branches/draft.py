"""A branch, read and written through the same interface as the draft."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from workshop.content.kinds import Kind
from workshop.content.merging import base_after_edit
from workshop.models import Action, Batch, Branch, BranchRecord, Origin, Revision
from workshop.specs import Referring
from workshop.store import tables
from workshop.store.branches.catching_up import catch_up, in_draft
from workshop.store.branches.names import NoSuchBranch, open_branches
from workshop.store.branches.overlay import Overlaid, overlaid
from workshop.store.branches.records import save_records, touched_records
from workshop.store.draft import NAMES, Draft
from workshop.store.results import ChangeResult
from workshop.store.snapshots import stamp_of
from workshop.store.tables import Values


class BranchDraft(Draft):
    branch: Branch

    def __init__(self, branch: Branch) -> None:
        super().__init__()
        self.branch, self.below = branch, Draft()
        self._overlaid: Overlaid | None = None

    def refresh(self) -> None:
        self._overlaid = None

    @property
    def _view(self) -> Overlaid:
        if self._overlaid is None:
            self.below.refresh()
            if not open_branches().filter(pk=self.branch.pk, caught_up=self.below.stamp.batch).exists():
                with transaction.atomic():
                    self.lock()
            own = stamp_of(self.own_batches)._replace(branch=self.branch.pk)
            self._overlaid = overlaid(self.below.snapshot, own)
        return self._overlaid

    def lock(self) -> None:
        """Raises NoSuchBranch once it has been merged or deleted."""
        self.below.lock()
        if (branch := open_branches().filter(pk=self.branch.pk).first()) is None:
            raise NoSuchBranch(self.branch.name)
        self.branch = branch
        if branch.caught_up != self.below.stamp.batch:
            catch_up(branch, self.below)
        self.refresh()

    def select(
        self, kind: Kind, fields: Sequence[str], keys: Iterable[Any] | None = None, by: str = "uid"
    ) -> list[Values]:
        hidden, rows = self._view.touched[kind.key]
        wanted = None if keys is None else {str(key) if by == "uid" else key for key in keys}
        others = [found for found in self.below.select(kind, fields, wanted, by) if found["uid"] not in hidden]
        own = (row for row in rows if wanted is None or row[by] in wanted)
        return others + [{name: row[name] for name in ("uid", *fields)} for row in own]

    def _own_matches(self, kind: Kind, *texts: str) -> list[Values]:
        rows = self._view.touched[kind.key].rows
        if not any(texts):
            return rows
        for_each = [tables.search_words(text) for text in texts]
        return [row for row in rows if any(all(word in row["search_text"] for word in words) for words in for_each)]

    def ids(self, kind: Kind, text: str = "", limit: int | None = None) -> list[str]:
        hidden = self._view.hidden_ids(kind.key)
        others = [key for key in self.below.ids(kind, text, limit and limit + len(hidden)) if key not in hidden]
        return sorted(others + [row["id"] for row in self._own_matches(kind, text)], key=str.lower)[:limit]

    def closest(self, kind: Kind, text: str, also: Sequence[str], limit: int) -> list[Values]:
        hidden = self._view.touched[kind.key].uids
        found = [row for row in self.below.closest(kind, text, also, limit + len(hidden)) if row["uid"] not in hidden]
        for row in self._own_matches(kind, text, *also):
            lines = f"\n{row['search_text']}\n"
            found.append({**row, "closeness": 0 if f"\n{text}\n" in lines else 1 if f"\n{text}" in lines else 2})
        return sorted(found, key=lambda row: (row["closeness"], len(row["id"]), row["id"].lower()))[:limit]

    def possible_users(self, kind: Kind, spec: Referring, uids: Collection[str]) -> list[Values]:
        hidden, rows = self._view.touched[kind.key]
        others = [found for found in self.below.possible_users(kind, spec, uids) if found["uid"] not in hidden]
        own = [{name: row[name] for name in ("uid", *NAMES, spec.name)} for row in rows]
        return sorted(others + own, key=lambda found: found["id"].lower())

    @property
    def own_batches(self) -> QuerySet[Batch]:
        return Batch.objects.filter(branch=self.branch)

    @property
    def batches(self) -> QuerySet[Batch]:
        return Batch.objects.filter(Q(branch=None) | Q(branch=self.branch))

    @property
    def revisions(self) -> QuerySet[Revision]:
        """A touched record's history is the draft's up to the first touch, and the branch's own from there."""
        return _history_of(self._view.stamp.branch).all()

    def touched_uids(self) -> dict[str, set[str]]:
        """By kind."""
        return {kind: touched.uids for kind, touched in self._view.touched.items()}

    def written_since(self, batch: int) -> set[str]:
        """The uids of the records that it has touched and that a later batch wrote, here or in the draft."""
        later = Revision.objects.filter(batch__gt=batch, branch__in=(0, self.branch.pk))
        touched = later.filter(record_uid__in=self.branch.records.values("uid"))
        return set(map(str, touched.values_list("record_uid", flat=True)))

    def commit(self, results: Sequence[ChangeResult], user: User | None, origin: Origin, label: str) -> Batch:
        is_undo = origin == Origin.UNDO
        self._move_bases(results, is_undo=is_undo)
        batch = super().commit(results, user, origin, label)
        # The draft's changes did not show through an edit that is now undone, nor through a deletion.
        revived = (result for result in results if result.action == Action.CREATE and result.earlier_version)
        if uncovered := {result.uid for result in (results if is_undo else revived)}:
            catch_up(self.branch, self.below, uncovered)
        return batch

    def _move_bases(self, results: Sequence[ChangeResult], *, is_undo: bool) -> None:
        """An edit that leads back to a base which the draft has left would read as no change, and be lost."""
        records = touched_records(self.branch, {result.uid for result in results})
        theirs, moved = in_draft(self.below, records.values()), []
        for result in results:
            if (record := records.get(result.uid)) is None or record.base == theirs.get(result.uid):
                continue
            if result.action == Action.CREATE and result.uid not in theirs:
                record.base = None
            elif is_undo:
                continue
            elif result.action == Action.DELETE:
                record.base = record.base or theirs[result.uid]
            elif record.base and record.values:
                record.base = base_after_edit(
                    result.kind, record.base, record.values, result.values, theirs.get(result.uid)
                )
            moved.append(record)
        save_records(moved)

    def _store(self, results: Sequence[ChangeResult]) -> None:
        now, records = timezone.now(), touched_records(self.branch, {result.uid for result in results})
        for result in results:
            base = None if result.action == Action.CREATE else {**result.values, **result.before}
            first = BranchRecord(branch=self.branch, kind=result.kind.key, uid=result.uid, base=base)
            first.forked_at = result.earlier_version
            record = records.setdefault(result.uid, first)
            if "deleted" in record.blocked:
                record.base = record.values
            record.version, record.updated_at = result.version, now
            record.values = None if result.action == Action.DELETE else result.values
            # Whoever edits a record means to keep it, and whoever gives it a key has settled that.
            record.blocked = {
                name: wanted
                for name, wanted in record.blocked.items()
                if record.values and name != "deleted" and name not in result.before
            }
        save_records(records.values())


@lru_cache(maxsize=32)
def _history_of(branch: int) -> QuerySet[Revision]:
    """Only the query is kept: it takes longer to build than to run."""
    forked = BranchRecord.objects.filter(branch=branch, uid=OuterRef("record_uid"), forked_at__lt=OuterRef("version"))
    return Revision.objects.filter(Q(branch=branch) | Q(~Exists(forked), branch=0))
