"""Starting and finding branches."""

import re

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.models import Branch
from workshop.specs import Invalid
from workshop.specs.base import plain, quoted
from workshop.store.draft import Draft

MOST_OPEN = 200
NAME = re.compile(r"[^\W_][\w.-]{0,63}")
RESERVED = re.compile(r"draft|release|report-[0-9]+", re.IGNORECASE)
"""Where content is chosen, these stand beside the branches' names."""


class NoSuchBranch(Invalid):
    def __init__(self, name: str) -> None:
        super().__init__(_("There is no branch %(name)s. It may have been merged or deleted.") % {"name": quoted(name)})


class NameTaken(Invalid):
    pass


def open_branches() -> QuerySet[Branch]:
    return Branch.objects.filter(merged_at=None)


def listed_branches() -> list[Branch]:
    return sorted(open_branches().select_related("user"), key=lambda branch: branch.name.casefold())


def branch_named(name: str) -> Branch:
    """Letter case and width do not matter. Raises NoSuchBranch."""
    if NAME.fullmatch(wanted := plain(name)):
        if branch := open_branches().filter(name=wanted).first():
            return branch
        for branch in open_branches():
            if _folded(branch.name) == _folded(wanted):
                return branch
    raise NoSuchBranch(name)


def last_merged(name: str) -> Branch | None:
    if not NAME.fullmatch(name):
        return None
    return Branch.objects.filter(name__iexact=name).exclude(merged_at=None).order_by("merged_at").last()


def _folded(name: str) -> str:
    """Done here, since each database has its own idea of letter case. PostgreSQL takes İ for an i."""
    return name.replace("İ", "i").casefold()


def free_name(name: str) -> str:
    """The name as a new branch would have it. Raises Invalid if none could be started under it now."""
    if not NAME.fullmatch(name := plain(name)) or RESERVED.fullmatch(name):
        message = _("%(name)s cannot name a branch. Use up to 64 letters, digits, _, - and points, but not %(words)s.")
        raise Invalid(message % {"name": quoted(name), "words": "draft / release / report-1"})
    taken = [_folded(each) for each in open_branches().values_list("name", flat=True)]
    if _folded(name) in taken:
        raise NameTaken(_("There is a branch %(name)s already.") % {"name": quoted(name)})
    if len(taken) >= MOST_OPEN:
        raise Invalid(_("At most %(count)d branches may be open. Merge or delete one first.") % {"count": MOST_OPEN})
    return name


def create_branch(draft: Draft, user: User | None, name: str) -> Branch:
    """It copies nothing. Raises Invalid."""
    with transaction.atomic():
        draft.lock()
        return Branch.objects.create(name=free_name(name), user=user, caught_up=draft.stamp.batch)
