from datetime import datetime
from types import SimpleNamespace
from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Path, Query, Router, Schema
from ninja.errors import AuthenticationError
from pydantic import Field

from accounts.access.guards import ANYONE_API, admins_only, signed_in, user_of, viewer_of
from accounts.api.operations import REFUSED, BoardQuery
from accounts.models import Board, Season
from accounts.players.boards.listing import View, listing
from accounts.players.progress import figures_of
from accounts.players.refusals import NotAllowed
from accounts.players.schemas import Named, PastPlace, SeasonPrize, Seen
from accounts.players.seasons import current_season, places_of
from battle.game.seasons.ending import end_season
from battle.game.seasons.terms import outlook_of, prizes_of
from workshop.store.releases.current import ReleasedContent

router = Router(tags=["seasons"], auth=ANYONE_API)
Number = Annotated[int, Path(ge=1, lt=2**31)]


class SeasonTerms(Schema):
    number: int
    prizes: list[SeasonPrize]
    middle: int = Field(description="The average rating, which every rating is drawn towards.")
    pull: int = Field(description="How much of the way, in percent.")


class EndedSeason(SeasonTerms):
    ended_at: datetime
    closed: bool = Field(description="Whether its boards are archived and its prizes paid.")
    percent_done: int


class SeasonList(Schema):
    current: int
    prizes: list[SeasonPrize] = Field(description="If the current season ended now.")
    ended: list[EndedSeason]


class SeasonPreview(SeasonTerms):
    players: dict[str, int] = Field(description="On each board.")
    winners: list[int] = Field(description="How many players would get each of the prizes.")
    totals: dict[str, int] = Field(description="What would be paid in all, by resource.")


class ArchivedPlace(Named):
    rank: int
    stats: dict[str, int | float] = Field(description="Those that the board sorts by, as they were at the end.")


class ArchivedBoard(Schema):
    players: int = Field(description="On the whole board.")
    items: list[ArchivedPlace]
    next: str | None = Field(description="Pass it as `after` for the places that follow.")


@router.get("seasons", response={200: SeasonList, **REFUSED})
def seasons(request: HttpRequest) -> dict[str, Any]:
    """The season being played with its prizes, and those that have ended, latest first."""
    prizes = prizes_of(ReleasedContent.current().catalogue.tuning)
    return {"current": current_season(), "prizes": prizes, "ended": Season.objects.order_by("-number")}


@router.get("seasons/preview", auth=admins_only.api, response={200: SeasonPreview, **REFUSED})
def preview(request: HttpRequest) -> dict[str, Any]:
    """What ending the current season now would do."""
    return outlook_of(ReleasedContent.current().catalogue.tuning).summary


@router.post("seasons/{number}/end", auth=admins_only.api, response={200: EndedSeason, **REFUSED})
def end(request: HttpRequest, number: Number) -> Season:
    """Ends that season, and is 409 unless it is the current one. With many players it is `closed` a little later."""
    return end_season(user_of(request), number, ReleasedContent.current().catalogue.tuning)


@router.get("seasons/{number}/leaderboards/{name}", response={200: ArchivedBoard, **REFUSED})
def archived_board(request: HttpRequest, number: Number, name: Board, query: Query[BoardQuery]) -> dict[str, Any]:
    """A stretch of a board as that season left it. It is 409 until the season is closed."""
    viewer, season = viewer_of(request), get_object_or_404(Season, pk=number)
    if query.view != View.TOP and viewer is None:
        raise AuthenticationError
    if not season.closed:
        raise NotAllowed(_("Season %(number)s is still being closed.") % {"number": number})
    found = listing(name, query.view, viewer, query.after, query.limit, season)
    items = [
        Seen(place.player, SimpleNamespace(rank=place.rank, stats=figures_of(place.score, name)))
        for place in found.places
    ]
    return {"players": season.sizes.get(name, 0), "items": items, "next": found.next}


@router.get("me/seasons", auth=signed_in.api, response={200: list[PastPlace], **REFUSED})
def my_seasons(request: HttpRequest) -> Any:
    """Your places in past seasons and what they won, latest first."""
    return places_of(user_of(request))
