"""Every command from start to exit, and a first start and a restart of the server, on a starter and a studio home.

python -m tests.benchmarks.bench_commands [starter|studio]...
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import requests

from tests.benchmarks.harness import report
from tests.benchmarks.studio_home import copy_studio_home
from tests.operations.homes import Api, Home

PAIR = ("default_blade", "default_blaster")
FIRST_PAGES = ("gallery/", "shop/", "previews/matchup/?duels=200", "patch-notes/", "api/v1/content/spell")


def timed(name, action, **target):
    start = time.perf_counter()
    result = action()
    report(name, time.perf_counter() - start, "s", **target)
    return result


def wait_for_simulator(server):
    while requests.get(f"{server.url}/previews/matchup/?duels=200", timeout=60).headers.get("X-Waiting-For"):
        time.sleep(0.5)


def first_start(scratch):
    """On a new home, and with nothing in the user's cache."""
    with closing(Home(scratch / "first", XDG_CACHE_HOME=str(scratch / "cache"))) as home:
        server = timed("a first serve, until ready", home.serve, at_most=3)
        timed("  then its first page", lambda: requests.get(f"{server.url}/gallery/", timeout=60).raise_for_status())
        timed("  then until previews stop waiting", lambda: wait_for_simulator(server), at_most=60)


def restart(size, home, token):
    wait_for_simulator(first := home.serve())
    first.terminate()
    first.wait()
    server = timed(f"{size}: serve, until ready", home.serve, at_most=3)
    api = Api(server.url, token)
    for path in FIRST_PAGES:
        timed(f"{size}: then the first /{path}", lambda path=path: api.get(f"{server.url}/{path}").raise_for_status())
    weapon = api.get("content/weapon/basic_blade").json()
    api.patch("content/weapon/basic_blade", json={"version": weapon["version"], "base_damage": 6}).raise_for_status()
    server.terminate()
    server.wait()


def commands(size, home, scratch):
    for arguments in (
        ("setup",),
        ("token", "operator"),
        ("simulate", *PAIR),
        ("balance", "--build", PAIR[0], "--build", PAIR[1]),
        ("solve", *PAIR, "--vary", "weapon.basic_blade.base_damage"),
        ("export_content", "--format", "csv", "--kind", "weapon", scratch / "weapon.csv"),
        ("import_content", scratch / "weapon.csv"),
        ("export_content", "--format", "pack", scratch / "pack.zip"),
        ("export_content", "--format", "pack", "--kind", "spell", scratch / "spells.zip"),
        ("import_content", scratch / "spells.zip"),
        ("publish", "--dry-run"),
        ("publish",),
        ("backup", scratch / "backup.zip"),
    ):
        words = " ".join(word.name if isinstance(word, Path) else word for word in arguments)
        timed(f"{size}: {words}"[:68], lambda arguments=arguments: home.run(*arguments))
    timed(f"{size}: restore into a new home", lambda: Home(scratch / "new").run("restore", scratch / "backup.zip"))


def main(*sizes):
    for size in sizes or ("starter", "studio"):
        with tempfile.TemporaryDirectory() as scratch, closing(Home(Path(scratch, "home"))) as home:
            if size == "studio":
                copy_studio_home(home.folder)
            else:
                first_start(Path(scratch))
                timed(f"{size}: setup of a new home", lambda: home.run("setup"))
            restart(size, home, home.admin_token())
            commands(size, home, Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
