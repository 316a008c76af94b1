"""Approving a branch, asking for a review, and deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access.guards import team_only, user_of
from workshop.pages.branches.finding import open_branch
from workshop.pages.posted import number_in
from workshop.store.branches.approvals import approve, authors_of, last_edit, withdraw_approval
from workshop.store.branches.closing import delete_branch, require_right_to_delete
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import changes_of_branch
from workshop.store.branches.people import ask_for_review, team
from workshop.store.writing import Refused

LOSSES_NAMED = 12


@team_only
@require_POST
@open_branch
def give_approval(request: HttpRequest, draft: BranchDraft) -> HttpResponse:
    try:
        approve(draft, user_of(request), number_in(request.POST.get("seen")))
    except Refused as refusal:
        messages.error(request, refusal.problems[0].message)
    return redirect("branch", draft.branch.name)


@team_only
@require_POST
@open_branch
def withdraw(request: HttpRequest, draft: BranchDraft) -> HttpResponse:
    withdraw_approval(draft, user_of(request))
    return redirect("branch", draft.branch.name)


@team_only
@require_POST
@open_branch
def ask(request: HttpRequest, draft: BranchDraft) -> HttpResponse:
    user = user_of(request)
    ticked = request.POST.getlist("colleague")
    chosen = [one for one in team().exclude(pk=user.pk) if str(one.pk) in ticked]
    ask_for_review(draft.branch, user, chosen)
    if not chosen:
        messages.error(request, _("Tick the colleagues whom you want to ask."))
    if told := ", ".join(one.username for one in chosen if one.settings.notifications):
        messages.success(request, _("Asked for a review: %(names)s.") % {"names": told})
    if untold := ", ".join(one.username for one in chosen if not one.settings.notifications):
        messages.warning(request, _("Not asked, because their notices are off: %(names)s.") % {"names": untold})
    return redirect("branch", draft.branch.name)


@team_only
@open_branch
def delete(request: HttpRequest, draft: BranchDraft) -> HttpResponse:
    user, branch = user_of(request), draft.branch
    try:
        require_right_to_delete(draft, user)
        if request.method == "POST":
            delete_branch(draft, user, number_in(request.POST.get("seen")))
            messages.success(request, _("Deleted the branch %(name)s.") % {"name": branch.name})
            return redirect("branches")
    except Refused as refusal:
        messages.error(request, refusal.problems[0].message)
        return redirect("branch", branch.name)
    seen, changes = last_edit(draft), changes_of_branch(draft)
    context = {
        "branch": branch,
        "seen": seen,
        "change_count": len(changes),
        "changes": changes[:LOSSES_NAMED],
        "authors": authors_of(draft),
        "comment_count": branch.comments.count(),
    }
    return render(request, "workshop/branches/delete.html", context)
