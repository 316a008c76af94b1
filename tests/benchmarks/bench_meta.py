"""The searches, on the starter content. `--open` adds `tune --meta` and its judge, which take a quarter of an hour."""

import json
import os
import subprocess
import sys
import time
from io import StringIO
from random import Random
from unittest.mock import patch

from tests.benchmarks.harness import new_home, report

new_home()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402

from battle.lab.jobs.tasks import Meter  # noqa: E402
from battle.lab.studies.searching.breeding import Breeder  # noqa: E402
from battle.lab.studies.searching.proving import ProvingGround  # noqa: E402
from battle.lab.studies.searching.stock import Conditions, Stock  # noqa: E402
from battle.simulator import warm_up  # noqa: E402
from battle.simulator.packed import PackedBattle  # noqa: E402
from tests.helpers import update  # noqa: E402
from workshop.content.loadouts import Loadout  # noqa: E402
from workshop.store.draft import Draft  # noqa: E402

ENVIRONMENT = os.environ | {"DJANGO_SETTINGS_MODULE": "workshop.site.settings"}
SEEDS = range(1011, 1016)


def timed_command(*arguments):
    """Its JSON, and the seconds that the whole process took."""
    begun = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "django", *arguments, "--json"], env=ENVIRONMENT, capture_output=True)
    return json.loads(done.stdout), time.perf_counter() - begun


def many_matchups(content):
    breeder, chance = Breeder(Stock(content, Conditions([], 999)), 1), Random(1)
    house = [Loadout.of(build) for build in content.every("build")]
    builds = {f"b{number}": breeder.child(*chance.sample(house, 2)).values for number in range(500)}
    file = settings.HOME / "pairs.json"
    file.write_text(json.dumps({"builds": builds, "pairs": [chance.sample(list(builds), 2) for _ in range(20_000)]}))
    play, in_kernel = PackedBattle.play_fixtures, []

    def timed_play(*arguments, **options):
        begun = time.process_time()
        played = play(*arguments, **options)
        in_kernel.append(time.process_time() - begun)
        return played

    with patch.object(PackedBattle, "play_fixtures", timed_play):
        begun = time.process_time()
        call_command("matchups", file, "--duels=4", "--threads=1", "--json", stdout=StringIO())
        ratio = (time.process_time() - begun) / sum(in_kernel)
    report("20,000 matchups among 500 builds, against their time in the kernel", ratio, "×", at_most=1.3)


def finds_in(meta):
    rows = [*meta["mix"], *meta["searches"], *meta["archetypes"], meta["best_counter"], meta["house"]["counter"]]
    found = [*(row["loadout"] for row in rows), *(row["best_loadout"] for row in meta["items"].values())]
    return map(Loadout.of, filter(None, found))


def five_metas(content, maps):
    runs = [timed_command("meta", f"--seed={seed}", *(f"--map={key}" for key in maps)) for seed in SEEDS]
    finds = list(dict.fromkeys(one for meta, _seconds in runs for one in finds_in(meta)))
    for seed, (meta, seconds) in zip(SEEDS, runs, strict=True):
        mix = [(Loadout.of(row["loadout"]), row["share"]) for row in meta["mix"]]
        ground = ProvingGround(content, mix, maps, 987_654, Meter())
        ground.worth_of_lead = 0
        best = ground.fight(ground.race(finds, 48, 800, 4), 4800)["points"].mean(axis=1).max() / 2
        report(f"The meta on {len(maps)} maps, seed {seed}", seconds, "s", at_most=120)
        report(f"  its mix against the best of all {len(finds)} finds", (1 - best) * 100, "%", at_least=45)


def opening_up():
    tuned, seconds = timed_command("tune", "--meta", "--into=open", "--seed=1001")
    report(f"tune --meta, which says reached: {tuned['reached']}", seconds / 60, "min", at_most=15)
    judged, _seconds = timed_command("meta", "--branch=open", "--seed=1002")
    report("  effective builds, by another search", judged["effective_builds"], at_least=5)
    report("  its most used item", max(row["share"] for row in judged["items"].values()) * 100, "%", at_most=60)


def evening_out():
    update("weapon", "quake_maul", base_damage=12)
    update("wheel", "storm_eye", spin_hp_max=160)
    update("spell", "glacial_lance", damage=8)
    tuned, seconds = timed_command("tune", "--into=even")
    report(f"Evening out three builds, with {len(tuned['changes'])} changes", seconds, "s", at_most=60)
    scores = timed_command("balance", "--branch=even", "--seed=202", "--duels=2000")[0]["scores"].values()
    report("  the furthest score from a half, on other seeds", max(abs(one - 0.5) for one in scores) * 100, at_most=5)


if __name__ == "__main__":
    warm_up()
    starter = Draft().catalogue()
    many_matchups(starter)
    five_metas(starter, ["default_arena"])
    five_metas(starter, [arena["id"] for arena in starter.every("map")])
    if "--open" in sys.argv:
        opening_up()
    evening_out()
