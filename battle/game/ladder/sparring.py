"""Unrated duels between loadouts on the ladder's maps. A pair always gets the same seeds, so its results are kept.

A request fights only for a moment. If that is not enough, it keeps what it has and the caller asks again.
"""

import hashlib
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property, lru_cache, wraps
from typing import ParamSpec, TypeVar

import numpy as np
import orjson
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from accounts.access.rate_limits import Busy
from battle.replays.limits import simulating
from battle.simulator import Roster
from battle.simulator.roster import scores_of
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import Loadout

DUELS_A_PAIR = 36
MOST_MAPS = 6
SCREENING_DUELS = 1200
DUELS_A_STEP = 48
SLICE_SECONDS = 0.035
"""Of CPU, after which a request takes no further step."""
SLICE_COST = 3
"""In the caller's rate limit."""
MOST_CPU_SECONDS = 4.0
KEPT = LocMemCache("sparring", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 20_000}})

Scores = NDArray[np.float64]
"""Of single duels: 1 for a win, a half for a draw and 0 for a loss."""
DUEL = np.dtype([("score", "f2"), ("lead", "f2")])
"""NaN until it is fought."""
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Unfinished(Exception):
    """The request has had its slice of time. The same request goes on from there."""


def in_slices(view: Callable[Arguments, Answer]) -> Callable[Arguments, Answer | JsonResponse]:
    """Has a view or an operation answer 202 while its duels are unfinished."""

    @wraps(view)
    def sliced(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer | JsonResponse:
        try:
            return view(*args, **kwargs)
        except Unfinished:
            return JsonResponse({"detail": _("The duels are not finished. Ask again.")}, status=202)

    return sliced


@lru_cache(maxsize=256)
def seed_against(rival: Loadout) -> int:
    """By the rival alone, so that two loadouts meet it with the same luck."""
    return zlib.crc32(orjson.dumps(rival.values))


class Sparring:
    """One request's duels. It counts against the limits on simulation only once it meets results that are not kept."""

    def __init__(self, request: HttpRequest, catalogue: Catalogue, held: ExitStack, sliced: bool) -> None:
        self.request, self.catalogue, self._held = request, catalogue, held
        self._maps = np.array([arena["id"] for arena in catalogue.every("map")[:MOST_MAPS]], np.str_)
        self._slice_ends = time.thread_time() + SLICE_SECONDS if sliced else np.inf
        self._deadline: float | None = None

    def map_of(self, index: int) -> str:
        return str(self._arenas(np.array(index)))

    def _arenas(self, indexes: NDArray[np.int_]) -> NDArray[np.str_]:
        """Two duels in a row share a map, since the second swaps sides."""
        return np.take(self._maps, indexes // 2, mode="wrap")

    def scores(self, loadout: Loadout, rivals: Sequence[Loadout]) -> Scores:
        """A row for each rival, of the duels from index 0."""
        keys = [self._key("scores", loadout, rival) for rival in rivals]
        return self._duels(keys, [loadout], rivals, np.arange(DUELS_A_PAIR))["score"].astype(np.float64)

    def strongest(self, loadouts: Sequence[Loadout], rivals: Sequence[Loadout]) -> int:
        """Its place in the list. It is chosen on other duels than `scores` gives, so its luck does not flatter it."""
        if len(loadouts) == 1:
            return 0
        rivals = sorted(rivals, key=str)  # Their order follows ratings, which keep moving.
        if (place := KEPT.get(key := self._key("strongest", *loadouts, *rivals))) is None:
            each = 2 * max(1, SCREENING_DUELS // (2 * len(loadouts) * len(rivals)))
            indexes = DUELS_A_PAIR + np.arange(len(rivals) * each).reshape(-1, each)
            duels = self._duels([key + "-so-far"], loadouts, rivals, indexes).reshape(len(loadouts), -1)
            # The HP left tells apart loadouts that win or lose the same duels.
            place = int((duels["score"] + duels["lead"] / 2).sum(axis=1, dtype=np.float64).argmax())
            KEPT.set(key, place)
            KEPT.delete(key + "-so-far")
        return int(place)

    def _key(self, question: str, *loadouts: Loadout) -> str:
        return hashlib.sha1(repr((question, self.catalogue.digest, loadouts)).encode()).hexdigest()

    @cached_property
    def _roster(self) -> Roster:
        self._held.enter_context(simulating(self.request, SLICE_COST))
        return Roster(self.catalogue)

    def _duels(
        self, keys: list[str], loadouts: Sequence[Loadout], rivals: Sequence[Loadout], indexes: NDArray[np.int_]
    ) -> NDArray[np.void]:
        """By loadout, rival and index, cut into a row for each key. `indexes` has one row, or one a rival."""
        grid = np.broadcast_arrays(np.arange(len(loadouts))[:, None, None], np.arange(len(rivals))[:, None], indexes)
        own, other, indexes = (axis.ravel() for axis in grid)
        blank, kept = np.full(len(indexes) // len(keys), np.nan, DUEL).tobytes(), KEPT.get_many(keys)
        duels = np.frombuffer(bytearray().join(kept.get(key, blank) for key in keys), DUEL)
        rows, arenas, unfought = duels.reshape(len(keys), -1), self._arenas(indexes), np.isnan(duels["score"])
        if not unfought.any():
            return rows
        try:
            for map_id in np.unique(arenas[unfought]).tolist():
                here = np.flatnonzero(unfought & (arenas == map_id))
                for step in np.array_split(here, -(-len(here) // DUELS_A_STEP)):
                    a = [self._roster.enter(loadouts[number]) for number in own[step]]
                    b = [self._roster.enter(rivals[number]) for number in other[step]]
                    seeds = [seed_against(rivals[number]) for number in other[step]]
                    fought = self._roster.fight(a, b, seeds, indexes[step], map_id, progress=self._keep_time)
                    duels["score"][step], duels["lead"][step] = scores_of(fought), fought["lead"]
                    if time.thread_time() > self._slice_ends:
                        raise Unfinished
        finally:
            KEPT.set_many({key: row.tobytes() for key, row in zip(keys, rows, strict=True)})
        return rows

    def _keep_time(self, _duels: int) -> None:
        """The clock starts after the first duels, which may have had to load the kernel."""
        self._deadline = self._deadline or time.thread_time() + MOST_CPU_SECONDS
        if time.thread_time() > self._deadline:
            raise Busy(_("These duels take too long to simulate."), 60)


@contextmanager
def sparring(request: HttpRequest, catalogue: Catalogue, *, sliced: bool = True) -> Iterator[Sparring]:
    """Its methods raise Busy, and Unfinished if `sliced`."""
    with ExitStack() as held:
        yield Sparring(request, catalogue, held, sliced)
