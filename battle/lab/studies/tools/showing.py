"""What some duels came to, for one side."""

from dataclasses import asdict
from typing import NamedTuple

from battle.lab.jobs.rounds import Result
from battle.simulator import TICKS_PER_SECOND
from battle.simulator.scores import score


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
        counts = {name: getattr(self, name) for name in ("duels", "wins", "draws", "losses", "stopped")}
        return {"score": self.estimate, **counts, "mean_seconds": self.seconds}
