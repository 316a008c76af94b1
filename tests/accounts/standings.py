"""Places on the boards without the matches."""

from collections import Counter

from accounts.models import Standing, Tally
from accounts.players.boards.ranks import path_to
from accounts.players.locking import players_locked
from accounts.players.progress import fresh_stats, store_rating


def set_rating(user, points, mu, sigma):
    with players_locked(user.pk):
        fresh_stats(user)
        store_rating(user, points, mu, sigma, took_part=True)


def recount(board):
    """Makes the tallies anew, for standings that were written in bulk."""
    scores = Standing.objects.filter(board=board).values_list("score", flat=True)
    counts = Counter(node for score in scores for node in path_to(score))
    Tally.objects.filter(board=board).delete()
    Tally.objects.bulk_create(Tally(board=board, node=node, players=players) for node, players in counts.items())
