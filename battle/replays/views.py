from functools import lru_cache

import orjson
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access.guards import signed_in, user_of
from accounts.players.locking import players_locked
from battle.models import Audience, Replay
from battle.replays.banned import without_banned
from battle.replays.document import Document, presented
from battle.replays.poster import poster_png
from battle.replays.store import headline, shelf_of, visible_replay
from workshop.art.serving import png_response
from workshop.pages.paging import page_of

PAGE_SIZE = 50


def document_response(document: Document) -> HttpResponse:
    return HttpResponse(orjson.dumps(presented(document)), "application/json", headers={"Cache-Control": "private"})


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    try:
        [replay] = without_banned([visible_replay(request, key)])
    except Http404:
        # A teammate's link may only need a sign-in. A made-up key gets the same answer, so nothing is given away.
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.get_full_path())
    context = {
        **headline(replay.caption),
        "replay": replay,
        "facts": replay.document,
        "can_delete": replay.on_shelf and replay.owner_id == request.user.pk,
    }
    return render(request, "battle/replays/page.html", context)


@require_safe
def data(request: HttpRequest, key: str) -> HttpResponse:
    [replay] = without_banned([visible_replay(request, key)])
    return document_response(replay.document)


@lru_cache(maxsize=32)
def _poster(key: str) -> bytes:
    return poster_png(Replay.objects.get(key=key).document)


@require_safe
def image(request: HttpRequest, key: str) -> HttpResponse:
    replay = visible_replay(request, key)
    return png_response(_poster(replay.key), public=replay.audience == Audience.ANYONE)


@require_safe
@signed_in
def shelf(request: HttpRequest) -> HttpResponse:
    listed = page_of(request, shelf_of(user_of(request)), PAGE_SIZE)
    rows = [{"replay": replay, **headline(replay.caption)} for replay in without_banned(listed)]
    return render(request, "battle/replays/shelf.html", {"page": listed, "rows": rows})


@require_POST
@signed_in
def delete(request: HttpRequest, key: str) -> HttpResponse:
    with players_locked(user_of(request).pk):
        get_object_or_404(shelf_of(user_of(request)), key=key).delete()
    messages.success(request, _("The replay is deleted."))
    return redirect("replays")
