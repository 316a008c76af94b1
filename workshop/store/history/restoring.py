"""Undoing a batch and restoring a version. Each is a new batch, so it can be undone in turn."""

from django.db import transaction

from accounts.models import User
from workshop.content.kinds import KINDS
from workshop.models import Action, Batch, Origin, Revision
from workshop.store.draft import Draft
from workshop.store.history.reversal import Reversal
from workshop.store.history.revisions import changes_in, newest_of
from workshop.store.renames import free_id
from workshop.store.writing import Change, Written, writable, write


def reversal_of(draft: Draft, user: User | None, batch: Batch, *, overwrite: bool = False) -> Reversal:
    return Reversal(draft, user, changes_in(draft, list(batch.revisions.order_by("pk"))), overwrite=overwrite)


def undo(user: User | None, batch: Batch, reversal: Reversal) -> Batch | None:
    """None where nothing was left to undo."""
    with transaction.atomic():
        made = write(reversal.draft, user, reversal.writes, Origin.UNDO).batch
        if made:
            made.undoes = batch
            made.save(update_fields=["undoes"])
    return made


def restore(draft: Draft, user: User | None, revision: Revision, seen_version: int | None) -> Written:
    """Brings back any deleted records that this version needs, too. The first outcome is the record's own.

    `seen_version` is the live record's as the person saw it; a save since then refuses the restore.
    """
    revisions = frontier = [revision]
    while frontier:
        needed = {uid for found in frontier for uid in KINDS[found.kind].referenced(found.values)}
        needed -= {str(found.record_uid) for found in revisions}
        frontier = [found for found in newest_of(draft, needed).values() if found.action == Action.DELETE]
        revisions = revisions + frontier
    changes = [
        Change(
            found.kind,
            writable(
                KINDS[found.kind],
                {**found.values, "id": free_id(draft, found.kind, found.record_id, str(found.record_uid))},
            ),
            str(found.record_uid),
        )
        for found in revisions
    ]
    changes[0].version = seen_version
    if seen_version is None and draft.get(revision.kind, str(revision.record_uid), "uid"):
        changes[0].version = revision.version
    return write(draft, user, changes, Origin.RESTORE, label=f"{revision.record_id} v{revision.version}", merge=False)
