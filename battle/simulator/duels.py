"""Two builds against each other."""

from collections.abc import Sequence

from battle.simulator.packed import PackedBattle
from battle.simulator.recordings import Recording, record
from battle.simulator.results import Results
from battle.simulator.threads import run_battles
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import DEFAULT_MAP


def build_in(library: Library, build: str | Entry) -> Entry:
    return library.entry("build", build) if isinstance(build, str) else build


class Matchup:
    """Two builds and a map, packed once to be run any number of times. Raises Missing.

    A build is an id in the library, or an entry with `id`, the five parts, `core_id` and `deck`.
    """

    def __init__(self, library: Library, a: str | Entry, b: str | Entry, map_id: str = DEFAULT_MAP) -> None:
        self.library = library
        self.builds = build_in(library, a), build_in(library, b)
        self.arena = library.entry("map", map_id)
        self.packed = PackedBattle(library, self.builds, self.arena)

    def run(
        self,
        duels: int,
        seed: int,
        *,
        first: int = 0,
        threads: int | None = None,
        curves: bool = False,
        seconds: float | None = None,
    ) -> Results:
        """Fights `duels` duels from index `first`. Each depends only on the seed and its index; odd ones swap sides.

        `threads` defaults to every core, and 1 stays on the calling thread. After `seconds` no more duels start, and
        the results hold those finished, always at least one. A single duel takes about a second at the very worst.
        """
        return run_battles(self.packed, duels, seed, first, threads, seconds, curves=curves)

    def record(self, seed: int, index: int = 0, angles: Sequence[float] | None = None) -> Recording:
        """The duel that `run` fought at that index; or, given A's and B's launch angles, one with A on the left."""
        packed = self.packed
        if angles is not None or not packed.full:
            packed = PackedBattle(self.library, self.builds, self.arena, full=True)
        if angles is not None:
            packed.aim(angles)
        return record(packed, seed, index if angles is None else index & ~1)
