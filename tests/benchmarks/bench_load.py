"""Fifty people on one real server on loopback, then the team's previews alone and under a flood of others'.

python -m tests.benchmarks.bench_load [--seconds N] [--studio]
"""

import argparse
import statistics
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.benchmarks.harness import new_home, report
from tests.operations.homes import Home

DESIGNERS, PLAYERS, VISITORS = 8, 27, 15
FLOODERS = 16
PREVIEW_SECONDS = 8


def together(people, seconds):
    """Each pair is a person and what they keep doing. Returns everyone's answers."""
    deadline = time.monotonic() + seconds

    def keep_going(person, action):
        person.answers = []
        while time.monotonic() < deadline:
            action(person)
        return person.answers

    with ThreadPoolExecutor(len(people)) as pool:
        return [answer for answers in pool.map(keep_going, *zip(*people, strict=True)) for answer in answers]


def summarise(title, answers):
    """Returns the number of errors. Being asked to wait is one only for the team."""
    by_name = defaultdict(list)
    for answer in answers:
        if answer.served:
            by_name[answer.name].append(answer.ms)
    for name, times in sorted(by_name.items()):
        report(f"{title}: {name} ({len(times)}), median", statistics.median(times), "ms")
        report(f"{title}: {name}, 95th percentile", sorted(times)[len(times) * 95 // 100], "ms")
    errors = [answer for answer in answers if answer.failed]
    for answer in errors[:10]:
        print(answer)
    report(f"{title}: asked to wait, of {len(answers)} requests", sum(answer.status == 429 for answer in answers))
    report(f"{title}: errors", len(errors), at_most=0)
    return len(errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--studio", action="store_true")
    options = parser.parse_args()
    new_home(options.studio)
    from django.conf import settings

    from tests.benchmarks.crowd import Designer, Player, Visitor

    with closing(Home(settings.HOME)) as home:
        server = home.serve()
        designers, players, visitors = (
            [role(server.url, number) for number in range(count)]
            for role, count in ((Designer, DESIGNERS), (Player, PLAYERS), (Visitor, VISITORS))
        )
        crowd = [(person, type(person).live) for person in (*designers, *players, *visitors)]
        errors = summarise(f"{len(crowd)} users", together(crowd, options.seconds))
        typist = [(designers[0], Designer.preview)]
        # A machine's visitors share one allowance, so players, who each have their own, make up half of the flood.
        flood = [(person, Visitor.flood) for group in (visitors, players) for person in group[: FLOODERS // 2]]
        errors += summarise("alone", together(typist, PREVIEW_SECONDS))
        errors += summarise("flooded", together(typist + flood, PREVIEW_SECONDS))
        tracebacks = server.log.read_text().count("Traceback")
        report("tracebacks in the server's log", tracebacks, at_most=0)
    sys.exit(bool(errors or tracebacks))


if __name__ == "__main__":
    main()
