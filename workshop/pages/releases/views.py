"""The releases that have been made, and going back to one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.access.guards import designers_only, team_only, user_of
from workshop.exchange.exporting import FORMATS
from workshop.models import Release
from workshop.pages.paging import page_of
from workshop.pages.posted import number_in
from workshop.pages.releases.forms import CHANGES_A_PAGE, announce, cause_and_status, notes_in
from workshop.specs import Invalid
from workshop.store.opening import draft_of
from workshop.store.releases import publishing
from workshop.store.releases.changes import changes_between, changes_of, unpublished_changes
from workshop.store.releases.current import catalogue_of, current_release

EXPORT_FORMATS = {key: FORMATS[key].label for key in ("pack", "cybertop", "godot", "xlsx")}
RELEASES = Release.objects.select_related("user").order_by("-number")


@team_only
def releases(request: HttpRequest) -> HttpResponse:
    context = {
        "page": page_of(request, RELEASES, 30),
        "numbers": RELEASES.values_list("number", flat=True),
        "current": current_release(),
        "unpublished": unpublished_changes(draft_of(request)),
    }
    return render(request, "workshop/releases/list.html", context)


@team_only
def release_detail(request: HttpRequest, number: int) -> HttpResponse:
    release = get_object_or_404(RELEASES, number=number)
    context = {
        "release": release,
        "current": current_release(),
        "page": page_of(request, changes_of(release), CHANGES_A_PAGE),
        "formats": EXPORT_FORMATS,
        "languages": catalogue_of(release).tuning["languages"],
    }
    return render(request, "workshop/releases/detail.html", context)


@team_only
def compare_releases(request: HttpRequest) -> HttpResponse:
    old, new = (get_object_or_404(Release, number=number_in(request.GET.get(side))) for side in ("old", "new"))
    context = {
        "old": old.number,
        "new": new.number,
        "numbers": RELEASES.values_list("number", flat=True),
        "page": page_of(request, changes_between(old, new), CHANGES_A_PAGE),
    }
    return render(request, "workshop/releases/compare.html", context)


@designers_only
def roll_back(request: HttpRequest, number: int) -> HttpResponse:
    user, target, form = user_of(request), get_object_or_404(Release, number=number), request.POST
    error, status = "", 200
    if request.method == "POST":
        try:
            notes = notes_in(form)
            release = publishing.roll_back(
                draft_of(request), user, target, *notes, draft_too="draft_too" in form, seen=number_in(form.get("seen"))
            )
        except Invalid as refusal:
            error, status = cause_and_status(refusal)
        else:
            return announce(request, release)
    current = current_release() or target
    context = {
        "target": target,
        "current": current,
        "page": page_of(request, changes_between(current, target), CHANGES_A_PAGE),
        "reversal": publishing.reversal_for(draft_of(request), user, target, current),
        "unpublished": unpublished_changes(draft_of(request)),
        "error": error,
    }
    return render(request, "workshop/releases/roll_back.html", context, status=status)
