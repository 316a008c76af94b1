"""Fifty people, a meta study and 400 slow connections on one real server behind nginx, all on loopback. Linux only.

Then the team's previews, alone and under a flood of others'.

python -m tests.benchmarks.bench_load [--seconds N] [--studio]
"""

import argparse
import statistics
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tests.benchmarks.bench_memory import MOST_MB
from tests.benchmarks.harness import new_home, report
from tests.operations.homes import Home, free_port, megabytes

DESIGNERS, IN_BRANCHES, PLAYERS, VISITORS = 3, 4, 27, 15
SLOW_LINES = 400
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


def descendants(parent):
    children = [pid for file in Path(f"/proc/{parent}/task").glob("*/children") for pid in file.read_text().split()]
    return [pid for child in children for pid in (child, *descendants(child))]


def report_memory(home, server):
    """Of the server, its worker and nginx. A chore or a search that has ended is not seen."""
    for pid in (*(process.pid for process in home.processes), *descendants(server.pid)):
        words = Path(f"/proc/{pid}/cmdline").read_text().split("\0")
        name = next((word for word in words if word in ("nginx", "serve", "worker")), "a chore or a search")
        report(f"resident at the peak: {name}", megabytes(pid, "VmHWM"), "MB", at_most=MOST_MB)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--studio", action="store_true")
    options = parser.parse_args()
    new_home(options.studio)
    from django.conf import settings

    from battle.simulator import warm_up
    from tests.benchmarks.crowd import Analyst, BranchDesigner, Designer, Player, Visitor
    from tests.benchmarks.slow_lines import SlowLines

    warm_up()  # Or the server would compile it, and tell previews to wait meanwhile.
    port = free_port()
    url = f"https://localhost:{port}"
    with closing(Home(settings.HOME, SPINFORGE_URL=url)) as home:
        server = home.serve()
        certificate = home.start_nginx(port, [server.port])
        kinds = [Designer] * DESIGNERS + [BranchDesigner] * IN_BRANCHES + [Analyst]
        team, players, visitors = (
            [kind(url, number, certificate) for number, kind in enumerate(group)]
            for group in (kinds, [Player] * PLAYERS, [Visitor] * VISITORS)
        )
        crowd = [(person, type(person).live) for person in (*team, *players, *visitors)]
        slow, analyst = SlowLines(port, certificate), team[-1]
        with slow.held(SLOW_LINES):
            errors = summarise(f"{len(crowd)} users", together(crowd, options.seconds))
        errors += summarise("slow lines", slow.answers)
        report("slow lines: open at once, median", statistics.median(slow.counts))
        report("meta: duels fought meanwhile", sum(job["duels_done"] for job in analyst.jobs), at_least=1)
        report("meta: failed", failed := sum(bool(job["error"]) for job in analyst.jobs), at_most=0)
        analyst.send("cancelling", "POST", f"/api/v1/lab/jobs/{analyst.jobs[-1]['id']}/cancel")
        typist = [(team[0], Designer.preview)]
        # A machine's visitors share one allowance, so players, who each have their own, make up half of the flood.
        flood = [(person, Visitor.flood) for group in (visitors, players) for person in group[: FLOODERS // 2]]
        errors += summarise("alone", together(typist, PREVIEW_SECONDS))
        errors += summarise("flooded", together(typist + flood, PREVIEW_SECONDS))
        report_memory(home, server)
        tracebacks = server.log.read_text().count("Traceback")
        report("tracebacks in the server's log", tracebacks, at_most=0)
    sys.exit(bool(errors or failed or tracebacks))


if __name__ == "__main__":
    main()
