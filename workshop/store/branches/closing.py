"""Who may merge or delete a branch, and deleting one. An artist may do neither to anything but art."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from workshop.content.kinds import KINDS
from workshop.models import BranchRecord
from workshop.store.branches.approvals import authors_of, last_edit
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.people import followers_of, tell
from workshop.store.writing import Cause, Refused


def _changes_only_art(record: BranchRecord) -> bool:
    if record.blocked or (record.base is None) != (record.values is None):
        return False
    before, after = record.base or {}, record.values or {}
    return all(
        spec.section.art or before.get(name) == after.get(name)
        for name, spec in KINDS[record.kind].stored_specs.items()
    )


def _holds_only_art(branch: BranchDraft) -> bool:
    return all(map(_changes_only_art, branch.branch.records.all()))


def may_merge(branch: BranchDraft, user: User | None) -> bool:
    """Merging closes the branch and drops what loses a clash, so the write function's own rule is not enough."""
    if user is None or user.is_designer:
        return True
    return (branch.branch.user == user or user in authors_of(branch)) and _holds_only_art(branch)


def may_delete(branch: BranchDraft, user: User | None) -> bool:
    return user is None or user.is_designer or (branch.branch.user == user and _holds_only_art(branch))


def require_right_to_merge(branch: BranchDraft, user: User | None) -> None:
    if not may_merge(branch, user):
        message = _("An artist may merge only a branch that they have worked in, and that changes nothing but art.")
        raise Refused.outright(message, Cause.FORBIDDEN)


def require_right_to_delete(branch: BranchDraft, user: User | None) -> None:
    if not may_delete(branch, user):
        message = _("An artist may delete only a branch that they started, and that changes nothing but art.")
        raise Refused.outright(message, Cause.FORBIDDEN)


def delete_branch(branch: BranchDraft, user: User | None, seen: int | None = None) -> None:
    """With its changes, their history and its comments. `seen` is its `last_edit`. Raises Refused or NoSuchBranch."""
    with transaction.atomic():
        branch.lock()
        require_right_to_delete(branch, user)
        if seen not in (None, last_edit(branch)):
            raise Refused.outright(
                _("Nothing was deleted, because someone changed the branch meanwhile. Look it over first.")
            )
        message = gettext_lazy("%(name)s deleted the branch %(branch)s.")
        tell(followers_of(branch.branch), user, branch.branch, message, reverse("branches"))
        branch.branch.delete()
