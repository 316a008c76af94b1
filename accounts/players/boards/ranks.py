"""Ranks that cost the same however many players there are.

Counting the rows above a score grows with the board. So each board also keeps a tree over the hexadecimal digits
of its scores, with a `Tally` of the players under each node. A node's number is 1 followed by the digits that lead to
it. The players above a score are those under the later siblings of the nodes on its path: at most 150 rows.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from uuid import UUID

from django.db.models import F

from accounts.models import Standing, Tally, User

DIGITS = 10
MAX_SCORE = 16**DIGITS - 1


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


def board_size(board: str) -> int:
    under_the_root = Tally.objects.filter(board=board, node__range=(0x10, 0x1F))
    return sum(under_the_root.values_list("players", flat=True))


def set_score(board: str, user: User, score: int) -> None:
    """Call it inside `players_locked`."""
    score = min(score, MAX_SCORE)
    standing = Standing.objects.filter(board=board, user=user).first()
    if standing is None and not User.objects.visible().filter(pk=user.pk).exists():
        return  # Banned while their match was being fought.
    left = set(path_to(standing.score) if standing else ())
    entered = set(path_to(score))
    _count(board, left - entered, -1)
    _count(board, entered - left, 1)
    standing = standing or Standing(board=board, user=user)
    standing.score = score
    standing.save()


def move_scores(board: str, scores: Mapping[UUID, int]) -> None:
    """`set_score` for many players at once. It leaves out those who are not on the board."""
    standings = list(Standing.objects.filter(board=board, user__in=scores))
    changes: Counter[int] = Counter()
    for standing in standings:
        changes.subtract(path_to(standing.score))
        standing.score = min(scores[standing.user_id], MAX_SCORE)
        changes.update(path_to(standing.score))
    for change in set(changes.values()) - {0}:
        _count(board, [node for node in changes if changes[node] == change], change)
    Standing.objects.bulk_create(standings, update_conflicts=True, unique_fields=["id"], update_fields=["score"])


def uncount(standing: Standing) -> None:
    _count(standing.board, path_to(standing.score), -1)


def _count(board: str, nodes: Iterable[int], change: int) -> None:
    if change > 0:
        Tally.objects.bulk_create((Tally(board=board, node=node) for node in nodes), ignore_conflicts=True)
    Tally.objects.filter(board=board, node__in=nodes).update(players=F("players") + change)


def recount(board: str) -> None:
    """Makes the tallies anew, for standings that were written in bulk."""
    scores = Standing.objects.filter(board=board).values_list("score", flat=True)
    counts = Counter(node for score in scores for node in path_to(score))
    Tally.objects.filter(board=board).delete()
    Tally.objects.bulk_create(Tally(board=board, node=node, players=players) for node, players in counts.items())
