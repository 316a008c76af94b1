"""Every page and API operation, worst first, on starter content and on a studio-sized home.

python -m tests.benchmarks.bench_everything [starter|studio [--rows N] [--only PATTERN] [--cpu]]
"""

import argparse
import re
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import nullcontext, redirect_stderr
from io import StringIO

from tests.benchmarks.harness import new_home, report

MOST_MS = 100
COLUMNS = ("first", "warm", "edited", "published")
WHOLE_GAME = re.compile(
    r"/releases/(latest|draft|\d+/catalogue)|POST .*/(publish/|roll-?back/?|releases)$|/export/?\?"
    r"|POST .*/lab/(new/)?(best|meta|exploits|forecast)/?$"
    r"|/lab/usage(\?|/\?format)|/me/(goals|items)$|/wave-curve/|/translations/workbook/|/sync/pull"
)
"""Work that grows with the content by its nature. It is listed apart, with no target."""


class Stopwatch:
    def __init__(self, world, clock):
        self.world, self.clock = world, clock
        self.times, self.queries = defaultdict(dict), {}

    def send(self, route):
        from django.db import connection

        from tests.site.calls import rolled_back
        from workshop.store.draft import Draft

        statements, remembered = [], Draft().snapshot

        def count(execute, sql, *rest):
            statements.append(sql)
            return execute(sql, *rest)

        with rolled_back() if route.changes else nullcontext(), connection.execute_wrapper(count):
            start = self.clock()
            response = route.send(self.world, **{"Accept-Encoding": "gzip"})
            response.getvalue()
            elapsed = (self.clock() - start) * 1000
        if route.changes:
            # Finding its last write undone, the draft would read everything again. No real request meets that.
            Draft._latest = remembered
        assert response.status_code < (400 if route.who else 500), f"{route}: {response.status_code}"
        self.queries[str(route)] = len(statements)
        return elapsed

    def note(self, column, route, repeats=1):
        row = self.times[str(route)]
        row[column] = max(row.get(column, 0), statistics.median(self.send(route) for _ in range(repeats)))

    def worst(self, name):
        return max(self.times[name].values())

    def show(self, names):
        print(*(f"{column:>9}" for column in (*COLUMNS, "queries")))
        for name in names:
            cells = (
                f"{self.times[name][column]:9.0f}" if column in self.times[name] else " " * 9 for column in COLUMNS
            )
            print(*cells, f"{self.queries[name]:9}", "", name[:90])


def measure(only, clock):
    """Requests that store something are rolled back, so their times leave out the wait for the disk."""
    from tests.benchmarks.every_request import every_request
    from tests.helpers import update
    from tests.site.world import World
    from workshop.site.allocator import give_memory_back
    from workshop.site.warming import load_pages_and_content, load_the_rest
    from workshop.store.draft import Draft
    from workshop.store.releases.publishing import publish

    give_memory_back()
    load_pages_and_content()
    with redirect_stderr(StringIO()):
        watch = Stopwatch(World(), clock)
    load_the_rest()
    table = [route for route in every_request(watch.world) if re.search(only, str(route))]
    reads = [route for route in table if not route.changes]
    for route in reads + [route for route in table if route.changes]:
        watch.note("first", route)
        watch.note("warm", route, 1 if WHOLE_GAME.search(str(route)) else 3)
    for number, route in enumerate(reads):
        update("weapon", "basic_blade", base_damage=5 + number / 1000)
        watch.note("edited", route)
    publish(Draft(), None, "Edited")
    # The routes that nobody may open, and those that pick some changes, name what has now been released.
    for route in filter(lambda route: route.who and "only=" not in str(route), reads):
        watch.note("published", route)
    return watch


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", nargs="?", choices=("starter", "studio"))
    parser.add_argument("--rows", type=int, default=25)
    parser.add_argument("--only", default="", metavar="PATTERN")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    if not options.home:
        for home in ("starter", "studio"):
            subprocess.run([sys.executable, "-m", __spec__.name, home, *sys.argv[1:]], check=True)
        return
    new_home(studio=options.home == "studio")
    watch = measure(options.only, time.process_time if options.cpu else time.perf_counter)
    names = sorted(watch.times, key=watch.worst, reverse=True)
    ordinary = [name for name in names if not WHOLE_GAME.search(name)]
    print(f"\n{options.home}, in ms: the first time, warm, right after an edit, and the first time after a publish")
    watch.show(ordinary[: options.rows])
    print("Work on the whole game")
    watch.show(name for name in names if WHOLE_GAME.search(name))
    for column in COLUMNS:
        times = [watch.times[name][column] for name in ordinary if column in watch.times[name]] or [0]
        title = f"{options.home}, {column}, {len(times)} ordinary requests"
        report(f"{title}: median", statistics.median(times), "ms")
        report(f"{title}: over {MOST_MS} ms", sum(ms > MOST_MS for ms in times), at_most=0)


if __name__ == "__main__":
    main()
