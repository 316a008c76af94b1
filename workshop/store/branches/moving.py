"""Takes unpublished changes out of the draft and puts them in a branch."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.content.diff import RecordChange
from workshop.content.selection import Brought, needed_by, needing
from workshop.models import Batch, Branch, Origin
from workshop.specs import Invalid
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import MergePlan
from workshop.store.branches.names import NoSuchBranch, branch_named, create_branch
from workshop.store.branches.records import save_records, touched_records
from workshop.store.draft import Draft
from workshop.store.releases.authors import authors_by_record
from workshop.store.releases.changes import changes_from, fingerprint
from workshop.store.releases.current import released_catalogue
from workshop.store.releases.publishing import Outdated
from workshop.store.results import ChangeResult, log_results
from workshop.store.tables import Values
from workshop.store.writing import Cause, Change, Problem, Refused, writable, write


@dataclass(frozen=True)
class Move:
    changes: list[RecordChange]
    brought: list[Brought]
    """Those of them that were not chosen."""


def plan_move(draft: Draft, uids: Collection[str]) -> Move:
    """The changes of those records, what they need, and whatever could not stay without them, test builds included."""
    unpublished = changes_from(released_catalogue(), draft.catalogue())
    brought = needed_by(uids, unpublished)
    brought += needing({*uids, *(each.change.uid for each in brought)}, unpublished)
    moving = {*uids, *(each.change.uid for each in brought)}
    return Move([change for change in unpublished if change.uid in moving], brought)


def move_to_branch(
    draft: Draft, user: User | None, uids: Collection[str], name: str, shown: str | None = None
) -> Branch:
    """Starts the branch if need be. Raises Refused or Invalid, and then nothing has happened.

    `shown` is the fingerprint of the changes that the person looked at.
    """
    with transaction.atomic():
        draft.lock()
        changes = plan_move(draft, uids).changes
        if shown not in (None, fingerprint(changes)):
            raise Outdated(_("The draft changed while you were reading. Look it over and move again."))
        if not changes:
            raise Invalid(_("There is nothing to move."))
        try:
            branch = BranchDraft(branch_named(name))
        except NoSuchBranch:
            branch = BranchDraft(create_branch(draft, user, name))
        branch.lock()
        _refuse_clashes(branch, {change.uid for change in changes})
        authors = {author for people in authors_by_record(draft, changes).values() for author in people}
        # The branch already shows these changes, with any of its own on top, and must read the same afterwards.
        wanted = _stored(branch, changes)
        released = {change.uid: _fields(change) for change in changes if change.before}
        write(draft, user, _writes(draft, changes, released), Origin.MOVE, label=branch.branch.name)
        branch.lock()
        own = write(branch, user, _writes(branch, changes, wanted), Origin.MOVE, label=branch.branch.name).batch
        for batch in filter(None, (own, _fork_from_release(branch, user, changes, released))):
            batch.authors.set(authors)
    return branch.branch


def _refuse_clashes(branch: BranchDraft, uids: Collection[str]) -> None:
    """A branch has room for only one side of a clash, so the draft's would be lost."""
    message = _("The branch has its own change here, which clashes. Choose another branch.")
    clashes = [clash for clash in MergePlan(branch).clashes if clash.uid in uids]
    if problems := [Problem(0, one.kind.key, one.entry["id"], one.field, message, Cause.CONFLICT) for one in clashes]:
        raise Refused(problems)


def _fields(change: RecordChange) -> Values:
    return {name: value for name, value in (change.before or {}).items() if name != "uid"}


def _stored(draft: Draft, changes: Sequence[RecordChange]) -> dict[str, Values]:
    stored = draft.stored_among((change.kind, change.uid) for change in changes)
    return {uid: found.values for uid, found in stored.items()}


def _writes(draft: Draft, changes: Sequence[RecordChange], wanted: dict[str, Values]) -> list[Change]:
    """What gives each of the records its wanted values, or deletes it if it has none."""
    held, writes = _stored(draft, changes), []
    for change in changes:
        kind, uid = change.kind, change.uid
        if uid in wanted:
            differing = {
                name: value for name, value in wanted[uid].items() if uid not in held or held[uid][name] != value
            }
            writes.append(Change(kind.key, writable(kind, differing), uid))
        elif uid in held:
            writes.append(Change(kind.key, uid=uid, delete=True))
    return writes


def _fork_from_release(
    branch: BranchDraft, user: User | None, changes: Sequence[RecordChange], released: dict[str, Values]
) -> Batch | None:
    """Where the branch had built on a moved change, the draft's going back must not pass for a rival edit.

    A new record that the branch was holding on to needed no write, so its history gets the move here.
    """
    kinds = {change.uid: change.kind for change in changes}
    records, adopted = touched_records(branch.branch, kinds), []
    for uid, record in records.items():
        if record.base and record.values and uid not in released:
            record.version += 1
            adopted.append(ChangeResult.between(kinds[uid], uid, record.version, None, record.values))
        record.base = released.get(uid)
    save_records(records.values())
    if not adopted:
        return None
    batch = Batch.objects.create(user=user, origin=Origin.MOVE, label=branch.branch.name, branch=branch.branch)
    log_results(batch, adopted)
    return batch
