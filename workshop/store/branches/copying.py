"""A branch lies over the draft and never over another branch, so building on one starts from a copy of it."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.models import Origin
from workshop.specs import Invalid
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import MergePlan
from workshop.store.branches.names import create_branch
from workshop.store.branches.people import editors_of
from workshop.store.draft import Draft
from workshop.store.writing import Change, write


def changes_to_copy(source: Draft) -> list[Change]:
    """Raises Invalid: a copy would hide a clash, and merging it would undo the draft's side unasked."""
    if not isinstance(source, BranchDraft):
        return []
    if (plan := MergePlan(source)).clashes:
        message = _("Branch %(name)s clashes with the draft, so no new branch can start from it. Settle that first.")
        raise Invalid(message % {"name": source.branch.name})
    return plan.writes


def branch_off(source: Draft, user: User | None, name: str) -> BranchDraft:
    """A new branch that reads as the draft or branch `source` does. Raises Invalid or Refused."""
    with transaction.atomic():
        source.lock()
        changes = changes_to_copy(source)
        copy = BranchDraft(create_branch(source, user, name))
        if source.branch and (batch := write(copy, user, changes, Origin.MOVE, label=copy.branch.name).batch):
            batch.authors.set(editors_of(source.branch))
    return copy
