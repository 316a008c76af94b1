from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Count, Q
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
from workshop.pages.art import batch
from workshop.pages.art.matching import Matcher
from workshop.pages.art.places import SLOT_IN, Place, Places, places_named, records_with, with_sprites
from workshop.pages.art.stage import stage_of
from workshop.pages.editor.submission import Submission
from workshop.pages.paging import page_of
from workshop.specs import Invalid
from workshop.specs.text import title
from workshop.store.writing import Change, Refused, write

PAGE_SIZE = 60
MOST_SUGGESTED = 3000


@require_safe
@team_only
def art(request: HttpRequest) -> HttpResponse:
    slot, show, search = SLOT_IN.get(request.GET.get("slot", "")), request.GET.get("show", ""), request.GET.get("q", "")
    page = page_of(request, Places((slot,) if slot else SLOTS, search, show), PAGE_SIZE)
    tabs = [
        {"slot": each, **records_with(each).aggregate(all=Count("pk"), done=Count("pk", filter=~Q(**{each.field: ""})))}
        for each in SLOTS
    ]
    totals = {name: sum(tab[name] for tab in tabs) for name in ("all", "done")}
    context = {"page": page, "tabs": tabs, "totals": totals, "slot": slot, "show": show, "search": search}
    if from_htmx(request):
        return render(request, "workshop/art/gallery.html", context)
    limits = {"most_files": batch.MOST_IMAGES, "most_bytes": MOST_UNPACKED, "most_image_bytes": MOST_BYTES}
    return render(request, "workshop/art/page.html", {**context, **limits, **(_inspected(page[0]) if page else {})})


def _inspected(place: Place) -> dict[str, Any]:
    field = {"name": place.slot.field, "text": place.digest}
    return {"place": place, "stage": stage_of(place), "entry": place.entry, "field": field}


def _place_or_404(key: str) -> Place:
    for place in with_sprites(list(places_named([key]).values())):
        return place
    raise Http404


@require_http_methods(["GET", "POST"])
@team_only
def inspector(request: HttpRequest, folder: str, record_id: str) -> HttpResponse:
    """A post holds only the field that was changed, so it undoes nobody's work on the other."""
    place = _place_or_404(f"{folder}/{record_id}")
    if request.method == "GET":
        return render(request, "workshop/art/inspector.html", _inspected(place))
    values = {name: request.POST[name] for name in (place.slot.field, "pixel_art") if name in request.POST}
    try:
        write(user_of(request), [Change(place.slot.kind, values, place.entry["uid"])], Origin.ART)
    except Refused as refusal:
        return render(
            request, "workshop/art/inspector.html", {**_inspected(place), "error": refusal}, status=refusal.status
        )
    response = render(request, "workshop/art/inspector.html", _inspected(_place_or_404(place.key)))
    return trigger_client_event(response, "art-changed")


@require_POST
@team_only
def drawn_preview(request: HttpRequest, kind: str, field: str) -> HttpResponse:
    """The address of the procedural sprite for an editor's form as typed."""
    if (kind, field) not in SLOT_AT:
        raise Http404
    submission = Submission(KINDS[kind], request.POST)
    entry = {**submission.entry, "id": submission.touched.get("id", submission.entry["id"])}
    return HttpResponse(drawn_sprite_url(kind, entry, field), "text/plain")


@require_POST
@team_only
def review_batch(request: HttpRequest) -> HttpResponse:
    uploads, paths = request.FILES.getlist("files"), request.POST.getlist("paths")
    names = paths if len(paths) == len(uploads) else [upload.name or "" for upload in uploads]
    unsent = request.POST.get("unsent", "").splitlines()
    try:
        if not uploads and not unsent:
            raise Invalid(_("Choose an image first."))
        bundle, matcher = Bundle.of_uploads(zip(names, uploads, strict=True)), Matcher()
        return _review_page(request, batch.review(bundle, unsent, matcher, user_of(request)), matcher)
    except Invalid as error:
        return render(request, "workshop/art/review.html", {"error": error}, status=422)


@require_POST
@team_only
def apply_batch(request: HttpRequest) -> HttpResponse:
    files, digests, targets = (request.POST.getlist(name) for name in ("file", "digest", "target"))
    if not (len(files) == len(digests) == len(targets) and all(map(HASH.fullmatch, digests))):
        raise BadRequest("This is not a review's form.")
    review = batch.Review(list(map(batch.Row, files, digests, map(str.strip, targets))), [])
    count = batch.apply(review, user_of(request))
    if count is None:
        return _review_page(request, review, Matcher(), status=422)
    message = ngettext("%(count)d sprite was changed.", "%(count)d sprites were changed.", count)
    messages.success(request, message % {"count": count})
    return HttpResponseClientRedirect(reverse("art"))


@require_safe
@team_only
def batch_target(request: HttpRequest) -> HttpResponse:
    row = batch.Row("", "", request.GET.get("target", "").strip())
    batch.find_places([row], search=row.target)
    return render(request, "workshop/art/review.html#target", {"place": row.place})


def _review_page(request: HttpRequest, review: batch.Review, matcher: Matcher, status: int = 200) -> HttpResponse:
    suggestions = [(key, title(names)) for key, names in list(matcher.titles.items())[:MOST_SUGGESTED]]
    placed = sum(bool(row.place) for row in review.rows)
    context = {"review": review, "suggestions": suggestions, "placed": placed, "failed": status != 200}
    return render(request, "workshop/art/review.html", context, status=status)
