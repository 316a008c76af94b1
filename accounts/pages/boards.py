import re

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.access.guards import viewer_of
from accounts.access.scripted import from_htmx
from accounts.models import Board, Season
from accounts.players.boards.listing import CURSOR_PATTERN, View, listing, own_place
from accounts.players.seasons import current_season, season_being_closed

PODIUM = 3


def leaderboard(request: HttpRequest, board: str = Board.LEVEL, number: int | None = None) -> HttpResponse:
    viewer, view, after = viewer_of(request), request.GET.get("view", View.TOP), request.GET.get("after", "")
    if board not in Board.values or view not in tuple(View) or not re.fullmatch(CURSOR_PATTERN, after):
        raise Http404
    if view != View.TOP and viewer is None:
        return redirect_to_login(request.get_full_path())
    season = None if number is None else get_object_or_404(Season, pk=number)
    found = listing(board, View(view), viewer, after, season=season)
    context: dict[str, object] = {
        "board": board,
        "view": view,
        "season": season,
        "places": found.places,
        "next": found.next,
    }
    if from_htmx(request):
        return render(request, "accounts/leaderboard.html#places", context)
    # An archive has gaps where players left.
    if view == View.TOP and not after and len(found.places) >= PODIUM and found.places[PODIUM - 1].rank <= PODIUM:
        context |= {"podium": found.places[:PODIUM], "places": found.places[PODIUM:]}
    own = own_place(board, View(view), viewer, season) if viewer else None
    context |= {"boards": Board.choices, "own": own, "current": current_season(), "closing": season_being_closed()}
    return render(request, "accounts/leaderboard.html", context)
