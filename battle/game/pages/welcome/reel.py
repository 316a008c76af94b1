"""The fights on the start page. The release alone decides them, so each is simulated once however many ask."""

import threading
from functools import lru_cache
from itertools import islice

import numpy as np

from battle.replays import Document, duel_replay
from battle.simulator import TICKS_PER_SECOND, Matchup
from workshop.content.catalogue import Entry
from workshop.content.loadouts import Loadout, is_legal
from workshop.store.releases.current import catalogue_with

MOST_FIGHTS = 3
DUELS_TRIED = 6
BEST_SECONDS = 20
SEED = 0
_recording = threading.Lock()


@lru_cache(maxsize=1)
def pairs_of(digest: str) -> list[tuple[Entry, Entry]]:
    """The legal house builds with the most cards, which make the best show. One left over fights the first."""
    catalogue = catalogue_with(digest)
    if not catalogue.every("map"):
        return []
    showiest = sorted(catalogue.every("build"), key=lambda build: -len(set(build["deck"])))
    builds = list(islice((build for build in showiest if is_legal(catalogue, Loadout.of(build))), 2 * MOST_FIGHTS))
    return [(builds[place], builds[(place + 1) % len(builds)]) for place in range(0, len(builds), 2)]


def fight_of(digest: str, number: int) -> Document:
    with _recording:  # A crowd that arrives together waits for the first of them.
        return _recorded(digest, number)


@lru_cache(maxsize=MOST_FIGHTS)
def _recorded(digest: str, number: int) -> Document:
    catalogue, (a, b) = catalogue_with(digest), pairs_of(digest)[number]
    maps = catalogue.every("map")
    map_id = maps[number % len(maps)]["id"]
    tried = Matchup(catalogue, a, b, map_id).run(DUELS_TRIED, SEED, threads=1)
    best = np.lexsort((abs(tried.ticks - BEST_SECONDS * TICKS_PER_SECOND), tried.were_stopped))[0]
    return duel_replay(catalogue, a, b, map_id=map_id, seed=SEED, index=int(best))
