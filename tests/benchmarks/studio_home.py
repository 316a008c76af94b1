"""A studio-sized home: published content, players and their matches. One run of the benchmarks seeds it once.

Set SPINFORGE_STUDIO to a folder to keep it between runs.
"""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import django

RECORDS, PLAYERS, MATCHES = 5000, 100_000, 200_000


def studio_folder():
    """The same for this process and those that it starts."""
    if "SPINFORGE_STUDIO" not in os.environ:
        os.environ["SPINFORGE_STUDIO"] = tempfile.mkdtemp(prefix="spinforge-studio-")
        atexit.register(shutil.rmtree, os.environ["SPINFORGE_STUDIO"])
    return Path(os.environ["SPINFORGE_STUDIO"])


def copy_studio_home(target):
    folder = studio_folder()
    if not (folder / "seeded").exists():
        print(f"Seeding {RECORDS} records a kind, {PLAYERS} players and {MATCHES} matches", flush=True)
        own = {"SPINFORGE_HOME": str(folder), "DJANGO_SETTINGS_MODULE": "tests.frozen_starter.settings"}
        subprocess.run([sys.executable, "-m", __name__], env=os.environ | own, check=True)
        (folder / "seeded").touch()
    shutil.copytree(folder, target, dirs_exist_ok=True)


def seed():
    from django.core.management import call_command
    from django.db import connection

    from tests.benchmarks.seed_matches import seed_matches
    from tests.benchmarks.seed_players import seed_players
    from tests.benchmarks.studio_content import fill
    from workshop.store.draft import Draft
    from workshop.store.releases.publishing import publish

    call_command("setup")
    seed_matches(seed_players(PLAYERS), MATCHES)
    fill(RECORDS)
    publish(Draft(), None, "Studio content")
    for chore in ("open_release", "count_usage"):
        call_command(chore)
    connection.close()


if __name__ == "__main__":
    django.setup()
    seed()
