"""Choosing two builds, and comparing them row by row."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.access.guards import viewer_of
from battle.game.builds.details import LoadoutDetails, with_details
from battle.game.shop.items import Item
from battle.models import PlayerBuild
from battle.models.builds import visible_builds
from workshop.content.kinds import KINDS, PART_KINDS
from workshop.store.releases.current import ReleasedContent


@dataclass(frozen=True)
class StatRow:
    label: StrOrPromise
    unit: StrOrPromise
    cells: list[tuple[float, bool]]
    """Each side's value, and whether it is the better."""


def stat_rows(a: LoadoutDetails, b: LoadoutDetails) -> list[StatRow]:
    rows, others = [], b.stats
    for left, right in ((stat, others[name]) for name, stat in a.stats.items() if name in others):
        lead = (left.value - right.value) * left.better
        rows.append(StatRow(left.label, left.unit, [(left.value, lead > 0), (right.value, lead < 0)]))
    return rows


def item_rows(*sides: LoadoutDetails) -> list[tuple[StrOrPromise, list[list[Item]]]]:
    rows = [
        (KINDS[kind].label, [[item for item in side.items if item.kind_key == kind] for side in sides])
        for kind in (*PART_KINDS, "core")
    ]
    return [
        (label, cells)
        for label, cells in [*rows, (KINDS["spell"].plural, [side.cards for side in sides])]
        if any(cells)
    ]


def _keys(request: HttpRequest) -> list[int]:
    return [int(key) for key in request.GET.getlist("build") if key.isdecimal() and len(key) < 19]


def _visible(request: HttpRequest, keys: list[int]) -> list[PlayerBuild]:
    builds = visible_builds(viewer_of(request)).in_bulk(keys)
    return [builds[key] for key in keys if key in builds]


@require_safe
def chosen(request: HttpRequest) -> HttpResponse:
    """The builds ticked for a comparison, without any that have gone."""
    sides = with_details(_visible(request, _keys(request)[:2]), ReleasedContent.current())
    return render(request, "battle/game/gallery/chosen.html", {"sides": sides})


def _of_a_pair(view: Callable[[HttpRequest, list[PlayerBuild]], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    def paired(request: HttpRequest) -> HttpResponse:
        if len(keys := _keys(request)) != 2:
            messages.info(request, _("Choose two builds."))
            return redirect("gallery")
        if len(builds := _visible(request, keys)) != 2:
            return render(request, "battle/game/gallery/gone.html", status=404)
        return view(request, builds)

    return require_safe(paired)


@_of_a_pair
def compare(request: HttpRequest, builds: list[PlayerBuild]) -> HttpResponse:
    sides = with_details(builds, ReleasedContent.current())
    a, b = (details for _build, details in sides)
    context = {"sides": sides, "item_rows": item_rows(a, b), "stat_rows": stat_rows(a, b)}
    return render(request, "battle/game/gallery/compare.html", context)


@_of_a_pair
def practice(request: HttpRequest, builds: list[PlayerBuild]) -> HttpResponse:
    a, b = (build.key for build in builds)
    return redirect(reverse("matchup", query={"a": a, "b": b, "content": "release"}))
