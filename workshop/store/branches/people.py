"""Who takes part in a branch, and the notices that they get."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.models.user import TEAM_ROLES
from accounts.players.notices import notify
from accounts.players.phrases import phrase
from workshop.models import Batch, Branch, Origin


def team() -> QuerySet[User]:
    return User.objects.visible().filter(role__in=TEAM_ROLES).order_by("username_key")


def edits_of(branch: Branch) -> QuerySet[Batch]:
    """Taking in the draft's later changes is nobody's edit."""
    return Batch.objects.filter(branch=branch).exclude(origin=Origin.DRAFT)


def editors_of(branch: Branch) -> QuerySet[User]:
    """With those whose work in the draft was moved here. After a merge, its batch remembers them."""
    batches = Batch.objects.filter(pk=branch.merged_in_id) if branch.merged_in_id else edits_of(branch)
    named = Q(pk__in=batches.values("authors"))
    return User.objects.filter(named if branch.merged_in_id else named | Q(pk__in=batches.values("user")))


def followers_of(branch: Branch) -> QuerySet[User]:
    """Whoever started, edited, commented on or approved it, and is still on the team."""
    others = Q(pk__in=branch.comments.values("user")) | Q(pk__in=branch.approvals.values("user"))
    return team().filter(Q(pk=branch.user_id) | Q(pk__in=editors_of(branch)) | others)


def tell(readers: Iterable[User], actor: User | None, branch: Branch, message: StrOrPromise, url: str = "") -> None:
    """Replaces an equal notice, so that a long discussion does not flood its readers."""
    text = phrase(message, name=actor.username if actor else "Spinforge", branch=branch.name)
    url = url or reverse("branch_by_number", args=[branch.pk])
    for reader in readers:
        if reader != actor:
            reader.notices.filter(url=url, text=text).delete()
            notify(reader, text, url, "workshop", about=actor)


def ask_for_review(branch: Branch, asker: User, colleagues: Iterable[User]) -> None:
    tell(colleagues, asker, branch, gettext_lazy("%(name)s asks you to review %(branch)s."))
