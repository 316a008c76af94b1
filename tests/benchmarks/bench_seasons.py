"""Ending a season of 100,000 players while one of them plays on: how long a write waits, and that nothing is lost."""

import os
import random
import statistics
import subprocess
import sys
import time

from tests.benchmarks.harness import client_as, median_ms, new_home, report
from tests.benchmarks.seed_players import seed_players

PLAYERS = 100_000
WRITES_A_MATCH = 20


def wait_to_write(user):
    from accounts.players.locking import players_locked

    time.sleep(random.uniform(0, 0.05))
    start = time.perf_counter()
    with players_locked(user.pk):
        return time.perf_counter() - start


def main():
    new_home()
    from django.db.models import Count, Sum

    from accounts.models import Payment, Season, User
    from tests.battle.game.game import build_for, fight, ledger_adds_up, stats

    seed_players(PLAYERS)
    admin = client_as("admin")
    # The last to be reached by a batch, so that their own matches carry them over.
    players = list(User.objects.filter(stats__rating__isnull=False).order_by("-pk")[:200])
    for user in players:
        # Seeded players have experience that no payment brought.
        Payment.objects.create(user=user, key="seeded", xp=stats(user).total_experience, reason={"message": ""})
        build_for(user, shared=True)
        fight(user)
    before = {user: (stats(user).rating, user.match_sides.latest("id").pk) for user in players}
    report("the preview", median_ms(lambda: admin.get("/workshop/seasons/")), "ms", at_most=100)

    start = time.perf_counter()
    assert admin.post("/api/v1/seasons/1/end").status_code == 200
    report("the request that ends it", 1000 * (time.perf_counter() - start), "ms", at_most=100)
    waits, matches = [], 0
    same_home = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.frozen_starter.settings"}
    with subprocess.Popen([sys.executable, "manage.py", "season", "close"], env=same_home) as closer:
        while closer.poll() is None:
            fight(user := players[matches % len(players)])
            matches += 1
            waits += [wait_to_write(user) for _ in range(WRITES_A_MATCH)]
    report("closing it", time.perf_counter() - start, "s")
    report("matches played meanwhile", matches, "")
    report(f"wait of {len(waits)} writes: median", 1000 * statistics.median(waits), "ms")
    report("the same: 99th percentile", 1000 * statistics.quantiles(waits, n=100)[-1], "ms")
    report("the same: longest", 1000 * max(waits), "ms", at_most=200)

    season = Season.objects.get()
    for user, (rating, last_side) in before.items():
        changes = user.match_sides.filter(id__gt=last_side).aggregate(all=Sum("rating_change", default=0))["all"]
        assert season.places.get(user=user, board="rating").score == rating
        assert stats(user).rating == season.drawn_in(rating) + changes and ledger_adds_up(user)
    paid = Payment.objects.filter(key="season:1").aggregate(all=Count("id"), players=Count("user", distinct=True))
    assert season.closed and paid["all"] == paid["players"] == season.sizes["rating"]
    admin.force_login(players[0], backend="django.contrib.auth.backends.ModelBackend")
    for path in ("", "1/rating/", "1/level/?view=around", "1/gauntlet/?view=friends"):
        report(
            f"/rankings/seasons/{path}",
            median_ms(lambda path=path: admin.get(f"/rankings/seasons/{path}")),
            "ms",
            at_most=100,
        )


if __name__ == "__main__":
    main()
