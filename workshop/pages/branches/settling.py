"""Merging a branch: the choices for its clashes, and the checks on what those would leave."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access.guards import team_only, user_of
from workshop.content.kinds import KINDS
from workshop.pages.branches.clashes import with_sides
from workshop.pages.branches.discussion import CHANGES_A_PAGE
from workshop.pages.branches.finding import open_branch
from workshop.pages.branches.pictures import ShownChange
from workshop.pages.posted import number_in
from workshop.store.branches.approvals import require_approval
from workshop.store.branches.closing import require_right_to_merge
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import ClashKind, MergePlan, Winner, changes_of_branch, merge_branch
from workshop.store.branches.outlook import outlook_of
from workshop.store.writing import Cause, Problem, Refused

CLASHES_A_PAGE, PROBLEMS_SHOWN = 25, 20
WINNERS = {str(winner): winner for winner in Winner}


def _choices(form: QueryDict) -> dict[str, Winner]:
    """Those on other pages travel in one field, since a form may have only so many."""
    earlier = (pair.partition("=")[::2] for pair in form.get("choices", "").split())
    picked = ((name.removeprefix("side:"), form[name]) for name in form if name.startswith("side:"))
    return {key: WINNERS[side] for key, side in (*earlier, *picked) if isinstance(side, str) and side in WINNERS}


def _described(problems: list[Problem]) -> list[dict[str, object]]:
    return [
        {"problem": one, "kind": (kind := KINDS.get(one.kind)), "spec": kind.specs.get(one.field) if kind else None}
        for one in problems[:PROBLEMS_SHOWN]
    ]


@team_only
@open_branch
def merge(request: HttpRequest, draft: BranchDraft) -> HttpResponse:
    user, form = user_of(request), request.POST
    stamp, choices, status = draft.stamp, _choices(form), 200
    problems: list[Problem] = []
    seen = number_in(form.get("seen") if form else request.GET.get("seen", str(stamp.batch)))
    try:
        if "merge" in form:
            return _merged(request, draft, choices, seen)
        require_right_to_merge(draft, user)
        require_approval(draft)
    except Refused as refusal:
        problems, status = refusal.problems, refusal.status if "merge" in form else 200
    # A choice was about what the record held then.
    stale = draft.written_since(seen)
    choices = {key: winner for key, winner in choices.items() if key.partition(".")[0] not in stale}
    plan = MergePlan(draft, choices=choices)
    if (rest := WINNERS.get(form.get("rest", ""))) and not stale:
        for clash in plan.clashes:
            if clash.winner is None and (rest, clash.what) != (Winner.BRANCH, ClashKind.NEWLY_USED):
                choices[clash.key] = rest
        plan = MergePlan(draft, choices=choices)
    unsettled = [problem.index for problem in plan.open_clashes]
    number = unsettled[0] // CLASHES_A_PAGE + 1 if unsettled and "merge" in form else form.get("turn", form.get("page"))
    page = Paginator(plan.clashes, CLASHES_A_PAGE).get_page(number)
    # The page has its own ways to show open clashes, and what changed meanwhile.
    problems = [one for one in problems if one.cause is not Cause.CONFLICT or not (stale or (one.id and unsettled))]
    changed = [change for change in changes_of_branch(draft) if change.uid in stale] if stale else []
    context = {
        "branch": draft.branch,
        "seen": stamp.batch,
        "choices": " ".join(f"{key}={winner}" for key, winner in choices.items()),
        "page": page,
        "clashes": with_sides(draft, list(page)),
        "unsettled": len(unsettled),
        "tried": "merge" in form,
        "problems": _described(problems),
        "is_stale": bool(stale),
        "changed": [ShownChange(change) for change in changed[:CHANGES_A_PAGE]],
    }
    return render(request, "workshop/branches/merge.html", context, status=status)


def _merged(request: HttpRequest, draft: BranchDraft, choices: dict[str, Winner], seen: int) -> HttpResponse:
    named = {"name": draft.branch.name}
    if merge_branch(draft, user_of(request), choices=choices, seen=seen):
        messages.success(request, _("Merged %(name)s into the draft. Undo takes it back.") % named)
        return redirect("activity")
    messages.info(request, _("Closed %(name)s. It changed nothing in the draft.") % named)
    return redirect("branches")


@team_only
@open_branch
def checks(request: HttpRequest, draft: BranchDraft) -> HttpResponse:
    context: dict[str, object] = {"branch": draft.branch}
    try:
        context["outlook"] = outlook_of(draft, _choices(request.POST))
    except Refused as refusal:
        context["problems"] = _described(refusal.problems)
    return render(request, "workshop/branches/checks.html#found", context)
