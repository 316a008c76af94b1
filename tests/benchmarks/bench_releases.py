"""How long writes wait for a release, with 100,000 players. Given a number, it first adds that many of each kind."""

import multiprocessing
import os
import random
import statistics
import sys
import time
from contextlib import contextmanager
from unittest.mock import patch

from tests.benchmarks.harness import new_home, report, scratch_database
from tests.benchmarks.seed_matches import seed_matches
from tests.benchmarks.seed_players import seed_players

PLAYERS = 100_000


def keep_writing(players, done, answers):
    from accounts.players.locking import players_locked

    waits = []
    while not done.wait(random.uniform(0, 0.05)):
        start = time.perf_counter()
        with players_locked(random.choice(players)):
            waits.append(time.perf_counter() - start)
    answers.put(waits)


@contextmanager
def transactions_timed():
    """Gives the CPU seconds of each, which a busy machine does not stretch."""
    from django.db import connection
    from django.db.transaction import Atomic

    seconds, enter, leave = [], Atomic.__enter__, Atomic.__exit__

    def entering(atomic):
        if not connection.in_atomic_block:
            seconds.append(-time.process_time())
        enter(atomic)

    def leaving(atomic, *error):
        leave(atomic, *error)
        if not connection.in_atomic_block:
            seconds[-1] += time.process_time()

    with patch.object(Atomic, "__enter__", entering), patch.object(Atomic, "__exit__", leaving):
        yield seconds


def measure(name, release, players):
    from django.db import connection

    from battle.game.builds.opening import open_release

    connection.close()
    processes = multiprocessing.get_context("fork")
    done, answers = processes.Event(), processes.Queue()
    processes.Process(target=keep_writing, args=(players, done, answers), daemon=True).start()
    with transactions_timed() as held:
        start = time.perf_counter()
        release()
        report(f"{name}: the publisher waits", time.perf_counter() - start, "s")
        open_release()
        report(f"{name}: the gallery has caught up after", time.perf_counter() - start, "s")
    done.set()
    waits = answers.get() or [0]
    report(f"{name}: CPU of the longest of {len(held)} transactions", 1000 * max(held), "ms")
    report(f"{name}: median wait of {len(waits)} writes", 1000 * statistics.median(waits), "ms")
    report(f"{name}: longest wait", 1000 * max(waits), "ms", at_most=200)


def main(records=0):
    new_home()
    from django.db import connection

    from battle.game.builds.listings import INCOMPLETE
    from battle.models import Listing, PlayerBuild
    from tests.benchmarks.studio_content import studio_changes
    from workshop.models import Origin
    from workshop.specs.enums import Element
    from workshop.store.draft import Draft
    from workshop.store.releases.publishing import publish, roll_back
    from workshop.store.writing import Change, write

    seed_matches(players := seed_players(PLAYERS), 0)
    connection.cursor().execute("ANALYZE" if connection.vendor == "postgresql" else "SELECT 1")
    if records:
        write(Draft(), None, list(studio_changes(records)), Origin.API)
        measure(f"{records} more of each kind", lambda: publish(Draft(), None, ""), players)
    before, spells = publish(Draft(), None, ""), Draft().catalogue().every("spell")
    tag = min(Element.values, key=lambda tag: sum(tag in spell["element_tags"] for spell in spells))
    tagged = [Change("spell", {"element_tags": [*{*s["element_tags"], tag}]}, uid=s["uid"]) for s in spells]
    write(Draft(), None, tagged, Origin.API)
    measure("a tag on every spell", lambda: publish(Draft(), None, ""), players)
    assert Listing.objects.filter(key=tag).count() >= PlayerBuild.objects.exclude(defends_at=None).count()
    measure("rolled back, draft too", lambda: roll_back(Draft(), None, before, draft_too=True), players)
    assert not Listing.objects.filter(key=INCOMPLETE).exists()


if __name__ == "__main__":
    with scratch_database() as database:
        os.environ.update(database)
        main(*map(int, sys.argv[1:]))
