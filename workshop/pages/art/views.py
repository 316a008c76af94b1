"""The gallery of places, and the inspector beside it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import trigger_client_event

from accounts.access.guards import team_only, user_of
from accounts.access.scripted import from_htmx
from workshop.art.assets import SLOTS
from workshop.art.images import MOST_BYTES
from workshop.art.pictures import layout_of
from workshop.exchange.archives import MOST_UNPACKED
from workshop.models import Origin
from workshop.pages.art import uploads
from workshop.pages.art.places import TABS, ArtPlace, places_among, places_named, records_with, with_uploads
from workshop.pages.art.stage import stage_of
from workshop.pages.paging import page_of
from workshop.specs.scalars import UID
from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.writing import Change, Refused, write

PAGE_SIZE = 60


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
