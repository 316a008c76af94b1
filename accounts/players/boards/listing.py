"""Stretches of a board, live or archived. Each is read by walking an index from a known row, never by offset."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from django.db.models import QuerySet

from accounts.models import Season, SeasonPlace, Standing, User
from accounts.players.boards.ranks import MAX_SCORE, ahead_and_tied, board_size, rank_of

PAGE = 25
SHOWN_ABOVE = 5
CURSOR_PATTERN = r"^([0-9]{1,13}-[0-9]{1,18})?$"
Row = TypeVar("Row", bound=Standing | SeasonPlace)


class View(StrEnum):
    TOP = "top"
    AROUND = "around"
    FRIENDS = "friends"


@dataclass(frozen=True)
class RankedPlayer:
    rank: int
    player: User
    score: int


@dataclass(frozen=True)
class BoardPage:
    places: list[RankedPlayer]
    # The cursor for the stretch that follows, if one does.
    next: str | None = None


def listing(
    board: str, view: View, viewer: User | None, after: str = "", limit: int = PAGE, season: Season | None = None
) -> BoardPage:
    """Only the top needs no viewer. Around a player who is not on the board there is nobody."""
    score, last_id = map(int, after.split("-")) if after else (MAX_SCORE, 0)
    if view == View.FRIENDS and viewer:
        return _among_friends(_rows(board, season), viewer, (-score, last_id), limit)
    rows = _rows(board, season).select_related("user__stats")
    if view == View.TOP or after:
        found = rows_below(rows, score, last_id, limit + 1)
    elif viewer and (own := rows.filter(user=viewer).first()):
        above = _above(rows, own, min(SHOWN_ABOVE, limit // 2))
        found = [*above, own, *rows_below(rows, own.score, own.id, limit - len(above))]
    else:
        found = []
    return _paged(found, _whole_ranks(found), limit)


def own_place(board: str, view: View, viewer: User, season: Season | None = None) -> tuple[int, int] | None:
    """The viewer's rank and out of how many, among the players that the view ranks."""
    if (own := _rows(board, season).filter(user=viewer).first()) is None:
        return None
    if view == View.FRIENDS:
        circle = _circle(_rows(board, season), viewer)
        return 1 + sum(-negated > own.score for negated, _id in circle), len(circle)
    return (own.rank, own.season.sizes[board]) if isinstance(own, SeasonPlace) else (rank_of(own), board_size(board))


def _rows(board: str, season: Season | None) -> QuerySet[Standing | SeasonPlace]:
    """A ban takes a player's standings away, but only hides their places in the past."""
    if season is None:
        return Standing.objects.filter(board=board)
    places = season.places.filter(board=board, user__banned_at=None)
    return places if season.closed else places.none()


# Ties and other scores are read apart: joined by OR, they would make the database scan from the top.
def rows_below(rows: QuerySet[Row], score: int, last_id: int, count: int) -> list[Row]:
    ordered = rows.order_by("-score", "id")
    tied = list(ordered.filter(score=score, id__gt=last_id)[:count])
    return [*tied, *ordered.filter(score__lt=score)[: count - len(tied)]]


def _above(rows: QuerySet[Row], own: Row, count: int) -> list[Row]:
    ordered = rows.order_by("score", "-id")
    tied = list(ordered.filter(score=own.score, id__lt=own.id)[:count])
    return [*tied, *ordered.filter(score__gt=own.score)[: count - len(tied)]][::-1]


def _ranks(counts: Counter[int], ahead: int = 0) -> dict[int, int]:
    """Each score's rank, given how many players hold it and how many are ahead of them all."""
    ranks = {}
    for score in sorted(counts, reverse=True):
        ranks[score] = ahead + 1
        ahead += counts[score]
    return ranks


def _whole_ranks(rows: list[Row]) -> dict[int, int]:
    """Each score's rank among all players."""
    if not rows or isinstance(rows[0], SeasonPlace):
        return {row.score: row.rank for row in rows if isinstance(row, SeasonPlace)}
    counts = Counter(row.score for row in rows)
    # The stretch may begin in the middle of a tie.
    ahead, counts[rows[0].score] = ahead_and_tied(rows[0].board, rows[0].score)
    return _ranks(counts, ahead)


def _circle(rows: QuerySet[Row], viewer: User) -> list[tuple[int, int]]:
    """The negated score and the row's id of the viewer and each friend, best first."""
    circle = [viewer.pk, *viewer.friendships.values_list("friend", flat=True)]
    # Sorted here, since ORDER BY tempts the database to walk the whole board.
    return sorted((-score, row_id) for score, row_id in rows.filter(user__in=circle).values_list("score", "id"))


def _among_friends(rows: QuerySet[Row], viewer: User, after: tuple[int, int], limit: int) -> BoardPage:
    order = _circle(rows, viewer)
    wanted = [row for row in order if row > after][: limit + 1]
    found = rows.model.objects.select_related("user__stats").in_bulk([row_id for _score, row_id in wanted])
    shown = []
    for negated, row_id in wanted:
        if row := found.get(row_id):
            row.score = -negated  # As it was ranked, should a match have moved it since.
            shown.append(row)
    return _paged(shown, _ranks(Counter(-negated for negated, _id in order)), limit)


def _paged(rows: list[Row], ranks: dict[int, int], limit: int) -> BoardPage:
    places = [RankedPlayer(ranks[row.score], row.user, row.score) for row in rows[:limit]]
    if len(rows) <= limit:
        return BoardPage(places)
    last = rows[limit - 1]
    return BoardPage(places, f"{last.score}-{last.id}")
