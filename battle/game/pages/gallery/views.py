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
from battle.game.builds.filters import Filters
from battle.game.builds.keeping import builds_of, visible_builds
from battle.game.builds.listings import HOUSE, listed_builds
from battle.game.builds.loadouts import Assembly, assemblies, digest_of
from battle.game.builds.lookup import build_key
from battle.game.edition import Edition
from battle.game.pages.gallery.comparison import item_rows, stat_rows
from battle.game.pages.gallery.poster import poster_png
from battle.game.pages.shop import collection_of
from battle.game.shop.items import ITEM_KINDS
from battle.models import PlayerBuild
from workshop.content.kinds import KINDS
from workshop.pages.loadouts.board import DeckBoard
from workshop.pages.paging import uncounted_page
from workshop.specs.enums import Element
from workshop.specs.text import title

PAGE_SIZE = 12
CHOICES_A_KIND = 50
RIVALS_OFFERED = 20


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    edition, asked = Edition.current(), request.GET
    part, element, author, sort = (asked.get(name, "")[:100] for name in ("part", "element", "author", "sort"))
    filters = Filters(edition.catalogue, part, element, author, "house" in asked, sort)
    page = uncounted_page(request, PAGE_SIZE, filters.builds)
    context = {
        "filters": filters,
        "page": page,
        "cards": assemblies(page.rows, edition),
        "part_choices": _part_choices(filters),
        "elements": Element.choices,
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
    edition, build = Edition.current(), get_object_or_404(visible_builds(viewer_of(request)), pk=pk)
    assembly, collection = Assembly.of(build, edition), collection_of(request)
    mine = build.owner_id is not None and build.owner_id == request.user.pk
    locked = assembly.locked(collection) if collection else []
    context = {
        "build": build,
        "assembly": assembly,
        "mine": mine,
        "description": " · ".join(item.title for item in assembly.items),
        "flaws": list(assembly.flaws()),
        "offers": [collection.offer(item) for item in locked] if collection else [],
        "news": news_of(build, edition) if mine else [],
        "rivals": _rivals(request, build),
        "parts": [item for item in assembly.items if item.kind_key != "spell"],
        "spells": [item for item in assembly.items if item.kind_key == "spell"],
        "deck": DeckBoard(assembly.catalogue, assembly.core, assembly.values["deck"]),
    }
    return render(request, "battle/game/builds/build.html", context)


def _rivals(request: HttpRequest, build: PlayerBuild) -> list[PlayerBuild]:
    own = builds_of(viewer_of(request))
    return [other for other in own + listed_builds([HOUSE], "rating", 0, RIVALS_OFFERED) if other != build]


@require_safe
def poster(request: HttpRequest, pk: int) -> HttpResponse:
    assembly = Assembly.of(get_object_or_404(visible_builds(viewer_of(request)), pk=pk), Edition.current())
    key = f"poster:{assembly.catalogue.digest}:{digest_of(assembly.loadout)}"
    # Its owner may make the build private again, so no shared cache may keep this.
    headers = {"Cache-Control": "private, max-age=60", "Content-Encoding": "identity"}
    return HttpResponse(cache.get_or_set(key, lambda: poster_png(assembly)), "image/png", headers=headers)


def _chosen_pair(request: HttpRequest) -> list[PlayerBuild]:
    keys = [key for key in request.GET.getlist("build") if key.isdecimal() and len(key) < 19]
    if len(keys) != 2:
        messages.info(request, _("Choose two builds."))
        return []
    return [get_object_or_404(visible_builds(viewer_of(request)), pk=int(key)) for key in keys]


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    if not (builds := _chosen_pair(request)):
        return redirect("gallery")
    sides = assemblies(builds, Edition.current())
    a, b = (assembly for _build, assembly in sides)
    context = {"sides": sides, "item_rows": item_rows(a, b), "stat_rows": stat_rows(a, b)}
    return render(request, "battle/game/gallery/compare.html", context)


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    if not (builds := _chosen_pair(request)):
        return redirect("gallery")
    a, b = map(build_key, builds)
    return redirect(reverse("matchup", query={"a": a, "b": b, "content": "release"}))
