"""A branch's comments. Each is shown once: under its change if that is on the page, and otherwise at the end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from accounts.access.guards import team_only, user_of
from workshop.content.diff import RecordChange
from workshop.models import Branch
from workshop.pages.branches.finding import any_branch
from workshop.pages.posted import number_in
from workshop.specs import Invalid
from workshop.store.branches.comments import Remark, add_comment, remarks_on
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import changes_of_branch
from workshop.store.draft import Draft
from workshop.store.opening import draft_of

CHANGES_A_PAGE = 50


@dataclass(frozen=True)
class PlacedRemark:
    remark: Remark
    page: int | None
    """Where its change is. None if the branch no longer makes that change."""


def discussion(draft: Draft, branch: Branch, changes: Sequence[RecordChange], shown: Iterable[str]) -> dict[str, Any]:
    """`shown` are the uids of the changes on the page."""
    places = {change.uid: place for place, change in enumerate(changes)}
    threads: dict[str, list[PlacedRemark]] = {uid: [] for uid in shown}
    general: list[PlacedRemark] = []
    for remark in (remarks := remarks_on(draft, branch)):
        place = places.get(remark.uid)
        page = place // CHANGES_A_PAGE + 1 if place is not None and _is_about(remark, changes[place]) else None
        threads.get(remark.uid, general).append(PlacedRemark(remark, page))
    return {"branch": branch, "threads": threads, "general": general, "comment_count": len(remarks)}


def _is_about(remark: Remark, change: RecordChange) -> bool:
    return not (remark.spec and change.fields) or any(field.spec is remark.spec for field in change.fields)


def _content_of(request: HttpRequest, branch: Branch) -> Draft:
    return draft_of(request) if branch.merged_at else BranchDraft(branch)


def _redrawn(request: HttpRequest, branch: Branch) -> HttpResponse:
    """Only the comments, so that what is being typed elsewhere on the page stays."""
    draft = _content_of(request, branch)
    changes = changes_of_branch(draft) if isinstance(draft, BranchDraft) else []
    context = discussion(draft, branch, changes, filter(None, request.POST.getlist("shown")[:CHANGES_A_PAGE]))
    return render(request, "workshop/branches/discussion.html#redrawn", context)


@team_only
@require_POST
@any_branch
def comment(request: HttpRequest, branch: Branch) -> HttpResponse:
    text, uid, field = (request.POST.get(name, "") for name in ("text", "uid", "field"))
    try:
        add_comment(_content_of(request, branch), branch, user_of(request), text, uid, field)
    except Invalid as error:
        return HttpResponse(format_html("<span>{}</span>", error), status=422)
    return _redrawn(request, branch)


@team_only
@require_POST
@any_branch
def delete_comment(request: HttpRequest, branch: Branch) -> HttpResponse:
    branch.comments.filter(pk=number_in(request.POST.get("comment")), user=user_of(request)).delete()
    return _redrawn(request, branch)
