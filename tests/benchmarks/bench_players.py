"""Boards, profiles and the players' API with 10,000 players, then with 100,000."""

import itertools
import statistics
import time

from tests.benchmarks.harness import client_as, median_ms, new_home, report, timings
from tests.benchmarks.seed_players import seed_players

FEW, MANY = 10_000, 100_000


def cases(player, newcomer):
    for board in ("level", "rating", "gauntlet"):
        for view in ("top", "around", "friends"):
            yield f"{board} board, {view}", player, f"/rankings/{board}/?view={view}"
        yield f"API {board} board, around", player, f"/api/v1/leaderboards/{board}?view=around"
    yield "level board, around, inside the tie at 0 XP", newcomer, "/rankings/level/?view=around"
    yield "profile", newcomer, "/players/bench_player/"
    yield "friends (50)", player, "/friends/"
    yield "player search", player, "/friends/?q=vortex1"
    yield "who is online", player, "/online/"
    yield "wallet", player, "/wallet/"
    yield "People", newcomer, "/workshop/people/"
    for path in ("me", "players/bench_player", "online-players"):
        yield f"API {path}", player, f"/api/v1/{path}"


def measure(player, newcomer):
    """Each case's median and 95th percentile, in milliseconds."""
    figures = {}
    for name, client, path in cases(player, newcomer):
        assert client.get(path).status_code == 200, path
        seconds = timings(lambda client=client, path=path: client.get(path), 40)
        figures[name] = statistics.median(seconds) * 1000, statistics.quantiles(seconds, n=20)[-1] * 1000
    return figures


def main():
    new_home()
    from accounts.models import User
    from accounts.players.friends import befriend
    from accounts.players.phrases import phrase
    from accounts.players.progress import record_gauntlet
    from accounts.players.wallet import pay
    from tests.accounts.standings import set_rating

    others = seed_players(FEW)
    clients = client_as("player"), client_as("admin")
    user, keys = User.objects.get(username="bench_player"), itertools.count()

    def reward():
        pay(user, f"bench:{next(keys)}", phrase("Reward"), {"eikels": 5, "hout": 1}, xp=40)

    for friend in User.objects.filter(pk__in=others[:50]):
        befriend(friend, user)
        befriend(user, friend)
        reward()
    set_rating(user, 900, 22.5, 3)
    record_gauntlet(user, 3, 80)

    few = measure(*clients)
    start = time.perf_counter()
    seed_players(MANY - FEW)
    report(f"seeding {MANY - FEW:,} players", time.perf_counter() - start, "s")
    for name, (median, p95) in measure(*clients).items():
        report(f"{name}: median", median, "ms", at_most=30)
        report(f"{name}: p95", p95, "ms", at_most=100)
        report(f"{name}: against a tenth of the players", median / few[name][0], "x", at_most=2)
    report("a reward of two resources and XP", median_ms(reward), "ms")


if __name__ == "__main__":
    main()
