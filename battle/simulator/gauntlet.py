"""One build against the waves."""

from collections.abc import Sequence

import numpy as np
from django.utils.translation import gettext as _

from battle.engine import constants as c
from battle.engine.setup import Arrival, Stats
from battle.simulator.batches import Results, run_batch
from battle.simulator.bodies import pack_enemy
from battle.simulator.duels import build_in
from battle.simulator.recordings import Recording, record
from battle.simulator.sources import B
from battle.simulator.stage import Stage, rows_of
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
        self.stage = stage = Stage(library, [build_in(library, build)], library.entry("map", map_id), full=True)
        stage.setup["contenders"][B]["stats"]["damage_out"] = 1
        places: dict[str, int] = {}
        ticks, enemies = [], []
        for wave in self.waves:
            arrivals = arrivals_of(wave)
            ticks += [round(arrival.seconds * c.TICKS_PER_SECOND) for arrival in arrivals] + [0]
            enemies += [places.setdefault(arrival.enemy, len(places)) for arrival in arrivals] + [-1]
        stage.arrivals, stage.enemies = rows_of(Arrival, len(ticks)), rows_of(Stats, len(places))
        stage.arrivals["tick"], stage.arrivals["enemy"] = ticks, enemies
        for key, place in places.items():
            pack_enemy(stage.enemies[place], library, library.entry("enemy", key), stage.sources)

    def run(
        self, runs: int, seed: int, *, first: int = 0, threads: int | None = None, seconds: float | None = None
    ) -> Results:
        """The arguments are those of Matchup.run."""
        return run_batch(self.stage, runs, seed, first, threads, seconds)

    def record(self, seed: int, index: int = 0) -> Recording:
        return record(self.stage, seed, index)

    def clear_rates(self, results: Results) -> list[float]:
        """For each of `self.waves`, the share of all runs that got through it."""
        return [float(np.mean(results.waves > place)) for place in range(len(self.waves))]
