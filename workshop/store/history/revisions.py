"""Reads the revision table."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from workshop.content.diff import RecordChange, Values
from workshop.content.kinds import KINDS, Kind
from workshop.models import Action, Batch, Revision
from workshop.store.draft import among


def last_batch_id() -> int:
    """Batches are made under the draft's lock, so their ids are in order of time."""
    return Batch.objects.order_by("-pk").values_list("pk", flat=True).first() or 0


def newest_revisions() -> QuerySet[Revision]:
    """One for each record that has ever existed."""
    later = Revision.objects.filter(record_uid=OuterRef("record_uid"), version__gt=OuterRef("version"))
    return Revision.objects.filter(~Exists(later))


def newest_of(uids: Iterable[str]) -> dict[str, Revision]:
    return {str(found.record_uid): found for piece in among(newest_revisions(), "record_uid", uids) for found in piece}


def values_of(revision: Revision) -> dict[str, Any]:
    return dict(revision.values)


def referenced(kind: Kind, values: Values) -> list[str]:
    return [uid for spec in kind.references for uid in spec.keys(values[spec.name])]


def changes_in(revisions: Sequence[Revision]) -> list[RecordChange]:
    targets: dict[str, Any] = {}
    changes = []
    for revision in revisions:
        values = values_of(revision)
        before = None if revision.action == Action.CREATE else {**values, **revision.before}
        after = None if revision.action == Action.DELETE else values
        changes.append(RecordChange(KINDS[revision.kind], str(revision.record_uid), before, after, targets))
    targets.update(targets_of(changes))
    return changes


def targets_of(changes: Iterable[RecordChange]) -> dict[str, Values]:
    """The records that these refer to, deleted ones included."""
    uids = {
        uid
        for change in changes
        for side in (change.before, change.after)
        if side
        for uid in referenced(change.kind, side)
    }
    return {uid: revision.values for uid, revision in newest_of(uids).items()}
