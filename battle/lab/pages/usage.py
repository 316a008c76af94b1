"""The page of what players pick on the ladder."""

from dataclasses import astuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from accounts.access.guards import team_only
from battle.lab.reports.exports import csv_download
from battle.lab.reports.successors import Successors
from battle.lab.reports.usage import released_in, usage_report
from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS
from workshop.models import Release
from workshop.pages.paging import page_of
from workshop.store.opening import draft_of

ROWS_A_PAGE = 100
RELEASES_OFFERED = 50


@team_only
@require_GET
def page(request: HttpRequest) -> HttpResponse:
    numbers = list(Release.objects.order_by("-number").values_list("number", flat=True)[:RELEASES_OFFERED])
    number = next((number for number in numbers if str(number) == request.GET.get("release")), None)
    kind = next((kind for kind in ITEM_KINDS if kind == request.GET.get("kind")), "weapon")
    if request.GET.get("format") == "csv":
        header = ["kind", "id", "name", "picks", "pick_rate", "wins", "draws", "losses"]
        rows = [
            [*(getattr(item, name) for name in header), *(astuple(item.score) if item.score else [None] * 3)]
            for item in usage_report(number).items
        ]
        return csv_download("usage", [[*header, "score", "low", "high"], *rows])
    report = usage_report(number, (kind,))
    shown = page_of(request, report.items, ROWS_A_PAGE)
    entries = released_in(number).find(kind, [item.id for item in shown])
    successors = Successors(Catalogue({kind: entries}), draft_of(request))
    context = {
        "sides": report.sides,
        "page": shown,
        "rows": [
            {**item.model_dump(), "saved": successors.of(kind, entry)}
            for item, entry in zip(shown, entries, strict=True)
        ],
        "kinds": [KINDS[key] for key in ITEM_KINDS],
        "shown_kind": kind,
        "numbers": numbers,
        "number": number,
    }
    return render(request, "battle/lab/usage.html", context)
