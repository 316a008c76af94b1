"""One build's page, and the picture that its link unfurls with."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.access.guards import viewer_of
from battle.game.builds.changes import news_of
from battle.game.builds.details import LoadoutDetails
from battle.game.builds.listings import HOUSE, listed_builds
from battle.game.builds.stored import digest_of
from battle.game.pages.gallery.poster import poster_png
from battle.game.pages.shop import inventory_of
from battle.models import PlayerBuild
from battle.models.builds import builds_of, visible_builds
from workshop.pages.loadouts.board import DeckBoard
from workshop.store.releases.current import ReleasedContent

RIVALS_OFFERED = 20


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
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
