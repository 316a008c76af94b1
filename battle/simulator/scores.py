"""What a run of duels shows, and how sure it is. A duel scores 1 for a win, a half for a draw and 0 for a loss."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Estimate:
    """A measured value and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high

    @property
    def beyond_noise(self) -> bool:
        """For a difference: whether chance alone would rarely give it."""
        return self.excludes(0)


def rate(count: float, total: int, z: float = Z_95) -> Estimate:
    """A share with Wilson's interval, which stays honest at none and at all."""
    if not total:
        return Estimate(0, 0, 1)
    share, weight = count / total, z * z / total
    middle = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight)
    return Estimate(share, max(0, min(share, middle - margin)), min(1, max(share, middle + margin)))


def _three_valued(ups: int, level: int, downs: int, z: float) -> Estimate:
    """The mean of outcomes 1, 0 and -1. Outcomes added at each end keep a one-sided run from looking certain."""
    total = ups + level + downs
    if not total:
        return Estimate(0, -1, 1)
    added, value = z * z / 2, (ups - downs) / total
    padded = total + 2 * added
    middle = (ups - downs) / padded
    margin = z * math.sqrt(((ups + downs + 2 * added) / padded - middle * middle) / padded)
    return Estimate(value, max(-1, min(value, middle - margin)), min(1, max(value, middle + margin)))


def score(wins: int, draws: int, losses: int, z: float = Z_95) -> Estimate:
    """(wins + draws ÷ 2) ÷ duels."""
    lead = _three_valued(wins, draws, losses, z)
    return Estimate((lead.value + 1) / 2, (lead.low + 1) / 2, (lead.high + 1) / 2)


def mean_score(duels: ArrayLike) -> Estimate:
    """`score`, given each duel's own."""
    wins, draws, losses = (int(np.count_nonzero(np.equal(duels, each))) for each in (1, 0.5, 0))
    return score(wins, draws, losses)


def mean(samples: ArrayLike, z: float = Z_95) -> Estimate:
    values = np.asarray(samples, dtype=np.float64)
    middle = float(values.mean())
    margin = z * float(values.std(ddof=1)) / math.sqrt(values.size) if values.size > 1 else 0
    return Estimate(middle, middle - margin, middle + margin)


def paired_change(after: ArrayLike, before: ArrayLike, z: float = Z_95) -> Estimate:
    """The change in score between two runs on the same seeds, given each duel's score in both.

    Pairing cancels the luck that the runs share. One imagined full swing each way keeps a few duels from proving much.
    """
    changes = np.asarray(after, dtype=np.float64) - np.asarray(before, dtype=np.float64)
    value = float(changes.mean()) if changes.size else 0.0
    padded = mean(np.append(changes, (-1, 1)), z)
    return Estimate(value, max(-1, min(value, padded.low)), min(1, max(value, padded.high)))
