"""The team's home page."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access.guards import team_only, user_of
from accounts.models import User
from workshop.content.kinds import KINDS
from workshop.models import Batch, Release, Revision
from workshop.pages.paging import page_of
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import changes_of_branch
from workshop.store.branches.people import edits_of
from workshop.store.draft import Draft
from workshop.store.history.feed import stories
from workshop.store.opening import draft_of
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.current import current_release

BATCHES_A_PAGE = 25
QUICK_TO_COMPARE = 500


@team_only
def activity(request: HttpRequest) -> HttpResponse:
    draft = draft_of(request)
    authorships = Batch.authors.through.objects
    has_edited = Q(pk__in=draft.batches.values("user")) | Q(pk__in=authorships.values("user"))
    people = list(User.objects.filter(has_edited).order_by("username_key"))
    person = next((person for person in people if person.username == request.GET.get("by")), None)
    only = KINDS.get(request.GET.get("kind", ""))
    batches = (edits_of(draft.branch) if draft.branch else draft.batches).select_related("user").order_by("-pk")
    if person:
        batches = batches.filter(Q(user=person) | Q(pk__in=authorships.filter(user=person).values("batch")))
    if only:
        batches = batches.filter(Exists(Revision.objects.filter(batch=OuterRef("pk"), kind=only.key)))
    page = page_of(request, batches, BATCHES_A_PAGE)
    events: list[dict[str, Any]] = [
        {"at": story.batch.created_at, "story": story} for story in stories(draft, list(page))
    ]
    if not (person or only or draft.branch):
        events += [{"at": release.created_at, "release": release} for release in _releases_among(page)]
    context: dict[str, Any] = {
        "page": page,
        "events": sorted(events, key=lambda event: event["at"], reverse=True),
        "people": people,
        "person": person,
        "kinds": KINDS.values(),
        "only": only,
        "newcomer": user_of(request) not in people,
        "first_weapon": next(iter(draft.ids(KINDS["weapon"], limit=1)), None),
        "unpublished": None,
    }
    if isinstance(draft, BranchDraft):
        context["branch_changes"] = changes_of_branch(draft)
    elif "unpublished" in request.GET or _little_is_unpublished(draft):
        context["unpublished"] = unpublished_changes(draft)
    return render(request, "workshop/history/activity.html", context)


def _little_is_unpublished(draft: Draft) -> bool:
    """After a large import the comparison takes a while, so the page fetches it afterwards."""
    release = current_release()
    since = draft.revisions.filter(batch__gt=release.last_batch if release else 0)
    return not since[QUICK_TO_COMPARE:].exists()


def _releases_among(page: Page[Batch]) -> Sequence[Release]:
    """Those made after this page's oldest batch, and before the previous page's."""
    releases = Release.objects.select_related("user")
    if page.has_next():
        releases = releases.filter(created_at__gte=page[-1].created_at)
    if page.has_previous():
        newer: Any = page.paginator.object_list
        releases = releases.filter(created_at__lt=newer[page.start_index() - 2].created_at)
    return list(releases)
