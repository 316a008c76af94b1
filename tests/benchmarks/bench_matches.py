"""The CPU that a web process spends on a ladder match, against release 0.1.0 from this repository's history.

Both play at the same time, a day each in turn. With DATABASE_URL, each makes a database of its own on that server.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.benchmarks.harness import report, scratch_database

RELEASE = "8ca7d1c"
ROOT, PLAYER = Path(__file__).parents[2], Path(__file__).with_name("ladder_player.py")
# Until each player has more matches than replays are kept of.
WARMING_DAYS, DAYS = 2, 5


@contextmanager
def player_in(checkout):
    with scratch_database() as database:
        environment = {**os.environ, **database, "PYTHONPATH": str(checkout)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, PLAYER], cwd=checkout, env=environment, **pipes) as process:

            def play_a_day():
                print(file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield play_a_day


def main():
    with ExitStack() as stack:
        old = stack.enter_context(tempfile.TemporaryDirectory())
        subprocess.run(["tar", "-xC", old], input=subprocess.check_output(["git", "archive", RELEASE]), check=True)
        players = [stack.enter_context(player_in(checkout)) for checkout in (old, ROOT)]
        days = [[play() for play in players] for _ in range(WARMING_DAYS + DAYS)][WARMING_DAYS:]
    for name, costs in zip(("0.1.0", "now"), zip(*days, strict=True), strict=True):
        report(f"a match, {name}: CPU", statistics.mean(cost["ms"] for cost in costs), "ms")
        report(f"a match, {name}: statements", statistics.mean(cost["statements"] for cost in costs))
    report("cheaper by", sum(then["ms"] for then, _ in days) / sum(now["ms"] for _, now in days), "x", at_least=2.5)


if __name__ == "__main__":
    main()
