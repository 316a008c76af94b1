from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Schema
from ninja.errors import AuthenticationError, HttpError
from pydantic import Field

from accounts.access.guards import ANYONE_API, signed_in, user_of, viewer_of
from accounts.models import Board, Payment, PlayerPosition, PlayerSettings, User
from accounts.pages.forms import changed_profile
from accounts.players.boards.listing import CURSOR_PATTERN, PAGE, View, listing
from accounts.players.boards.ranks import board_size
from accounts.players.friends import Relation, friends_of, relation_to
from accounts.players.lookup import player_or_404
from accounts.players.presence import online_players, presence_of
from accounts.players.schemas import (
    Closed,
    Detail,
    Me,
    Named,
    Paid,
    Player,
    Position,
    PositionChange,
    ProfileChange,
    Seen,
    Settings,
    SettingsChange,
    Stats,
)
from accounts.players.search import LONGEST_SEARCH, named_like
from accounts.players.wallet import MAX_EXCHANGE, balances, exchange, ledger

router = Router(tags=["players"], auth=signed_in.api)
REFUSED = {frozenset({400, 401, 403, 404, 409, 422}): Detail}


class Limited(Schema):
    limit: int = Field(default=PAGE, ge=1, le=100)


class LedgerQuery(Limited):
    before: int = Field(default=0, ge=0, lt=2**63, description="A payment's id, for those older than it.")


class OffsetQuery(Limited):
    offset: int = Field(default=0, ge=0, le=1_000_000)


class NameQuery(Limited):
    q: str = Field(max_length=LONGEST_SEARCH, description="Any part of a display name, or the start of a user name.")


class BoardQuery(Limited):
    view: View = View.TOP
    after: str = Field(default="", pattern=CURSOR_PATTERN)


class Exchange(Closed):
    acorns: int = Field(ge=-MAX_EXCHANGE, le=MAX_EXCHANGE, strict=True, description="To buy, or below 0 to sell.")
    key: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$", description="Your own; a retry with it changes nothing.")


class Online(Schema):
    count: int
    items: list[Player]


class Ranked(Named):
    rank: int
    stats: Stats


class Leaderboard(Schema):
    players: int = Field(description="On the whole board.")
    items: list[Ranked]
    next: str | None = Field(description="Pass it as `after` for the places that follow.")


@router.get("me", response={200: Me, **REFUSED})
def me(request: HttpRequest) -> User:
    """Your account, stats, resources, settings, position, achievements and today's login."""
    return user_of(request)


@router.patch("me", response={200: Me, **REFUSED})
def change_me(request: HttpRequest, change: ProfileChange) -> User:
    """Changes your display name or stock avatar."""
    form = changed_profile(user_of(request), change.model_dump(exclude_none=True))
    if not form.is_valid():
        raise HttpError(422, " ".join(f"{field}: {errors[0]}" for field, errors in form.errors.items()))
    return form.instance


@router.get("me/settings", response={200: Settings, **REFUSED})
def my_settings(request: HttpRequest) -> PlayerSettings:
    """Your volumes, notices, language and whether others see your presence."""
    return user_of(request).settings


@router.patch("me/settings", response={200: Settings, **REFUSED})
def change_my_settings(request: HttpRequest, change: SettingsChange) -> PlayerSettings:
    """Changes the settings that you send."""
    own = PlayerSettings.objects.filter(user=user_of(request))
    own.update(**change.model_dump(exclude_none=True))
    return own.get()


@router.get("me/position", response={200: Position, **REFUSED})
def my_position(request: HttpRequest) -> PlayerPosition:
    """Where your game client last said you were."""
    return user_of(request).position


@router.put("me/position", response={200: Position, **REFUSED})
def move(request: HttpRequest, position: PositionChange) -> PositionChange:
    """Says where you are. Friends see it unless you hide your presence."""
    PlayerPosition.objects.filter(user=user_of(request)).update(**position.model_dump())
    return position


@router.get("me/ledger", response={200: list[Paid], **REFUSED})
def my_ledger(request: HttpRequest, query: Query[LedgerQuery]) -> list[Payment]:
    """Your payments, newest first."""
    return ledger(user_of(request), query.before, query.limit)


@router.post("me/exchange", response={200: dict[str, int], **REFUSED})
def exchange_coins(request: HttpRequest, order: Exchange) -> dict[str, int]:
    """Changes 10 `beukenootjes` into 1 `eikels` or back, and returns your resources. Too few is 409."""
    user = user_of(request)
    if order.acorns:
        exchange(user, order.key, order.acorns)
    return balances(user)


@router.get("me/friends", response={200: list[Player], **REFUSED})
def my_friends(request: HttpRequest) -> list[Seen]:
    """Your friends, with the presence and position that they show."""
    user = user_of(request)
    friends = friends_of(user).order_by("username_key")
    return [Seen(friend, presence_of(friend, user, is_friend=True)) for friend in friends]


@router.get("players", auth=ANYONE_API, response={200: list[Named], **REFUSED})
def find_players(request: HttpRequest, query: Query[NameQuery]) -> list[User]:
    """Players by name, in any case, the closest first."""
    return named_like(User.objects.visible(), query.q, query.limit)


@router.get("players/{identity_or_name}", auth=ANYONE_API, response={200: Player, **REFUSED})
def look_up_player(request: HttpRequest, identity_or_name: str) -> Seen:
    """A player, by identity or by user name in any case."""
    viewer, player = viewer_of(request), player_or_404(identity_or_name)
    return Seen(player, presence_of(player, viewer, relation_to(viewer, player) == Relation.FRIEND))


@router.get("online-players", auth=ANYONE_API, response={200: Online, **REFUSED})
def list_online_players(request: HttpRequest, query: Query[OffsetQuery]) -> dict[str, Any]:
    """Those seen in the last five minutes who show it, latest first."""
    online = online_players()
    items = [Seen(player, presence_of(player, None)) for player in online[query.offset :][: query.limit]]
    return {"count": online.count(), "items": items}


@router.get("leaderboards/{name}", auth=ANYONE_API, response={200: Leaderboard, **REFUSED})
def leaderboard(request: HttpRequest, name: Board, query: Query[BoardQuery]) -> dict[str, Any]:
    """A stretch of a board. Equal scores share a rank. The views `around` and `friends` need a token."""
    viewer = viewer_of(request)
    if query.view != View.TOP and viewer is None:
        raise AuthenticationError
    found = listing(name, query.view, viewer, query.after, query.limit)
    items = [Seen(place.player, place) for place in found.places]
    return {"players": board_size(name), "items": items, "next": found.next}
