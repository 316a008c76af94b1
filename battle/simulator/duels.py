"""Two builds against each other."""

from collections.abc import Sequence

from battle.simulator.batches import Results, run_batch
from battle.simulator.recordings import Recording, record
from battle.simulator.stage import Stage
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
        self.stage = Stage(library, self.builds, self.arena)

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
        return run_batch(self.stage, duels, seed, first, threads, seconds, curves=curves)

    def record(self, seed: int, index: int = 0, angles: Sequence[float] | None = None) -> Recording:
        """The duel that `run` fought at that index; or, given A's and B's launch angles, one with A on the left."""
        stage = Stage(self.library, self.builds, self.arena, full=True)
        if angles is not None:
            stage.aim(angles)
        return record(stage, seed, index if angles is None else index & ~1)


def run_duels(
    library: Library,
    a: str | Entry,
    b: str | Entry,
    *,
    map_id: str = DEFAULT_MAP,
    duels: int,
    seed: int,
    first: int = 0,
    threads: int | None = None,
    curves: bool = False,
    seconds: float | None = None,
) -> Results:
    """See Matchup.run."""
    return Matchup(library, a, b, map_id).run(duels, seed, first=first, threads=threads, curves=curves, seconds=seconds)


def record_duel(
    library: Library,
    a: str | Entry,
    b: str | Entry,
    *,
    map_id: str = DEFAULT_MAP,
    seed: int,
    index: int = 0,
    angles: Sequence[float] | None = None,
) -> Recording:
    """See Matchup.record."""
    return Matchup(library, a, b, map_id).record(seed, index, angles)
