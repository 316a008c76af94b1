"""Takes the draft's later changes into the records that a branch has touched, and keeps the branch whole.

Whatever the two have done, the branch must read as sound content: no reference dangles, and no two records share a key.
So what the draft prevents is put off, and the merge asks about it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from workshop.content.kinds import KINDS
from workshop.content.merging import ThreeWay
from workshop.models import Action, Batch, Branch, BranchRecord, Origin
from workshop.store.branches.claims import UNIQUE_FIELDS, KeyClaims
from workshop.store.branches.records import save_records, touched_records
from workshop.store.draft import Draft
from workshop.store.history.revisions import newest_of
from workshop.store.results import ChangeResult, log_results
from workshop.store.tables import Values

KEYS_AND_REFERENCES = sorted({*UNIQUE_FIELDS, *(spec.name for kind in KINDS.values() for spec in kind.references)})


def catch_up(branch: Branch, draft: Draft, also: Collection[str] = ()) -> None:
    """Under the draft's lock. `also` names records to look at although the draft has not just written them."""
    if (also or _may_be_affected(branch, draft)) and (records := touched_records(branch)):
        CatchUp(branch, draft, records).run(also)
    branch.caught_up = draft.stamp.batch
    branch.save(update_fields=["caught_up"])


def _may_be_affected(branch: Branch, draft: Draft) -> bool:
    """Most of the draft's writes change a number of some other record, and the branch need not be read for those."""
    since = draft.revisions.filter(batch__gt=branch.caught_up)
    return since.filter(
        ~Q(action=Action.UPDATE)
        | Q(before__has_any_keys=KEYS_AND_REFERENCES)
        | Q(Exists(branch.records.filter(uid=OuterRef("record_uid"))))
    ).exists()


def in_draft(draft: Draft, records: Iterable[BranchRecord]) -> dict[str, Values]:
    """What the draft holds now for each of the records that it has, by uid."""
    stored = draft.stored_among((KINDS[record.kind], record.uid) for record in records)
    return {uid: found.values for uid, found in stored.items()}


class CatchUp:
    def __init__(self, branch: Branch, draft: Draft, records: dict[str, BranchRecord]) -> None:
        self.branch, self.draft, self.records = branch, draft, records
        self.earlier = {uid: (record.base, record.values, record.blocked) for uid, record in records.items()}

    def run(self, also: Collection[str]) -> None:
        since = self.draft.revisions.filter(batch__gt=self.branch.caught_up).values_list("record_uid", flat=True)
        written = self.records.keys() & {*map(str, since), *also}
        theirs = in_draft(self.draft, (self.records[uid] for uid in written))
        for uid, record in self.records.items():
            self._try_again(record)
            if uid in written:
                self._rebase(record, theirs.get(uid))
        self._keep_what_is_used()
        for name in UNIQUE_FIELDS:
            self._give_way(name)
        self._save()

    @staticmethod
    def _try_again(record: BranchRecord) -> None:
        """Puts back what it wants, since the draft may no longer be in the way."""
        if record.blocked:
            record.values = None if "deleted" in record.blocked else {**(record.values or {}), **record.blocked}
            record.blocked = {}

    @staticmethod
    def _rebase(record: BranchRecord, theirs: Values | None) -> None:
        if record.values is None:
            if record.base is None:
                record.base = record.values = theirs
        elif theirs:
            merge = ThreeWay(KINDS[record.kind], record.base, record.values, theirs)
            record.base, record.values = record.base and merge.next_base(), merge.merged()
        elif record.values == record.base:
            record.base = record.values = None

    def _keep_what_is_used(self) -> None:
        """Brings back what either side has deleted while the branch's content still points at it."""
        while needed := newest_of(self.draft, self._used_but_gone()):
            for uid, last in needed.items():
                if uid not in self.records:
                    self.records[uid] = BranchRecord(branch=self.branch, kind=last.kind, uid=uid, version=last.version)
                    self.records[uid].forked_at = last.version
                record = self.records[uid]
                record.values = last.values
                if last.action == Action.DELETE:
                    record.base = last.values
                else:
                    record.blocked = {"deleted": True}

    def _used_but_gone(self) -> set[str]:
        wanted, deleted = defaultdict(set), defaultdict(set)
        for uid, record in self.records.items():
            if record.values is None:
                deleted[KINDS[record.kind]].add(uid)
                continue
            for spec in KINDS[record.kind].references:
                wanted[KINDS[spec.target]].update(spec.keys(record.values[spec.name]))
        needed = set()
        for kind, uids in wanted.items():
            untouched = uids - self.records.keys()
            needed |= uids & deleted[kind] | untouched - {
                found["uid"] for found in self.draft.select(kind, [], untouched)
            }
        for kind, uids in deleted.items():
            uses = self.draft.uses_of(kind, uids) if uids else ()
            needed |= {use.target_uid for use in uses if use.record["uid"] not in self.records}
        return needed

    def _give_way(self, name: str) -> None:
        held = {uid: (KINDS[record.kind], record.values) for uid, record in self.records.items()}
        keys = KeyClaims(self.draft, name, held)
        for uid, _holder in keys.losers():
            record, shown = self.records[uid], self.earlier.get(uid, (None, None))[1] or {}
            if record.values and (spare := keys.spare(uid, shown.get(name))):
                record.blocked = {**record.blocked, name: record.values[name]}
                record.values = {**record.values, name: spare}

    def _save(self) -> None:
        now, results, changed = timezone.now(), [], []
        for uid, record in self.records.items():
            earlier = self.earlier.get(uid, (None, None, {}))
            if (record.base, record.values, record.blocked) != earlier:
                changed.append(record)
            if record.values != earlier[1]:
                record.version, record.updated_at = record.version + 1, now
                results.append(ChangeResult.between(KINDS[record.kind], uid, record.version, earlier[1], record.values))
        save_records(changed)
        if results:
            log_results(Batch.objects.create(origin=Origin.DRAFT, branch=self.branch), results)
