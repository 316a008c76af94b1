"""One build against the waves."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from battle.engine import constants as c
from battle.engine.setup import BodyStats, PackedArrival
from battle.simulator.bodies import pack_enemy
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
        builds = [build_in(library, build)]
        self.packed = packed = PackedBattle(library, builds, library.entry("map", map_id), full=True)
        packed.setup["contenders"][B]["stats"]["damage_out"] = 1
        places: dict[str, int] = {}
        ticks, enemies = [], []
        for wave in self.waves:
            arrivals = arrivals_of(wave)
            ticks += [round(arrival.seconds * c.TICKS_PER_SECOND) for arrival in arrivals] + [0]
            enemies += [places.setdefault(arrival.enemy, len(places)) for arrival in arrivals] + [-1]
        packed.arrivals, packed.enemies = rows_of(PackedArrival, len(ticks)), rows_of(BodyStats, len(places))
        packed.arrivals["tick"], packed.arrivals["enemy"] = ticks, enemies
        for key, place in places.items():
            pack_enemy(packed.enemies[place], library, library.entry("enemy", key), packed.sources)

    def run(
        self, runs: int, seed: int, *, first: int = 0, threads: int | None = None, seconds: float | None = None
    ) -> Results:
        """The arguments are those of Matchup.run."""
        return run_battles(self.packed, runs, seed, first, threads, seconds)

    def record(self, seed: int, index: int = 0) -> Recording:
        return record(self.packed, seed, index)
