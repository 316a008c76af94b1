"""Stretches of a board. Each is read by walking an index from a known row, never by offset."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import QuerySet

from accounts.models import Standing, User
from accounts.players.boards.ranks import MAX_SCORE, ahead_and_tied

PAGE = 25
SHOWN_ABOVE = 5
CURSOR_PATTERN = r"^([0-9]{1,13}-[0-9]{1,18})?$"


class View(StrEnum):
    TOP = "top"
    AROUND = "around"
    FRIENDS = "friends"


@dataclass(frozen=True)
class RankedPlayer:
    rank: int
    player: User


@dataclass(frozen=True)
class BoardPage:
    places: list[RankedPlayer]
    # The cursor for the stretch that follows, if one does.
    next: str | None = None


def listing(board: str, view: View, viewer: User | None, after: str = "", limit: int = PAGE) -> BoardPage:
    """Only the top needs no viewer. Around a player who is not on the board there is nobody."""
    score, last_id = map(int, after.split("-")) if after else (MAX_SCORE, 0)
    if view == View.FRIENDS and viewer:
        return _among_friends(board, viewer, (-score, last_id), limit)
    if view == View.TOP or after:
        return _ranked(board, _below(board, score, last_id, limit + 1), limit)
    own = _standings(board).filter(user=viewer).first() if viewer else None
    if own is None:
        return BoardPage([])
    above = _above(own, min(SHOWN_ABOVE, limit // 2))
    return _ranked(board, [*above, own, *_below(board, own.score, own.id, limit - len(above))], limit)


def _standings(board: str) -> QuerySet[Standing]:
    return Standing.objects.filter(board=board).select_related("user__stats")


# Ties and other scores are read apart: joined by OR, they would make the database scan from the top.
def _below(board: str, score: int, last_id: int, count: int) -> list[Standing]:
    ordered = _standings(board).order_by("-score", "id")
    tied = list(ordered.filter(score=score, id__gt=last_id)[:count])
    return [*tied, *ordered.filter(score__lt=score)[: count - len(tied)]]


def _above(own: Standing, count: int) -> list[Standing]:
    ordered = _standings(own.board).order_by("score", "-id")
    tied = list(ordered.filter(score=own.score, id__lt=own.id)[:count])
    return [*tied, *ordered.filter(score__gt=own.score)[: count - len(tied)]][::-1]


def _ranks(counts: Counter[int], ahead: int = 0) -> dict[int, int]:
    """Each score's rank, given how many players hold it and how many are ahead of them all."""
    ranks = {}
    for score in sorted(counts, reverse=True):
        ranks[score] = ahead + 1
        ahead += counts[score]
    return ranks


def _ranked(board: str, standings: list[Standing], limit: int) -> BoardPage:
    if not standings:
        return BoardPage([])
    counts = Counter(standing.score for standing in standings)
    # The stretch may begin in the middle of a tie.
    ahead, counts[standings[0].score] = ahead_and_tied(board, standings[0].score)
    return _paged(standings, _ranks(counts, ahead), limit)


def _among_friends(board: str, viewer: User, after: tuple[int, int], limit: int) -> BoardPage:
    circle = [viewer.pk, *viewer.friendships.values_list("friend", flat=True)]
    # Sorted here, since ORDER BY tempts the database to walk the whole board.
    rows = Standing.objects.filter(board=board, user__in=circle).values_list("score", "id")
    order = sorted((-score, row_id) for score, row_id in rows)
    wanted = [row for row in order if row > after][: limit + 1]
    found = Standing.objects.select_related("user__stats").in_bulk([row_id for _score, row_id in wanted])
    standings = []
    for negated, row_id in wanted:
        if standing := found.get(row_id):
            standing.score = -negated  # As it was ranked, should a match have moved it since.
            standings.append(standing)
    return _paged(standings, _ranks(Counter(-negated for negated, _id in order)), limit)


def _paged(standings: list[Standing], ranks: dict[int, int], limit: int) -> BoardPage:
    places = [RankedPlayer(ranks[standing.score], standing.user) for standing in standings[:limit]]
    if len(standings) <= limit:
        return BoardPage(places)
    last = standings[limit - 1]
    return BoardPage(places, f"{last.score}-{last.id}")
