"""Scores of given loadouts against a mix."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from battle.lab.jobs.rounds import Result, Round, Run
from battle.lab.jobs.tasks import Content, Meter, Task
from battle.lab.studies.searching.proving import Mix, ProvingGround
from battle.lab.studies.searching.stock import Conditions
from battle.lab.studies.tools.showing import Showing
from workshop.content.loadouts import Loadout

SMALLEST_PART, LARGEST_PART = 1500, 12_000
"""In duels."""
FEWEST_PARTS = 4


@dataclass(frozen=True)
class Measure(Task):
    """Answers with a Showing for each loadout. They need not be legal."""

    conditions: Conditions
    mix: Mix
    seed: int
    loadouts: Sequence[Loadout]
    duels: int

    @property
    def size(self) -> int:
        return len(self.loadouts) * self.duels

    def answer(self, content: Content, meter: Meter) -> bytes:
        library, maps = self.conditions.library(content.draft, content.baseline), self.conditions.maps
        # Each map gets as many duels, and as many from either side.
        duels = math.ceil(self.duels / len(maps) / 2) * len(maps) * 2
        fought = ProvingGround(library, self.mix, maps, self.seed, meter).fight(self.loadouts, duels)
        columns = [*(fought["points"] == points for points in (2, 1, 0)), fought["stopped"], fought["ticks"]]
        return np.stack([column.sum(axis=1, dtype="<i8") for column in columns], axis=1).tobytes()

    def in_parts(self, size: int) -> list["Measure"]:
        most = math.ceil(size / self.duels)
        pieces = [self.loadouts[start : start + most] for start in range(0, len(self.loadouts), most)]
        return [Measure(self.conditions, self.mix, self.seed, piece, self.duels) for piece in pieces]


def measure(wanted: Sequence[Measure], so_far: Result | None, later: int) -> Run[list[dict[Loadout, Showing]]]:
    """One round."""
    size = min(max(SMALLEST_PART, math.ceil(sum(one.size for one in wanted) / FEWEST_PARTS)), LARGEST_PART)
    parts = [part for one in wanted for part in one.in_parts(size)]
    answers = (yield Round(parts, so_far, later)) if parts else []
    rows = iter(np.frombuffer(b"".join(answers), "<i8").reshape(-1, len(Showing._fields)).tolist())
    return [{loadout: Showing(*next(rows)) for loadout in one.loadouts} for one in wanted]
