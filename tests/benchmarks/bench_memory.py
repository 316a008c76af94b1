"""A real server's memory over many ladder matches, each followed by its page and a replay. Linux only.

python -m tests.benchmarks.bench_memory [--matches N]
"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.benchmarks.harness import new_home, report
from tests.operations.homes import Home, megabytes

MOST_MB = 350
PLAYERS, AT_ONCE = 20, 2


def play_and_watch(player):
    """Says whether all of it was served."""
    page = player.send("match", "POST", "/play/ladder/")
    if page is None or "/matches/" not in page.url:
        return False
    replays = (f"{page.url.removeprefix(player.url)}duels/{duel}/data/" for duel in (0, 1))
    return all(player.send("replay", "GET", path) for path in replays)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    matches = parser.parse_args().matches
    new_home()
    from django.conf import settings

    from tests.benchmarks.crowd import Player

    with closing(Home(settings.HOME)) as home, ThreadPoolExecutor(AT_ONCE) as pool:
        server = home.serve("--no-worker")
        players = [Player(server.url, number) for number in range(PLAYERS)]
        report("resident at the start", megabytes(server.pid, "VmRSS"), "MB")
        served = []
        while len(served) < matches:
            served += pool.map(play_and_watch, players)
            if len(served) in (2 * PLAYERS, matches // 2):
                report(f"resident after {len(served)} matches", megabytes(server.pid, "VmRSS"), "MB")
        report(f"resident after {len(served)} matches", megabytes(server.pid, "VmRSS"), "MB", at_most=MOST_MB)
        report("resident at the peak", megabytes(server.pid, "VmHWM"), "MB", at_most=MOST_MB)
        report("matches not played or not watched", served.count(False), at_most=0)
    sys.exit(not all(served))


if __name__ == "__main__":
    main()
