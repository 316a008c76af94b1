from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access.guards import admins_only, user_of, viewer_of
from accounts.access.scripted import from_htmx
from accounts.models import Board, Season
from accounts.players.boards.listing import View, listing
from accounts.players.boards.ranks import board_size, rank_of
from accounts.players.refusals import NotAllowed
from accounts.players.seasons import current_season, places_of, season_being_closed, taking_part
from battle.game.seasons.ending import end_season
from battle.game.seasons.terms import outlook_of, prizes_of
from workshop.pages.paging import uncounted_page
from workshop.store.releases.current import ReleasedContent

PAGE_SIZE = 10
LEADERS = 3


@require_safe
def seasons(request: HttpRequest) -> HttpResponse:
    viewer, tuning = viewer_of(request), ReleasedContent.current().catalogue.tuning
    ended = Season.objects.order_by("-number")
    page = uncounted_page(request, PAGE_SIZE, lambda start, count: list(ended[start : start + count]))
    own = {place.season_id: place for place in places_of(viewer).filter(board=Board.RATING)} if viewer else {}
    standing = viewer.standings.filter(board=Board.RATING).first() if viewer else None
    current = Season(number=current_season(), prizes=prizes_of(tuning), pull=tuning["season_pull"])
    rank = rank_of(standing) if standing and taking_part().filter(user=viewer).exists() else None
    context = {
        "current": current,
        "rank": rank,
        "own_prize": current.prize_for(rank) if rank else None,
        "page": page,
        "past": [
            (season, listing(Board.RATING, View.TOP, None, "", LEADERS, season).places, own.get(season.number))
            for season in page.rows
        ],
    }
    return render(request, "battle/game/seasons/seasons.html", context)


@admins_only
@require_safe
@never_cache
def manage(request: HttpRequest) -> HttpResponse:
    closing = season_being_closed()
    if from_htmx(request):
        response = render(request, "battle/game/seasons/manage.html#closing", {"closing": closing})
        if closing is None:
            response["HX-Refresh"] = "true"
        return response
    release = ReleasedContent.current()
    context = {
        "closing": closing,
        "release": release.number,
        "outlook": None if closing else outlook_of(release.catalogue.tuning),
        "boards": [(label, board_size(board)) for board, label in Board.choices],
        "ended": Season.objects.order_by("-number")[:PAGE_SIZE],
    }
    return render(request, "battle/game/seasons/manage.html", context)


@admins_only
@require_POST
def end(request: HttpRequest, number: int) -> HttpResponse:
    release = ReleasedContent.current()
    try:
        if number == current_season() and request.POST.get("release") != str(release.number):
            raise NotAllowed(_("A release was published since you opened this page. Check the prizes again."))
        end_season(user_of(request), number, release.catalogue.tuning)
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(
            request, _("Season %(ended)s is over, and %(next)s has begun.") % {"ended": number, "next": number + 1}
        )
    return redirect("manage_seasons")
