"""Undoing a batch and restoring a version. Each is a new batch, so it can be undone in turn."""

from itertools import count

from django.db import transaction

from accounts.models import User
from workshop.content.kinds import KINDS, PART_KINDS
from workshop.models import Action, Batch, Origin, Revision
from workshop.store.history.reversal import Reversal, writable
from workshop.store.history.revisions import changes_in, newest_of, referenced, values_of
from workshop.store.writing import Change, Written, write


def reversal_of(user: User | None, batch: Batch, *, overwrite: bool = False) -> Reversal:
    return Reversal(user, changes_in(list(batch.revisions.order_by("pk"))), overwrite=overwrite)


def undo(user: User | None, batch: Batch, reversal: Reversal) -> Batch | None:
    """None where nothing was left to undo."""
    with transaction.atomic():
        made = write(user, reversal.writes, Origin.UNDO).batch
        if made:
            made.undoes = batch
            made.save(update_fields=["undoes"])
    return made


def restore(user: User | None, revision: Revision, seen_version: int | None) -> Written:
    """Brings back any deleted records that this version needs, too. The first outcome is the record's own.

    `seen_version` is the live record's as the person saw it; a save since then refuses the restore.
    """
    revisions = frontier = [revision]
    while frontier:
        needed = {uid for found in frontier for uid in referenced(KINDS[found.kind], values_of(found))}
        needed -= {str(found.record_uid) for found in revisions}
        frontier = [found for found in newest_of(needed).values() if found.action == Action.DELETE]
        revisions = revisions + frontier
    changes = [
        Change(
            found.kind, writable(KINDS[found.kind], {**values_of(found), "id": _free_id(found)}), str(found.record_uid)
        )
        for found in revisions
    ]
    changes[0].version = seen_version
    if seen_version is None and KINDS[revision.kind].records.filter(uid=revision.record_uid).exists():
        changes[0].version = revision.version
    return write(user, changes, Origin.RESTORE, label=f"{revision.record_id} v{revision.version}", merge=False)


def _free_id(revision: Revision) -> str:
    """The id that it had, or the nearest to it if another record has taken that."""
    stem = revision.record_id[:58]
    taken = {
        key
        for kind in (PART_KINDS if revision.kind in PART_KINDS else [revision.kind])
        for key in KINDS[kind]
        .records.filter(id_key__startswith=stem.lower())
        .exclude(uid=revision.record_uid)
        .values_list("id_key", flat=True)
    }
    if revision.record_id.lower() not in taken:
        return revision.record_id
    return next(spare for number in count(2) if (spare := f"{stem}_{number}").lower() not in taken)
