"""The simulator's speed, as ratios within one run."""

import itertools
import math
import statistics
import subprocess
import sys
import time

import pymunk

from tests.benchmarks.harness import median_ms, new_home, report, timings


def cpu_seconds(action, repeats=3):
    """The least CPU time of this thread, which other programs disturb less than the clock."""
    seconds = []
    for _ in range(repeats):
        start = time.thread_time()
        action()
        seconds.append(time.thread_time() - start)
    return min(seconds)


def tick_ns(fight, count):
    ticks = fight.run(count, seed=1, threads=1).total_ticks
    return cpu_seconds(lambda: fight.run(count, seed=1, threads=1)) / ticks * 1e9


def pymunk_step_ns():
    """The yardstick that Cyber Top's tick was measured against: two elastic discs in a ring of 64 segments."""
    space = pymunk.Space()
    corners = [pymunk.Vec2d(12.5, 0).rotated(math.tau * place / 64) for place in range(65)]
    shapes = [pymunk.Segment(space.static_body, start, end, 0.5) for start, end in itertools.pairwise(corners)]
    for x, angle in ((-3, 0.59), (3, 2.82)):
        body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, 1.3))
        body.position, body.velocity = (x, 0), pymunk.Vec2d(10, 0).rotated(angle)
        space.add(body)
        shapes.append(pymunk.Circle(body, 1.3))
    for shape in shapes:
        shape.elasticity = 1
    space.add(*shapes)

    def steps():
        for _ in range(100_000):
            space.step(1 / 60)

    return cpu_seconds(steps) / 100_000 * 1e9


def against_the_game():
    from tests.battle.engine.reference import CASES, matchup_of, name_of

    step = pymunk_step_ns()
    report("One pymunk step", step, "ns")
    ratios = []
    for case in CASES:
        tick = tick_ns(matchup_of(case), 1500)
        ratios.append(case["game_tick_in_pymunk_steps"] * step / tick)
        report(f"{name_of(case)}, {tick:.1f} ns", ratios[-1], "×", at_least=4)
    report("Speed against Cyber Top, geometric mean", statistics.geometric_mean(ratios), "×", at_least=15)


def threads(content):
    from battle.simulator import Matchup

    matchup = Matchup(content, "default_blade", "default_blaster")
    one, two = (min(timings(lambda n=n: matchup.run(10_000, seed=1, threads=n), 3)) for n in (1, 2))
    report("Two threads against one", one / two, "×", at_least=1.8)
    report("2,000 default duels with curves", median_ms(lambda: matchup.run(2000, seed=1, curves=True)), "ms")
    report("Packing a matchup", median_ms(lambda: Matchup(content, "default_blade", "default_blaster")), "ms")
    report("Recording a duel", median_ms(lambda: matchup.record(seed=1)), "ms")


def decks(content):
    """Every pair of starter builds with (nearly) full decks, against the same pair without cores or hooks."""
    from battle.simulator import Matchup

    full = [
        build
        for build in content.every("build")
        if build["core_id"] and sum(map(bool, build["deck"])) >= 0.75 * content.entry("core", build["core_id"])["slots"]
    ]
    bare = content
    for screw in content.every("screw"):
        bare = bare.with_entry("screw", {**screw, "hooks": []})
    ratios, ticks = [], []
    for pair in itertools.combinations(full, 2):
        ticks.append(tick_ns(Matchup(content, *pair), 100))
        ratios.append(ticks[-1] / tick_ns(Matchup(bare, *({**build, "core_id": None} for build in pair)), 100))
    report(f"A tick with two full decks, mean of {len(ticks)} pairs", statistics.mean(ticks), "ns")
    report("  against the same tops deckless, geometric mean", statistics.geometric_mean(ratios), "×", at_most=3)
    report("  the worst pair", max(ratios), "×", at_most=3)
    report("Packing a matchup with two decks", median_ms(lambda: Matchup(content, *full[:2])), "ms")


TRAIT_SETS = (
    ("life_steal", "thorns", "rage"),
    ("critical_hits", "dodge", "regeneration"),
    ("execute", "wall_haste", "barrier"),
    ("enrage", "sniper", "second_life"),
)


def traits(content):
    """Three of the editor's examples on each top, against the same pair without."""
    from battle.simulator import Matchup, Roster
    from workshop.content.catalogue import Catalogue
    from workshop.content.kinds import KINDS
    from workshop.content.loadouts import Loadout
    from workshop.content.trait_examples import EXAMPLES

    def on_every_wheel(keys):
        entries = [entry for key in keys for entry in EXAMPLES[key].entries(content)]
        wheels = [{**wheel, "traits": [entry["id"] for entry in entries]} for wheel in content.every("wheel")]
        return Catalogue({**{kind: content.every(kind) for kind in KINDS}, "wheel": wheels, "trait": entries})

    def enter_all(library):
        roster = Roster(library)
        for build in library.every("build"):
            roster.enter(Loadout.of(build))

    with_decks = [build["id"] for build in content.every("build") if build["core_id"]]
    pairs = {
        "blade and gun": ("default_blade", "default_blaster"),
        "two blades": ("default_blade", "default_blade"),
        "two decks": with_decks[:2],
    }
    for name, pair in pairs.items():
        plain = tick_ns(Matchup(content, *pair), 500)
        for keys in TRAIT_SETS:
            ratio = tick_ns(Matchup(on_every_wheel(keys), *pair), 500) / plain
            report(f"A tick of {name} with {', '.join(keys)}", ratio, "×", at_most=1.5)
    for name, library in (("no", content), ("three", on_every_wheel(TRAIT_SETS[0]))):
        each = cpu_seconds(lambda library=library: enter_all(library)) / len(content.every("build"))
        report(f"Entering a build with {name} traits in a new roster", each * 1000, "ms")


def crowds(content):
    """Harmless enemies that outlast the time limit, so that their number holds."""
    from battle.simulator import Gauntlet

    content = content.with_entry("enemy", {"id": "crowd", "hp": 100_000, "contact_damage": 0, "radius": 0.3})
    build = next(build for build in content.every("build") if build["core_id"])
    ticks = {}
    for count in (20, 200):
        wave = {"id": "crowd", "groups": [{"enemy": "crowd", "count": count, "interval": 0}]}
        ticks[count] = tick_ns(Gauntlet(content.with_entry("wave", wave), build, wave_ids=["crowd"]), 2)
        report(f"A tick with {count} enemies", ticks[count] / 1000, "µs")
    report("200 enemies against 20 (linear is 10)", ticks[200] / ticks[20], "×", at_most=12)


def restart():
    script = "import django; django.setup(); from battle.simulator import warm_up; warm_up()"
    seconds = min(timings(lambda: subprocess.run([sys.executable, "-c", script], check=True), 2))
    report("A new process with both variants loaded", seconds, "s", at_most=3)


if __name__ == "__main__":
    new_home()
    from battle.simulator import warm_up
    from workshop.store.draft import Draft

    warm_up()
    against_the_game()
    for benchmark in (threads, decks, traits, crowds):
        benchmark(Draft().catalogue())
    restart()
