"""The lab's jobs on real worker processes, against the bare engine. `--small` uses 12 builds in place of 30."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import combinations

from tests.benchmarks.harness import client_as, median_ms, new_home, report

new_home()

from battle.lab.jobs.chunks import end_job  # noqa: E402
from battle.lab.jobs.queue import start  # noqa: E402
from battle.lab.jobs.records import jobs  # noqa: E402
from battle.lab.studies import Best, Forecast, LongMatchup, Matrix, Solve, Sweep, Weights  # noqa: E402
from battle.simulator import Matchup, warm_up  # noqa: E402
from tests.helpers import create  # noqa: E402
from workshop.store.draft import Draft  # noqa: E402

BUILDS = 12 if "--small" in sys.argv else 30
DUELS = 1000
BLADE, BLASTER, DAMAGE = "default_blade", "default_blaster", "weapon.basic_blade.base_damage"
SPINFORGE = [sys.executable, "-m", "django"]
ENVIRONMENT = os.environ | {"DJANGO_SETTINGS_MODULE": "workshop.site.settings"}


def deckless_builds():
    for number in range(BUILDS):
        kind = {"kind": "Ranged", "spin_rate_multiplier": 0.2} if number % 2 else {}
        create("weapon", f"w{number}", base_damage=5 + number / 30, projectile_damage=6.5 + number / 30, **kind)
        create("build", f"b{number}", weapon_id=f"w{number}")
    return [f"b{number}" for number in range(BUILDS)]


def seconds(action):
    begun = time.perf_counter()
    action()
    return time.perf_counter() - begun


def finish(study):
    job = start(Draft(), study, None)
    while jobs().filter(pk=job.pk, finished_at=None).exists():
        time.sleep(0.05)
    assert jobs().get(pk=job.pk).status == "done"
    return job


@contextmanager
def workers(count, threads):
    command = [*SPINFORGE, "worker", "--threads", str(threads), "--until-stdin-closes"]
    processes = [subprocess.Popen(command, stdin=subprocess.PIPE, env=ENVIRONMENT) for _ in range(count)]
    try:
        finish(LongMatchup(build=BLADE, opponent="tempest_caller", duels=10_000))
        finish(LongMatchup(build=BLADE, opponent=BLASTER, duels=10_000))
        yield
    finally:
        for process in processes:
            process.communicate()


def command_seconds(*arguments):
    return seconds(lambda: subprocess.run([*SPINFORGE, *arguments], env=ENVIRONMENT, check=True, capture_output=True))


def starter_studies(client):
    with workers(1, os.cpu_count()):
        solve = Solve(build=BLADE, opponents=[BLASTER], vary=DAMAGE, low=3, high=9)
        report("Solve to ±1 point, as a job", seconds(lambda: finish(solve)), "s", at_most=3)
        report("Forecast of 90 days, as a job", seconds(lambda: finish(Forecast())), "s", at_most=10)
        others = (Matrix(), Weights(build="tempest_caller"), Sweep(build=BLADE, vary=DAMAGE), Best())
        for study in (Solve(build=BLADE, vary=DAMAGE), *others):
            report(f"{study.label} against all starter builds, as a job", seconds(lambda s=study: finish(s)), "s")
            page = f"/workshop/lab/reports/{jobs().first().pk}/"
            report("  its page", median_ms(lambda page=page: client.get(page)), "ms", at_most=100)
    solving = command_seconds("solve", BLADE, BLASTER, "--vary", DAMAGE, "--between", "3,9")
    report("Solve to ±1 point, as a command", solving, "s", at_most=3)
    report("balance on the starter content", command_seconds("balance"), "s")


def matrices(client):
    builds = deckless_builds()
    catalogue = Draft().catalogue()

    def matrix():
        return finish(Matrix(builds=builds, duels=DUELS, precision=0))

    def bare():
        for a, b in combinations(builds, 2):
            Matchup(catalogue, a, b).run(duels=DUELS, seed=1, threads=1)

    with workers(1, 2):
        report(f"{BUILDS}-build deckless matrix, {DUELS} duels a pair, two threads", seconds(matrix), "s", at_most=25)
    page = f"/workshop/lab/reports/{jobs().first().pk}/"
    report("  its page", median_ms(lambda: client.get(page)), "ms", at_most=100)
    with workers(1, 1):
        one = seconds(matrix)
    with workers(2, 1):
        two = seconds(matrix)
    report("Queue's overhead on bare engine time, one thread", (one / seconds(bare) - 1) * 100, "%", at_most=10)
    report("Two one-thread workers against one", one / two, "×", at_least=1.8)


def pages_beside_a_job(client):
    paths = ("/workshop/lab/", "/workshop/activity/", "/workshop/lab/new/solve/")

    def timed():
        return [median_ms(lambda path=path: client.get(path), 60) for path in paths]

    with workers(1, os.cpu_count()):
        idle = timed()
        job = start(Draft(), LongMatchup(build=BLADE, opponent=BLASTER, duels=10_000_000), None)
        time.sleep(1)
        busy = timed()
        end_job(job.pk, "cancelled")
    for path, before, during in zip(paths, idle, busy, strict=True):
        report(f"{path} beside a job, against {before:.0f} ms idle", during / before, "×", at_most=2)


if __name__ == "__main__":
    warm_up()
    designer = client_as("designer")
    starter_studies(designer)
    pages_beside_a_job(designer)
    matrices(designer)
