"""The list of branches, where they are started."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access.guards import admins_only, team_only, user_of
from accounts.access.returning import next_url
from accounts.players.moderation.log import log_act
from accounts.players.phrases import phrase
from workshop.models import Branch
from workshop.pages.branch_links import link_in
from workshop.pages.paging import page_of
from workshop.specs import Invalid
from workshop.store.branches.approvals import authors_of, needs_approval, set_needs_approval, standing_approvals
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import changes_of_branch
from workshop.store.branches.names import NoSuchBranch, create_branch, open_branches
from workshop.store.opening import draft_of

BRANCHES_A_PAGE, MERGED_SHOWN = 20, 10


@team_only
def branches(request: HttpRequest) -> HttpResponse:
    name, error, back = request.POST.get("new_branch", ""), "", next_url(request, "activity")
    if request.method == "POST":
        try:
            return redirect(_inside(create_branch(draft_of(request), user_of(request), name), back))
        except Invalid as refusal:
            error = str(refusal)
    page = page_of(request, open_branches().select_related("user").order_by("-pk"), BRANCHES_A_PAGE)
    merged = Branch.objects.exclude(merged_at=None).select_related("merged_in__user").order_by("-merged_at")
    context = {
        "page": page,
        "rows": list(_rows(page)),
        "merged": merged[:MERGED_SHOWN],
        "needs_approval": needs_approval(),
        "name": name,
        "error": error,
        "next": back,
    }
    return render(request, "workshop/branches/list.html", context, status=422 if error else 200)


def _inside(branch: Branch, url: str) -> str:
    """From a page that branches do not have, its activity."""
    inside = link_in(branch.name, url)
    return link_in(branch.name, reverse("activity")) if inside == link_in(None, url) else inside


def _rows(branches: Iterable[Branch]) -> Iterator[dict[str, Any]]:
    for branch in branches:
        draft = BranchDraft(branch)
        with suppress(NoSuchBranch):
            yield {
                "branch": branch,
                "changes": len(changes_of_branch(draft)),
                "authors": authors_of(draft),
                "approvers": [approval.user for approval in standing_approvals(draft)],
                "comments": branch.comments.count(),
            }


@admins_only
@require_POST
def set_policy(request: HttpRequest) -> HttpResponse:
    needed = "needs_approval" in request.POST
    told = (
        gettext_lazy("A merge needs a colleague's approval.") if needed else gettext_lazy("A merge needs no approval.")
    )
    with transaction.atomic():
        set_needs_approval(needed)
        log_act(user_of(request), phrase(told))
    messages.success(request, told)
    return redirect("branches")
