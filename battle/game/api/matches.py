from django.http import HttpRequest
from ninja import Query, Router, Schema, Status
from pydantic import Field

from accounts.access.guards import signed_in, user_of
from accounts.players.schemas import Closed, Detail
from battle.game.api.schemas import Data, MatchSummary, Slice, match_data
from battle.game.ladder.debrief import why_lost, why_unpaid
from battle.game.ladder.fighting import play
from battle.game.ladder.history import history, played_or_404
from battle.game.ladder.replays import replay_or_404, set_saved, watchable_duels
from battle.models.matches import Mode
from battle.replays.limits import simulating
from workshop.store.releases.current import ReleasedContent

router = Router(tags=["matches"], auth=signed_in.api)


class Challenge(Closed):
    mode: Mode = Mode.LADDER


class MatchChange(Closed):
    saved: bool


class MatchDetail(MatchSummary):
    why_lost: list[str]
    why_unpaid: str = Field(description="Empty for a match that counted and was not capped.")
    watchable_duels: list[int]


class MatchQuery(Slice):
    saved: bool = False


class MatchList(Schema):
    items: list[MatchSummary]


class ReplayLinks(Schema):
    page: str = Field(description="Open to anyone who has it.")
    data: str


def _detail(request: HttpRequest, match_id: int) -> Data:
    played = played_or_404(user_of(request), match_id)
    catalogue = ReleasedContent.numbered(played.match.release).catalogue
    return {
        **match_data(played),
        "why_lost": why_lost(played, catalogue),
        "why_unpaid": why_unpaid(played, catalogue),
        "watchable_duels": watchable_duels(played),
    }


@router.post("me/matches", response={201: MatchDetail, 429: Detail, 409: Detail})
def play_match(request: HttpRequest, challenge: Challenge) -> Status[Data]:
    """Fights with your active build. The server picks the opponent, the map and the seed."""
    with simulating(request):
        side = play(user_of(request), challenge.mode)
    return Status(201, _detail(request, side.match_id))


@router.get("me/matches", response=MatchList)
def my_matches(request: HttpRequest, query: Query[MatchQuery]) -> Data:
    """Your challenges, defences and gauntlet runs, the latest first."""
    return {"items": [*map(match_data, history(user_of(request), query.offset, query.limit, query.saved))]}


@router.get("me/matches/{id}", response=MatchDetail)
def one_match(request: HttpRequest, id: int) -> Data:
    """One of your matches, with why you lost it."""
    return _detail(request, id)


@router.patch("me/matches/{id}", response={200: MatchDetail, 409: Detail, 429: Detail})
def save_match(request: HttpRequest, id: int, change: MatchChange) -> Data:
    """Saving records all of a match's replays, and keeps them beyond your last 20."""
    set_saved(request, id, change.saved)
    return _detail(request, id)


@router.get("me/matches/{id}/duels/{index}", response={200: ReplayLinks, 429: Detail})
def duel_replay(request: HttpRequest, id: int, index: int) -> ReplayLinks:
    """Where to find the replay of one of `watchable_duels`."""
    replay = replay_or_404(request, played_or_404(user_of(request), id), index)
    page, data = map(request.build_absolute_uri, (replay.get_absolute_url(), replay.data_url))
    return ReplayLinks(page=page, data=data)
