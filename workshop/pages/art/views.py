from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from accounts.access.guards import team_only, user_of
from accounts.access.scripted import from_htmx
from workshop.art.assets import SLOT_AT, SLOTS
from workshop.art.images import HASH, MOST_BYTES
from workshop.art.pictures import drawn_sprite_url
from workshop.content.kinds import KINDS
from workshop.exchange.archives import MOST_UNPACKED
from workshop.exchange.bundle import Bundle
from workshop.models import Origin
from workshop.pages.art import uploads
from workshop.pages.art.matching import Matcher
from workshop.pages.art.places import SLOT_IN, SpritePlace, places_among, places_named, records_with, with_sprites
from workshop.pages.art.stage import stage_of
from workshop.pages.editor.submission import Submission
from workshop.pages.paging import page_of
from workshop.specs import Invalid
from workshop.specs.text import title
from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.writing import Change, Refused, write

PAGE_SIZE = 60
MOST_SUGGESTED = 3000


@require_safe
@team_only
def art(request: HttpRequest) -> HttpResponse:
    slot, show, search = SLOT_IN.get(request.GET.get("slot", "")), request.GET.get("show", ""), request.GET.get("q", "")
    draft = draft_of(request)
    page = page_of(request, places_among(draft, (slot,) if slot else SLOTS, search, show), PAGE_SIZE)
    page.object_list = with_sprites([SpritePlace(*found) for found in page])
    tabs: list[dict[str, Any]] = [
        {"slot": each, "all": len(records), "done": sum(1 for entry in records if entry[each.field])}
        for each in SLOTS
        for records in [records_with(draft, each)]
    ]
    totals = {name: sum(tab[name] for tab in tabs) for name in ("all", "done")}
    context = {"page": page, "tabs": tabs, "totals": totals, "slot": slot, "show": show, "search": search}
    if from_htmx(request):
        return render(request, "workshop/art/gallery.html", context)
    limits = {"most_files": uploads.MOST_IMAGES, "most_bytes": MOST_UNPACKED, "most_image_bytes": MOST_BYTES}
    return render(
        request, "workshop/art/page.html", {**context, **limits, **(_inspected(draft, page[0]) if page else {})}
    )


def _inspected(draft: Draft, place: SpritePlace) -> dict[str, Any]:
    field = {"name": place.slot.field, "text": place.digest}
    return {"place": place, "stage": stage_of(draft, place), "entry": place.entry, "field": field}


def _place_or_404(draft: Draft, key: str) -> SpritePlace:
    for place in with_sprites(list(places_named(draft, [key]).values())):
        return place
    raise Http404


@require_http_methods(["GET", "POST"])
@team_only
def inspector(request: HttpRequest, folder: str, record_id: str) -> HttpResponse:
    """A post holds only the field that was changed, so it undoes nobody's work on the other."""
    draft = draft_of(request)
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
    if (kind, field) not in SLOT_AT:
        raise Http404
    submission = Submission(draft_of(request), KINDS[kind], request.POST)
    entry = {**submission.entry, "id": submission.touched.get("id", submission.entry["id"])}
    return HttpResponse(drawn_sprite_url(kind, entry, field), "text/plain")


@require_POST
@team_only
def review_uploads(request: HttpRequest) -> HttpResponse:
    files, paths = request.FILES.getlist("files"), request.POST.getlist("paths")
    names = paths if len(paths) == len(files) else [file.name or "" for file in files]
    unsent = request.POST.get("unsent", "").splitlines()
    try:
        if not files and not unsent:
            raise Invalid(_("Choose an image first."))
        bundle, matcher = Bundle.of_uploads(zip(names, files, strict=True)), Matcher(draft_of(request))
        return _review_page(
            request, uploads.review(draft_of(request), bundle, unsent, matcher, user_of(request)), matcher
        )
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
        return _review_page(request, review, Matcher(draft_of(request)), status=422)
    message = ngettext("%(count)d sprite was changed.", "%(count)d sprites were changed.", count)
    messages.success(request, message % {"count": count})
    return HttpResponseClientRedirect(reverse("art"))


@require_safe
@team_only
def upload_target(request: HttpRequest) -> HttpResponse:
    row = uploads.UploadRow("", "", request.GET.get("target", "").strip())
    uploads.find_places(draft_of(request), [row], search=row.target)
    return render(request, "workshop/art/review.html#target", {"place": row.place})


def _review_page(
    request: HttpRequest, review: uploads.UploadReview, matcher: Matcher, status: int = 200
) -> HttpResponse:
    suggestions = [(key, title(names)) for key, names in list(matcher.titles.items())[:MOST_SUGGESTED]]
    placed = sum(bool(row.place) for row in review.rows)
    context = {"review": review, "suggestions": suggestions, "placed": placed, "failed": status != 200}
    return render(request, "workshop/art/review.html", context, status=status)
