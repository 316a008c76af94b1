"""Reads the revision table."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from workshop.content.diff import RecordChange, Values
from workshop.content.kinds import KINDS
from workshop.models import Action, Revision
from workshop.store.draft import Draft
from workshop.store.tables import among


def newest_revisions(draft: Draft) -> QuerySet[Revision]:
    """One for each record that has ever existed."""
    later = draft.revisions.filter(record_uid=OuterRef("record_uid"), version__gt=OuterRef("version"))
    return draft.revisions.filter(~Exists(later))


def newest_of(draft: Draft, uids: Iterable[str]) -> dict[str, Revision]:
    return {
        str(found.record_uid): found for piece in among(newest_revisions(draft), "record_uid", uids) for found in piece
    }


def changes_in(draft: Draft, revisions: Sequence[Revision]) -> list[RecordChange]:
    targets: dict[str, Any] = {}
    changes = []
    for revision in revisions:
        values = revision.values
        before = None if revision.action == Action.CREATE else {**values, **revision.before}
        after = None if revision.action == Action.DELETE else values
        changes.append(RecordChange(KINDS[revision.kind], str(revision.record_uid), before, after, targets))
    targets.update(targets_of(draft, changes))
    return changes


def targets_of(draft: Draft, changes: Iterable[RecordChange]) -> dict[str, Values]:
    """The records that these refer to, deleted ones included."""
    uids = {uid for change in changes for side in (change.before, change.after) for uid in change.kind.referenced(side)}
    return {uid: revision.values for uid, revision in newest_of(draft, uids).items()}
