"""One build against the waves."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from battle.engine import constants as c
from battle.engine.setup import PackedArrival
from battle.simulator.duels import build_in
from battle.simulator.packed import PackedBattle, rows_of
from battle.simulator.recordings import Recording, record
from battle.simulator.results import Results
from battle.simulator.sources import B
from battle.simulator.threads import run_battles
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import DEFAULT_MAP
from workshop.content.waves import arrivals_of, in_order
from workshop.specs import Invalid

MOST_WAVES = 200


class Gauntlet:
    """A build and the waves, packed once.

    `wave_ids` chooses the waves and their order; by default it is the first MOST_WAVES by number. In the results,
    `waves` is how many each run cleared and `ticks` how long it lasted.
    """

    def __init__(
        self, library: Library, build: str | Entry, *, wave_ids: Sequence[str] | None = None, map_id: str = DEFAULT_MAP
    ) -> None:
        chosen = in_order(library) if wave_ids is None else [library.entry("wave", key) for key in wave_ids]
        self.waves = chosen[:MOST_WAVES]
        if not self.waves:
            raise Invalid(_("There are no waves to fight."))
        places: dict[str, int] = {}
        rows = []
        for wave in self.waves:
            seats: dict[str, int] = {}
            for arrival in arrivals_of(wave):
                place, seat = places.setdefault(arrival.enemy, len(places)), seats.setdefault(arrival.enemy, len(seats))
                rows.append((round(arrival.seconds * c.TICKS_PER_SECOND), place, seat))
            rows.append((0, -1, 0))
        builds, enemies = [build_in(library, build)], [library.entry("enemy", key) for key in places]
        self.packed = PackedBattle(library, builds, library.entry("map", map_id), enemies=enemies, full=True)
        self.packed.contenders[B].head["stats"]["damage_out"] = 1
        self.packed.arrivals = rows_of(PackedArrival, len(rows))
        self.packed.arrivals[:] = rows

    def run(
        self, runs: int, seed: int, *, first: int = 0, threads: int | None = None, seconds: float | None = None
    ) -> Results:
        """The arguments are those of Matchup.run."""
        return run_battles(self.packed, runs, seed, first, threads, seconds)

    def record(self, seed: int, index: int = 0) -> Recording:
        return record(self.packed, seed, index)
