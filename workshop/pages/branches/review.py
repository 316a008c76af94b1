"""A branch's page: what it changes, and what colleagues make of that."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access.guards import team_only, user_of
from workshop.models import Branch
from workshop.pages.branches.discussion import CHANGES_A_PAGE, discussion
from workshop.pages.branches.finding import any_branch, gone
from workshop.pages.branches.pictures import ShownChange
from workshop.pages.paging import page_of
from workshop.store.branches import approvals
from workshop.store.branches.closing import may_delete, may_merge
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import MergePlan, changes_of_branch
from workshop.store.branches.names import NoSuchBranch, branch_named, last_merged
from workshop.store.branches.people import team
from workshop.store.history.feed import stories
from workshop.store.opening import draft_of


@team_only
def review(request: HttpRequest, name: str) -> HttpResponse:
    """Without an open branch of that name, the last one that was merged."""
    try:
        return _open_page(request, BranchDraft(branch_named(name)))
    except NoSuchBranch as error:
        merged = last_merged(name)
        return redirect("branch_by_number", merged.pk) if merged else gone(request, str(error))


@team_only
@any_branch
def review_by_number(request: HttpRequest, branch: Branch) -> HttpResponse:
    if branch.merged_at is None:
        return _open_page(request, BranchDraft(branch))
    draft = draft_of(request)
    context = {
        **discussion(draft, branch, [], []),
        "story": stories(draft, [branch.merged_in])[0] if branch.merged_in else None,
        "approvals": branch.approvals.select_related("user").order_by("created_at"),
    }
    return render(request, "workshop/branches/merged.html", context)


def _open_page(request: HttpRequest, draft: BranchDraft) -> HttpResponse:
    user = user_of(request)
    # Read before the changes, so that nobody approves or merges more than they were shown.
    last_edit, plan = approvals.last_edit(draft), MergePlan(draft)
    changes = changes_of_branch(draft)
    page = page_of(request, changes, CHANGES_A_PAGE)
    said = discussion(draft, draft.branch, changes, (change.uid for change in page))
    given = list(approvals.approvals_of(draft))
    approvers = [approval.user for approval in given if approval.last_edit == last_edit]
    context = {
        **said,
        "page": page,
        "rows": [(ShownChange(change), said["threads"][change.uid]) for change in page],
        "plan": plan,
        "authors": approvals.authors_of(draft),
        "last_edit": last_edit,
        "approvals": given,
        "has_approved": user in approvers,
        "made_last_edit": approvals.made_last_edit(draft, user),
        "awaits_approval": approvals.needs_approval() and not approvers,
        "colleagues": team().exclude(pk=user.pk),
        "may_merge": may_merge(draft, user),
        "may_delete": may_delete(draft, user),
    }
    return render(request, "workshop/branches/review.html", context)
