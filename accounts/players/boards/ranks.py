"""Ranks that cost the same however many players there are.

Counting the rows above a score grows with the board. So each board also keeps a tree over the hexadecimal digits
of its scores, with a `Tally` of the players under each node. A node's number is 1 followed by the digits that lead to
it. The players above a score are those under the later siblings of the nodes on its path: at most 150 rows.
"""

from collections import Counter
from collections.abc import Mapping
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from accounts.models import Standing, Tally, User
from accounts.models.prepared import Prepared, Slot
from accounts.players.locking import add_last, players_locked

DIGITS = 10
MAX_SCORE = 16**DIGITS - 1
TALLIES_A_STATEMENT = 300


def path_to(score: int) -> list[int]:
    """The nodes from the score's own leaf up to, but not including, the root."""
    return [(16**DIGITS + score) >> 4 * height for height in range(DIGITS)]


def ahead_and_tied(board: str, score: int) -> tuple[int, int]:
    """How many players have a higher score, and how many have this one."""
    path = path_to(score)
    later_siblings = [sibling for node in path for sibling in range(node + 1, (node | 15) + 1)]
    tallies = Tally.objects.filter(board=board, node__in=[path[0], *later_siblings])
    players = dict(tallies.values_list("node", "players"))
    tied = players.pop(path[0], 0)
    return sum(players.values()), tied


def rank_of(standing: Standing) -> int:
    """Players with equal scores share a rank."""
    return ahead_and_tied(standing.board, standing.score)[0] + 1


def rank_on(board: str, user: User) -> int | None:
    standing = user.standings.filter(board=board).first()
    return rank_of(standing) if standing else None


def board_size(board: str) -> int:
    under_the_root = Tally.objects.filter(board=board, node__range=(0x10, 0x1F))
    return sum(under_the_root.values_list("players", flat=True))


@Prepared
def _standing(board: Slot, user: Slot) -> QuerySet[Standing, int]:
    return Standing.objects.filter(board=board, user=user).values_list("score", flat=True)


def set_score(board: str, user: User, score: int) -> None:
    """Ranks follow when the outermost `players_locked` ends."""
    score = min(score, MAX_SCORE)
    with players_locked(user.pk):
        if (old := _standing.first(board, user.pk)) is not None:
            _standing.update(board, user.pk, score=score)
            _count(board, old, -1)
        elif User.objects.visible().filter(pk=user.pk).exists():
            Standing.objects.create(board=board, user=user, score=score)
        else:
            return  # Banned while their match was being fought.
        _count(board, score, 1)


def move_scores(board: str, scores: Mapping[UUID, int]) -> None:
    """`set_score` for many players at once. It leaves out those who are not on the board."""
    standings = list(Standing.objects.filter(board=board, user__in=scores))
    for standing in standings:
        uncount(standing)
        standing.score = min(scores[standing.user_id], MAX_SCORE)
        _count(board, standing.score, 1)
    Standing.objects.bulk_create(standings, update_conflicts=True, unique_fields=["id"], update_fields=["score"])


def uncount(standing: Standing) -> None:
    _count(standing.board, standing.score, -1)


def _count(board: str, score: int, change: int) -> None:
    add_last(_add_to_tallies, {(str(board), node): change for node in path_to(score)})


def _add_to_tallies(changes: Counter[tuple[str, int]]) -> None:
    """In order, so that two transactions cannot each hold a tally that the other wants."""
    rows = sorted((*tally, change) for tally, change in changes.items() if change)
    with connection.cursor() as cursor:
        for start in range(0, len(rows), TALLIES_A_STATEMENT):
            some = rows[start : start + TALLIES_A_STATEMENT]
            cursor.execute(
                f"INSERT INTO accounts_tally (board, node, players) VALUES {', '.join(['(%s, %s, %s)'] * len(some))} "
                "ON CONFLICT (board, node) DO UPDATE SET players = accounts_tally.players + excluded.players",
                [value for row in some for value in row],
            )
