"""The public page of what people play."""

from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battle.game.ladder.usage.census import ladder_usage
from battle.game.ladder.usage.charts import ChartOrder, chart
from battle.game.ladder.usage.figures import FEWEST_PLAYERS
from battle.game.ladder.usage.subjects import ARCHETYPE, SUBJECT_KINDS
from battle.game.ladder.usage.votes import FULL_SAY
from workshop.pages.paging import uncounted_page
from workshop.store.releases.current import ReleasedContent

PAGE_SIZE = 24


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    release, asked = ReleasedContent.current(), request.GET
    kind = asked["kind"] if asked.get("kind") in SUBJECT_KINDS else ARCHETYPE
    order: ChartOrder = "wins" if asked.get("sort") == "wins" else "picks"
    latest = asked.get("release") == "latest"
    usage = ladder_usage(release.number if latest else None)
    rows = chart(release.catalogue, usage, [str(kind)], order)
    shown = uncounted_page(request, PAGE_SIZE, lambda start, count: list(islice(rows, start, start + count)))
    context = {
        "usage": usage,
        "page": shown,
        "above": (shown.number - 1) * PAGE_SIZE,
        "kinds": SUBJECT_KINDS,
        "shown_kind": kind,
        "order": order,
        "latest": latest,
        "fewest": FEWEST_PLAYERS,
        "full_say": FULL_SAY,
    }
    return render(request, "battle/game/usage/usage.html", context)
