"""What players pick on the ladder, and how it does."""

from dataclasses import asdict, astuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET
from pydantic import BaseModel, Field

from accounts.access.guards import team_only
from battle.game.ladder.usage import WinRecord, ladder_usage
from battle.lab.exports import csv_download
from battle.lab.successors import Successors
from battle.simulator.scores import Estimate, score
from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS
from workshop.models import Release
from workshop.pages.paging import page_of
from workshop.store.draft import draft_of
from workshop.store.releases.current import catalogue_of, released_catalogue

ROWS_A_PAGE = 100
RELEASES_OFFERED = 50


class UsedItem(BaseModel):
    kind: str
    id: str
    name: str
    name_zh: str
    picks: int
    pick_rate: float
    wins: int
    draws: int
    losses: int
    score: Estimate | None


class UsageReport(BaseModel):
    sides: int = Field(description="How many times a player's build took part in a rated match.")
    items: list[UsedItem]


def _released(number: int | None) -> Catalogue:
    return catalogue_of(get_object_or_404(Release, number=number)) if number else released_catalogue()


def usage_report(number: int | None, kinds: tuple[str, ...] = ITEM_KINDS) -> UsageReport:
    catalogue, usage, items = _released(number), ladder_usage(number), []
    for kind in kinds:
        for entry in catalogue.every(kind):
            used = usage.items.get(entry["uid"], WinRecord())
            items.append(
                UsedItem(
                    kind=kind,
                    **{name: entry[name] for name in ("id", "name", "name_zh")},
                    **asdict(used),
                    picks=used.picks,
                    pick_rate=used.picks / max(usage.total.picks, 1),
                    score=score(*astuple(used)) if used.picks else None,
                )
            )
    return UsageReport(sides=usage.total.picks, items=sorted(items, key=lambda item: -item.picks))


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
    entries = _released(number).find(kind, [item.id for item in shown])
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
