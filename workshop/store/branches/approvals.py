"""Who made a branch's changes, and who has approved them."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.models import Approval, Batch, MergePolicy, Origin
from workshop.store.branches.draft import BranchDraft
from workshop.store.writing import Cause, Problem, Refused


def _edits(branch: BranchDraft) -> QuerySet[Batch]:
    """Taking in the draft's later changes is nobody's edit."""
    return branch.own_batches.exclude(origin=Origin.DRAFT)


def last_edit(branch: BranchDraft) -> int:
    return _edits(branch).order_by("-pk").values_list("pk", flat=True).first() or 0


def authors_of(branch: BranchDraft) -> QuerySet[User]:
    return User.objects.filter(pk__in=_edits(branch).values("user")).order_by("username_key")


def standing_approvals(branch: BranchDraft) -> QuerySet[Approval]:
    return branch.branch.approvals.filter(last_edit=last_edit(branch)).select_related("user")


def needs_approval() -> bool:
    return MergePolicy.objects.filter(needs_approval=True).exists()


def require_approval(branch: BranchDraft) -> None:
    if needs_approval() and not standing_approvals(branch).exists():
        raise _refusal(_("A colleague must approve this branch before it is merged."))


def approve(branch: BranchDraft, user: User, seen: int) -> None:
    """`seen` is the `last_edit` that they looked at. Nobody approves their own latest edit. Raises Refused."""
    with transaction.atomic():
        branch.lock()
        if seen != last_edit(branch):
            raise _refusal(_("The branch changed while you were reading. Look it over and approve again."))
        if _edits(branch).filter(pk=seen, user=user).exists():
            raise _refusal(_("The latest change is yours, so a colleague has to approve it."))
        Approval.objects.update_or_create(branch=branch.branch, user=user, defaults={"last_edit": seen})


def _refusal(message: str) -> Refused:
    return Refused([Problem(0, "", "", "", message, Cause.CONFLICT)])
