from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.access.guards import viewer_of
from battle.game.builds.changes import news_of
from battle.game.builds.details import LoadoutDetails, with_details
from battle.game.builds.filters import Filters
from battle.game.builds.listings import HOUSE, listed_builds
from battle.game.builds.stored import digest_of
from battle.game.pages.gallery.comparison import item_rows, stat_rows
from battle.game.pages.gallery.poster import poster_png
from battle.game.pages.shop import inventory_of
from battle.models import PlayerBuild
from battle.models.builds import builds_of, visible_builds
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS
from workshop.pages.loadouts.board import DeckBoard
from workshop.pages.paging import uncounted_page
from workshop.specs.enums import Element
from workshop.specs.text import title
from workshop.store.releases.current import ReleasedContent

PAGE_SIZE = 12
CHOICES_A_KIND = 50
RIVALS_OFFERED = 20
TEXT_FILTERS = ("part", "element", "author", "sort", "q")


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    release, asked = ReleasedContent.current(), request.GET
    viewer = viewer_of(request)
    part, element, author, sort, search = (asked.get(name, "")[:120] for name in TEXT_FILTERS)
    marked_by = viewer if "favourites" in asked else None
    filters = Filters(release.catalogue, part, element, author, "house" in asked, sort, search, marked_by)
    page = uncounted_page(request, PAGE_SIZE, filters.builds)
    context = {
        "filters": filters,
        "page": page,
        "cards": with_details(page.rows, release),
        "marked": set(viewer.favourites.values_list("build", flat=True)) if viewer else (),
        "part_choices": _part_choices(filters),
        "elements": Element.values,
        "sorts": [("rating", _("Highest rated")), ("use", _("Most used")), ("date", _("Newest"))],
    }
    return render(request, "battle/game/gallery/gallery.html", context)


def _part_choices(filters: Filters) -> list[tuple[StrOrPromise, list[tuple[str, str]]]]:
    """In a large game only the first of each kind: every item's own page links to its builds."""
    groups, chosen = [], filters.item
    for kind in ITEM_KINDS:
        entries = filters.catalogue.every(kind)[:CHOICES_A_KIND]
        if chosen and chosen.kind_key == kind and chosen.entry not in entries:
            entries.append(chosen.entry)
        groups.append((KINDS[kind].plural, [(f"{kind}.{entry['id']}", title(entry)) for entry in entries]))
    return groups


@require_safe
def build_page(request: HttpRequest, pk: int) -> HttpResponse:
    release, build = ReleasedContent.current(), get_object_or_404(visible_builds(viewer_of(request)), pk=pk)
    details, inventory = LoadoutDetails.of(build, release), inventory_of(request)
    mine = build.owner_id is not None and build.owner_id == request.user.pk
    locked = details.locked(inventory) if inventory else []
    context = {
        "build": build,
        "details": details,
        "mine": mine,
        "favourite": inventory and inventory.user.favourites.filter(build=build).exists(),
        "description": " · ".join(item.title for item in details.items),
        "flaws": details.problems(),
        "offers": [inventory.offer(item) for item in locked] if inventory else [],
        "news": news_of(build, release) if mine else [],
        "rivals": _rivals(request, build),
        "parts": [item for item in details.items if item.kind_key != "spell"],
        "spells": [item for item in details.items if item.kind_key == "spell"],
        "deck": DeckBoard(details.catalogue, details.loadout.values),
    }
    return render(request, "battle/game/builds/build.html", context)


def _rivals(request: HttpRequest, build: PlayerBuild) -> list[PlayerBuild]:
    own = builds_of(viewer_of(request))
    return [other for other in own + listed_builds([HOUSE], "rating", 0, RIVALS_OFFERED) if other != build]


@require_safe
def poster(request: HttpRequest, pk: int) -> HttpResponse:
    build = get_object_or_404(visible_builds(viewer_of(request)), pk=pk)
    details = LoadoutDetails.of(build, ReleasedContent.current())
    key = f"poster:{details.catalogue.digest}:{digest_of(build.loadout)}"
    # Its owner may make the build private again, so no shared cache may keep this.
    headers = {"Cache-Control": "private, max-age=60", "Content-Encoding": "identity"}
    return HttpResponse(cache.get_or_set(key, lambda: poster_png(details)), "image/png", headers=headers)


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
