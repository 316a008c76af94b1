"""Who made a branch's changes, and who has approved them."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Role, User
from workshop.models import Approval, MergePolicy
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.people import editors_of, edits_of, followers_of, tell
from workshop.store.writing import Refused


def last_edit(branch: BranchDraft) -> int:
    return edits_of(branch.branch).order_by("-pk").values_list("pk", flat=True).first() or 0


def made_last_edit(branch: BranchDraft, user: User) -> bool:
    return edits_of(branch.branch).filter(pk=last_edit(branch), user=user).exists()


def authors_of(branch: BranchDraft) -> QuerySet[User]:
    return editors_of(branch.branch).order_by("username_key")


def approvals_of(branch: BranchDraft) -> QuerySet[Approval]:
    """The lapsed ones too, but none by someone who has left the team."""
    return branch.branch.approvals.exclude(user__role=Role.PLAYER).select_related("user").order_by("created_at")


def standing_approvals(branch: BranchDraft) -> QuerySet[Approval]:
    return approvals_of(branch).filter(last_edit=last_edit(branch))


def needs_approval() -> bool:
    return MergePolicy.objects.filter(needs_approval=True).exists()


def set_needs_approval(needed: bool) -> None:
    MergePolicy.objects.update_or_create(pk=1, defaults={"needs_approval": needed})


def require_approval(branch: BranchDraft) -> None:
    if needs_approval() and not standing_approvals(branch).exists():
        raise Refused.outright(_("A colleague must approve this branch before it is merged."))


def approve(branch: BranchDraft, user: User, seen: int) -> None:
    """`seen` is the `last_edit` that they looked at. Nobody approves their own latest edit. Raises Refused."""
    with transaction.atomic():
        branch.lock()
        if seen != last_edit(branch):
            raise Refused.outright(_("The branch changed while you were reading. Look it over and approve again."))
        if made_last_edit(branch, user):
            raise Refused.outright(_("The latest change is yours, so a colleague has to approve it."))
        Approval.objects.update_or_create(branch=branch.branch, user=user, defaults={"last_edit": seen})
        tell(followers_of(branch.branch), user, branch.branch, gettext_lazy("%(name)s approved %(branch)s."))


def withdraw_approval(branch: BranchDraft, user: User) -> None:
    with transaction.atomic():
        branch.lock()
        branch.branch.approvals.filter(user=user).delete()
