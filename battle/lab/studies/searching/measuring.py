"""Scores of given loadouts against a mix."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np

from battle.lab.jobs.rounds import Result, Round, Run
from battle.lab.jobs.tasks import Content, Meter, Task
from battle.lab.studies.searching.proving import Mix, ProvingGround
from battle.lab.studies.searching.stock import Conditions
from battle.simulator import TICKS_PER_SECOND
from battle.simulator.scores import score
from workshop.content.loadouts import Loadout

SMALLEST_PART, LARGEST_PART = 1500, 12_000
"""In duels."""
FEWEST_PARTS = 4


class Showing(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    stopped: int = 0
    ticks: int = 0

    @property
    def duels(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.duels

    @property
    def seconds(self) -> float:
        return self.ticks / self.duels / TICKS_PER_SECOND

    @property
    def strength(self) -> tuple[float, float]:
        """Of those that always win the quickest is the strongest, and of those that always lose the slowest."""
        return self.score, self.seconds * (0.5 - self.score)

    @property
    def estimate(self) -> Result:
        return asdict(score(self.wins, self.draws, self.losses))

    def plus(self, other: "Showing") -> "Showing":
        return Showing(*(own + more for own, more in zip(self, other, strict=True)))

    def mirrored(self) -> "Showing":
        return self._replace(wins=self.losses, losses=self.wins)

    def summary(self) -> Result:
        """As a Series gives it."""
        counts = {name: getattr(self, name) for name in ("duels", "wins", "draws", "losses", "stopped")}
        return {"score": self.estimate, **counts, "mean_seconds": self.seconds}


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
