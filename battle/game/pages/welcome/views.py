"""What a visitor sees first. All of it comes from the current release."""

from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

from accounts.models import Board, SitePolicy
from accounts.players.boards.listing import View, listing
from battle.game.pages.welcome.reel import fight_of, pairs_of
from battle.replays.limits import require_simulator
from battle.replays.views import document_response
from workshop.content.catalogue import Entry
from workshop.content.stats import parts_of
from workshop.models import Release
from workshop.store.releases.current import catalogue_of, current_release
from workshop.store.releases.notes import noticeable

LEADERS = 5
CHANGES_SHOWN = 4
PICTURES = 4
FIGHT_KEPT_SECONDS = 300


@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {
        "policy": SitePolicy.current(),
        "leaders": listing(Board.RATING, View.TOP, None, limit=LEADERS).places,
    }
    if release := current_release():
        catalogue = catalogue_of(release)
        changes, count = _news(release, release.created_at, get_language())
        context |= {
            "release": release,
            "fights": [[(build, parts_of(catalogue, build)) for build in pair] for pair in pairs_of(release.digest)],
            **{f"{kind}s": catalogue.every(kind)[-PICTURES:] for kind in ("weapon", "spell")},
            "enemies": catalogue.every("enemy")[-PICTURES:],
            "changes": changes,
            "other_changes": count - len(changes),
        }
    return render(request, "battle/game/welcome/page.html", context)


@lru_cache(maxsize=4)
def _news(release: Release, *_cache_key: object) -> tuple[list[tuple[str, Entry, list[str]]], int]:
    """The first of the patch notes, and how many there are."""
    patched = noticeable(release)
    return [(one.change.kind.key, one.change.entry, one.phrases()) for one in patched[:CHANGES_SHOWN]], len(patched)


@require_safe
@vary_on_cookie
def fight(request: HttpRequest, number: int) -> HttpResponse:
    release = current_release()
    if release is None or number >= len(pairs_of(release.digest)):
        raise Http404
    require_simulator()
    response = document_response(fight_of(release.digest, number))
    patch_cache_control(response, max_age=FIGHT_KEPT_SECONDS)
    return response
