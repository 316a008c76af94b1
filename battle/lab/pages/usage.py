"""The page of what players pick on the ladder, beside what the last meta predicts."""

from dataclasses import astuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from accounts.access.guards import team_only
from battle.game.ladder.usage.figures import FEWEST_PLAYERS
from battle.game.ladder.usage.subjects import ARCHETYPE, SUBJECT_KINDS, UsageSubject
from battle.game.ladder.usage.votes import FULL_SAY
from battle.lab.reports.exports import csv_download
from battle.lab.reports.usage import UsageBesideMeta, UsedItem, usage_report
from workshop.models import Release
from workshop.pages.paging import page_of
from workshop.store.draft import Draft
from workshop.store.opening import draft_of

ROWS_A_PAGE = 50
RELEASES_OFFERED = 50
BY_MATCH = ("kind", "id", "name", "picks", "pick_rate", "wins", "draws", "losses")
CSV_HEADER = [
    *BY_MATCH,
    *("score", "low", "high", "players"),
    *(f"players_{rate}{end}" for rate in ("pick_rate", "win_rate") for end in ("", "_low", "_high")),
    *("predicted_share", "predicted_score"),
]


@team_only
@require_GET
def page(request: HttpRequest) -> HttpResponse:
    numbers = list(Release.objects.order_by("-number").values_list("number", flat=True)[:RELEASES_OFFERED])
    number = next((number for number in numbers if str(number) == request.GET.get("release")), None)
    kind = next((kind for kind in SUBJECT_KINDS if kind == request.GET.get("kind")), ARCHETYPE)
    draft = draft_of(request)
    both = UsageBesideMeta(draft, number)
    if request.GET.get("format") == "csv":
        return csv_download("usage", [CSV_HEADER, *map(_csv_row, usage_report(both).items)])
    shown = page_of(request, both.rows(kind), ROWS_A_PAGE)
    context = {
        "usage": both.usage,
        "meta": both.prediction.job,
        "page": shown,
        "rows": [(row, _records(draft, row.subject)) for row in shown],
        "surprises": [(one, _records(draft, one.subject)) for one in both.surprises()],
        "kinds": SUBJECT_KINDS,
        "shown_kind": kind,
        "numbers": numbers,
        "number": number,
        "fewest": FEWEST_PLAYERS,
        "full_say": FULL_SAY,
    }
    return render(request, "battle/lab/usage/usage.html", context)


def _records(draft: Draft, subject: UsageSubject) -> list[dict[str, object]]:
    """For record.html."""
    return [
        {"kind": item.kind_key, "entry": item.entry, "saved": draft.get(item.kind_key, item.uid, "uid")}
        for item in subject.items
    ]


def _csv_row(item: UsedItem) -> list[object]:
    rates, predicted = item.rates, item.predicted
    return [
        *(getattr(item, name) for name in BY_MATCH),
        *(astuple(item.score) if item.score else [None] * 3),
        *((rates.players, *astuple(rates.pick_rate), *astuple(rates.win_rate)) if rates else [None] * 7),
        *((predicted.share, predicted.score) if predicted else [None] * 2),
    ]
