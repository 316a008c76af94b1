import re

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access.guards import viewer_of
from accounts.access.scripted import from_htmx
from accounts.models import Board
from accounts.players.boards.listing import CURSOR_PATTERN, View, listing
from accounts.players.boards.ranks import board_size, rank_of

PODIUM = 3


def leaderboard(request: HttpRequest, board: str = Board.LEVEL) -> HttpResponse:
    viewer, view, after = viewer_of(request), request.GET.get("view", View.TOP), request.GET.get("after", "")
    if board not in Board.values or view not in tuple(View) or not re.fullmatch(CURSOR_PATTERN, after):
        raise Http404
    if view != View.TOP and viewer is None:
        return redirect_to_login(request.get_full_path())
    found = listing(board, View(view), viewer, after)
    context: dict[str, object] = {"board": board, "view": view, "places": found.places, "next": found.next}
    if from_htmx(request):
        return render(request, "accounts/leaderboard.html#places", context)
    if view == View.TOP and not after and len(found.places) >= PODIUM:
        context |= {"podium": found.places[:PODIUM], "places": found.places[PODIUM:]}
    own = viewer.standings.filter(board=board).first() if viewer else None
    context |= {"boards": Board.choices, "size": board_size(board), "own_rank": rank_of(own) if own else None}
    return render(request, "accounts/leaderboard.html", context)
