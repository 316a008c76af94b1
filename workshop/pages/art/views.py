from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from accounts.access.guards import team_only, user_of
from accounts.access.scripted import from_htmx
from workshop.art.assets import SLOTS
from workshop.art.drawing import RECIPES
from workshop.art.images import MOST_BYTES
from workshop.art.maps import arena_pictures
from workshop.art.pictures import drawn_sprite_url, layout_of
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.exchange.archives import MOST_UNPACKED
from workshop.exchange.bundle import Bundle
from workshop.models import Origin
from workshop.pages.art import uploads
from workshop.pages.art.matching import Matchers
from workshop.pages.art.places import TABS, ArtPlace, places_among, places_named, records_with, with_uploads
from workshop.pages.art.stage import stage_of
from workshop.pages.editor.submission import Submission
from workshop.pages.paging import page_of
from workshop.specs import Invalid
from workshop.specs.scalars import HASH, UID
from workshop.specs.text import title
from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.writing import Change, Refused, write

PAGE_SIZE = 60
MOST_SUGGESTED = 3000


@require_safe
@team_only
def art(request: HttpRequest) -> HttpResponse:
    tab, show, search = (request.GET.get(name, "") for name in ("slot", "show", "q"))
    draft = draft_of(request)
    page = page_of(request, places_among(draft, TABS.get(tab, SLOTS), search, show), PAGE_SIZE)
    page.object_list = with_uploads([ArtPlace(*found) for found in page])
    tabs: list[dict[str, Any]] = [
        {"key": key, "label": slots[0].label, "all": len(filled), "done": sum(filled)}
        for key, slots in TABS.items()
        for filled in [[bool(entry[slot.field]) for slot in slots for entry in records_with(draft, slot)]]
    ]
    totals = {name: sum(each[name] for each in tabs) for name in ("all", "done")}
    chosen = tab if tab in TABS else ""
    context = {"page": page, "tabs": tabs, "totals": totals, "chosen_tab": chosen, "show": show, "search": search}
    if from_htmx(request):
        return render(request, "workshop/art/gallery.html", context)
    limits = {"most_files": uploads.MOST_IMAGES, "most_bytes": MOST_UNPACKED, "most_image_bytes": MOST_BYTES}
    return render(
        request, "workshop/art/page.html", {**context, **limits, **(_inspected(draft, page[0]) if page else {})}
    )


def _inspected(draft: Draft, place: ArtPlace) -> dict[str, Any]:
    field = {"name": place.slot.field, "text": place.digest}
    stage = None if place.is_sound else stage_of(draft, place)
    version = next((entry["version"] for entry in draft.versioned(place.kind, [place.entry["uid"]])), 0)
    facts = {"layout": layout_of(place.digest), "version": version}
    return {"place": place, "stage": stage, "entry": place.entry, "field": field, **facts}


def _place_or_404(draft: Draft, key: str) -> ArtPlace:
    for place in with_uploads(list(places_named(draft, [key]).values())):
        return place
    raise Http404


@require_http_methods(["GET", "POST"])
@team_only
def inspector(request: HttpRequest, folder: str, record_id: str) -> HttpResponse:
    """A post holds only the field that was changed, so it undoes nobody's work on the other."""
    draft, uid = draft_of(request), request.POST.get("_uid", "")
    # Fitting a sprite takes a while, in which the record may be renamed.
    for slot in SLOTS if UID.fullmatch(uid) else ():
        if slot.folder == folder and (entry := draft.get(slot.kind, uid, "uid")):
            record_id = entry["id"]
    place = _place_or_404(draft, f"{folder}/{record_id}")
    if request.method == "GET":
        return render(request, "workshop/art/inspector.html", _inspected(draft, place))
    values = {name: request.POST[name] for name in (place.slot.field, "pixel_art") if name in request.POST}
    try:
        write(draft, user_of(request), [Change(place.slot.kind, values, place.entry["uid"])], Origin.ART)
    except Refused as refusal:
        return render(
            request,
            "workshop/art/inspector.html",
            {**_inspected(draft, place), "error": refusal},
            status=refusal.status,
        )
    response = render(request, "workshop/art/inspector.html", _inspected(draft, _place_or_404(draft, place.key)))
    return trigger_client_event(response, "art-changed")


@require_POST
@team_only
def drawn_preview(request: HttpRequest, kind: str, field: str) -> HttpResponse:
    """The address of the procedural sprite for an editor's form as typed."""
    if (kind, field) not in RECIPES:
        raise Http404
    return HttpResponse(drawn_sprite_url(kind, _as_typed(request, kind), field), "text/plain")


@require_POST
@team_only
def arena_preview(request: HttpRequest) -> HttpResponse:
    """The pictures of a map's form as typed."""
    return JsonResponse(arena_pictures(_as_typed(request, "map")))


def _as_typed(request: HttpRequest, kind: str) -> Entry:
    submission = Submission(draft_of(request), KINDS[kind], request.POST)
    return {**submission.entry, "id": submission.touched.get("id", submission.entry["id"])}


@require_POST
@team_only
def review_uploads(request: HttpRequest) -> HttpResponse:
    files, paths = request.FILES.getlist("files"), request.POST.getlist("paths")
    names = paths if len(paths) == len(files) else [file.name or "" for file in files]
    unsent = request.POST.get("unsent", "").splitlines()
    try:
        if not files and not unsent:
            raise Invalid(_("Choose an image first."))
        bundle, matchers = Bundle.of_uploads(zip(names, files, strict=True)), Matchers(draft_of(request))
        joins = "apart" not in request.POST
        review = uploads.review(draft_of(request), bundle, unsent, matchers, user_of(request), joins=joins)
        return _review_page(request, review, matchers)
    except Invalid as error:
        return render(request, "workshop/art/review.html", {"error": error}, status=422)


@require_POST
@team_only
def apply_uploads(request: HttpRequest) -> HttpResponse:
    files, digests, targets = (request.POST.getlist(name) for name in ("file", "digest", "target"))
    if not (len(files) == len(digests) == len(targets) and all(map(HASH.fullmatch, digests))):
        raise BadRequest("This is not a review's form.")
    review = uploads.UploadReview(list(map(uploads.UploadRow, files, digests, map(str.strip, targets))), [])
    count = uploads.apply(draft_of(request), review, user_of(request))
    if count is None:
        return _review_page(request, review, Matchers(draft_of(request)), status=422)
    if any(row.place and row.is_sound for row in review.rows):
        message = _("Places changed: %(count)d.")
    else:
        message = ngettext("%(count)d sprite was changed.", "%(count)d sprites were changed.", count)
    messages.success(request, message % {"count": count})
    return HttpResponseClientRedirect(reverse("art"))


@require_safe
@team_only
def upload_target(request: HttpRequest) -> HttpResponse:
    row = uploads.UploadRow(request.GET.get("file", ""), "", request.GET.get("target", "").strip())
    uploads.find_places(draft_of(request), [row], search=row.target)
    return render(request, "workshop/art/review.html#target", {"place": row.place})


def _review_page(
    request: HttpRequest, review: uploads.UploadReview, matchers: Matchers, status: int = 200
) -> HttpResponse:
    suggestions = {
        medium.folder: [(key, title(names)) for key, names in list(matchers[medium].titles.items())[:MOST_SUGGESTED]]
        for medium in {row.medium for row in review.rows}
    }
    placed = sum(bool(row.place) for row in review.rows)
    context = {"review": review, "suggestions": suggestions, "placed": placed, "failed": status != 200}
    return render(request, "workshop/art/review.html", context, status=status)
