"""One build against the waves."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from django.utils.translation import gettext as _

from battle.engine import constants as c
from battle.engine.constants import Outcome
from battle.engine.layout import dtype_of
from battle.engine.setup import PackedArrival
from battle.simulator.duels import build_in
from battle.simulator.packed import PackedBattle, Rows
from battle.simulator.recordings import Recording, record
from battle.simulator.results import Results
from battle.simulator.sources import B
from battle.simulator.strengthening import strengthen
from battle.simulator.threads import run_battles
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import DEFAULT_MAP
from workshop.content.waves import arrivals_of, endless_run, in_order
from workshop.specs import Invalid


class Gauntlet:
    """A build and the waves, packed once.

    `wave_ids` chooses the waves and their order; by default they go by number. With `endless`, the tuning's endless run
    follows them. In the results, `waves` is how many each run cleared, endless ones included, and `ticks` how long
    it lasted.
    """

    def __init__(
        self,
        library: Library,
        build: str | Entry,
        *,
        wave_ids: Sequence[str] | None = None,
        map_id: str = DEFAULT_MAP,
        endless: bool = True,
    ) -> None:
        self.waves = in_order(library) if wave_ids is None else [library.entry("wave", key) for key in wave_ids]
        if not self.waves:
            raise Invalid(_("There are no waves to fight."))
        self.endless = endless_run(library.tuning, self.waves) if endless else []
        places: dict[str, int] = {}
        timetables = {wave["id"]: _timetable(wave, places) for wave in self.waves}
        builds, enemies = [build_in(library, build)], [library.entry("enemy", key) for key in places]
        self.packed = PackedBattle(library, builds, library.entry("map", map_id), enemies=enemies, full=True)
        self.packed.contenders[B].head["stats"]["damage_out"] = 1
        waves = [*self.waves, *(later.wave for later in self.endless)]
        self.packed.arrivals = np.concatenate([timetables[wave["id"]] for wave in waves])
        if self.endless:
            strengths = [1.0] * len(self.waves) + [later.strength for later in self.endless]
            strengthen(self.packed, np.repeat(strengths, [len(timetables[wave["id"]]) for wave in waves]))

    def run(
        self, runs: int, seed: int, *, first: int = 0, threads: int | None = None, seconds: float | None = None
    ) -> Results:
        """The arguments are those of Matchup.run. A run that reaches the endless waves is a win, however it ends."""
        results = run_battles(self.packed, runs, seed, first, threads, seconds)
        if not self.endless:
            return results
        through = results.waves >= len(self.waves)
        outcomes = np.where(through, Outcome.A_WINS, results.outcomes).astype(np.uint8)
        return replace(results, outcomes=outcomes, were_stopped=results.were_stopped & ~through)

    def record(self, seed: int, index: int = 0) -> Recording:
        return record(self.packed, seed, index)


def _timetable(wave: Entry, places: dict[str, int]) -> Rows:
    """Its PackedArrivals. Kinds of enemy that are new are numbered in `places`."""
    seats: dict[str, int] = {}
    rows = []
    for arrival in arrivals_of(wave):
        place, seat = places.setdefault(arrival.enemy, len(places)), seats.setdefault(arrival.enemy, len(seats))
        rows.append((round(arrival.seconds * c.TICKS_PER_SECOND), place, seat))
    return np.array([*rows, (0, -1, 0)], dtype_of(PackedArrival))
