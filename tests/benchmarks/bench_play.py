"""The gallery, a profile and the ladder with 10,000 players and 100,000 matches, then with ten times as many."""

import statistics
import time

from tests.benchmarks.harness import client_as, new_home, report, timings
from tests.benchmarks.seed_matches import seed_matches
from tests.benchmarks.seed_players import seed_players

FEW, MANY = 10_000, 100_000
MATCHES_EACH = 10
LADDER = "ladder match, settled"
TARGETED = ("gallery", "profile", "usage")


def pages(author, build, match):
    for sort in ("rating", "use", "date"):
        yield f"gallery by {sort}", f"/gallery/?sort={sort}"
    yield "gallery, page 200", "/gallery/?page=200"
    yield "gallery, one part", "/gallery/?part=weapon.quake_maul"
    yield "gallery, one element", "/gallery/?element=tag:fire&sort=use"
    yield "gallery, common part and rare element", "/gallery/?part=weapon.basic_blade&element=tag:poison"
    yield "gallery, one author", f"/gallery/?author={author}"
    for case, name in (("common", "top"), ("rare", "top+777"), ("absent", "zzz"), ("player's", "旋风小子12")):
        yield f"search, {case} name", f"/gallery/?q={name}"
    yield "a build against the field, kept", f"/build/{build}/field/"
    yield "gallery, a build's page", f"/build/{build}/"
    yield "gallery, a part's page", "/shop/weapon/basic_blade/"
    yield "gallery, two compared", f"/gallery/compare/?build={build}&build=1"
    yield "profile: achievements, builds, matches", f"/players/{author}/play/"
    yield "play home", "/play/"
    yield "shop", "/shop/?shelf=spell"
    yield "usage, archetypes", "/usage/"
    yield "usage, spells by wins", "/usage/?kind=spell&sort=wins&release=latest"
    yield "my builds", "/builds/"
    yield "build editor", "/builds/new/"
    yield "match history", "/play/matches/"
    yield "a match's page", match
    for path in ("builds", "me/builds", "me/matches", "usage"):
        yield f"API {path}", f"/api/v1/{path}"


def measure(client):
    """Each case's median and 95th percentile, in milliseconds."""
    from accounts.access.rate_limits import local_counts
    from battle.models import PlayerBuild

    def fight(mode):
        local_counts.reset()
        page = client.post(f"/play/{mode}/")["Location"]
        assert "/matches/" in page
        return page

    build = PlayerBuild.objects.exclude(defends_at=None).earliest("pk")
    actions = {LADDER: lambda: fight("ladder"), "gauntlet run, settled": lambda: fight("gauntlet")}
    for name, path in pages(build.owner.username, build.pk, fight("ladder")):
        while (status := client.get(path).status_code) == 202:
            local_counts.reset()
        assert status == 200, path
        actions[name] = lambda path=path: client.get(path)
    seconds = {name: timings(action, 40) for name, action in actions.items()}
    return {
        name: (statistics.median(each) * 1000, statistics.quantiles(each, n=20)[-1] * 1000)
        for name, each in seconds.items()
    }


def main():
    new_home()
    from battle.game.ladder.usage.census import take_census
    from battle.simulator import warm_up

    warm_up()
    client = client_as("player")
    loadout = {"core_id": "apprentice_core", "deck": ["tide_orb", "static_spark", "keen_edge", "cinder_dart"]}
    client.post("/api/v1/me/builds", {"name": "Bench", "loadout": loadout, "shared": True}, "application/json")

    seed_matches(seed_players(FEW), FEW * MATCHES_EACH)
    few = measure(client)
    start = time.perf_counter()
    seed_matches(seed_players(MANY - FEW), (MANY - FEW) * MATCHES_EACH)
    report(f"seeding {MANY - FEW:,} players with their builds and matches", time.perf_counter() - start, "s")
    for name, (median, p95) in measure(client).items():
        limits = (150, 150) if name == LADDER else (30, 100) if name.startswith(TARGETED) else (None, None)
        limits = (100, 100) if name.startswith("search") else limits
        report(f"{name}: median", median, "ms", at_most=limits[0])
        report(f"{name}: p95", p95, "ms", at_most=limits[1])
        growth = None if name.startswith("search") else 2  # Any part of a name can match, so it reads every name.
        report(f"{name}: against a tenth of the data", median / few[name][0], "x", at_most=growth)
    report("counting what people play", take_census().seconds, "s")


if __name__ == "__main__":
    main()
