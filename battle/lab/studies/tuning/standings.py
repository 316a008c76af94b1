"""The builds' scores against one another under some changes, and how far from even they are."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from battle.lab.jobs.bouts import Bout, Edit
from battle.lab.jobs.rounds import Result
from battle.lab.studies.tools.sampling import Series, mean_of
from battle.lab.studies.tuning.settings import TuneSettings
from battle.simulator.roster import Fought

Floats = NDArray[np.float64]

BLUR = 0.06
"""In edge: how gradually a narrow loss is taken to turn into a win."""
MOST_MODELLED = 400
"""Duels of one pair."""


def edges(fought: Fought) -> Floats:
    """By how much A won each duel. Unlike a score it grows about evenly with log(damage), however lopsided the pair."""
    lead = np.where(fought["points"] == 1, 0, fought["lead"].astype(np.float64))
    return np.asarray(-np.sign(lead) * np.log1p(-0.9 * np.minimum(np.abs(lead), 1)))


class Standings:
    def __init__(self, study: TuneSettings, edits: Sequence[Edit], purpose: str) -> None:
        """Each purpose has seeds of its own."""
        self.builds, self.band, self._maps = study.builds, study.band, len(study.maps)
        self._a, self._b = np.array(list(combinations(range(len(self.builds)), 2))).T
        self.pairs = [
            Series(
                [Bout(a, b, arena, study.seed_for(f"{purpose} {a} {b} {arena}"), edits=edits) for arena in study.maps]
            )
            for a, b in combinations(self.builds, 2)
        ]

    def targets(self, duels: int) -> list[tuple[Series, int]]:
        """For `extend`: at least that many duels for each build, with each side taken equally often."""
        turns = -(-duels // ((len(self.builds) - 1) * 2 * self._maps))
        return [(pair, turns * 2 * self._maps) for pair in self.pairs if pair.duels < turns * 2 * self._maps]

    def _by_build(self, of_a: Floats, of_b: Floats) -> Floats:
        count = len(self.builds)
        return np.asarray((np.bincount(self._a, of_a, count) + np.bincount(self._b, of_b, count)) / (count - 1))

    @property
    def scores(self) -> Floats:
        means = np.array([pair.mean for pair in self.pairs])
        return self._by_build(means, 1 - means)

    @property
    def room(self) -> Floats:
        """How far each score lies inside the band, or with a minus outside."""
        scores, (low, high) = self.scores, self.band
        return np.minimum(scores - low if low else 1, high - scores if high < 1 else 1) + np.zeros_like(scores)

    @property
    def are_in_band(self) -> bool:
        """Whichever way the stopped duels, which count as draws, would have gone."""
        stopped = np.array([pair.stopped / pair.duels / 2 for pair in self.pairs])
        return bool((self.room >= self._by_build(stopped, stopped)).all())

    def model(self) -> tuple[Floats, Floats]:
        """The edge that each build has too much, and the matrix that turns such excesses into scores less a half."""
        fought = np.array([edges(pair.fought[:: -(-pair.duels // MOST_MODELLED) | 1]) for pair in self.pairs])

        def wins(excess: Floats) -> Floats:
            return np.asarray(0.5 + np.tanh((fought - (excess[self._a] - excess[self._b])[:, None]) / BLUR / 2) / 2)

        def scores(excess: Floats) -> Floats:
            means = wins(excess).mean(axis=1)
            return self._by_build(means, 1 - means)

        count = len(self.builds)
        error = self.scores - scores(np.zeros(count))
        excess = self._by_build(fought.mean(axis=1), -fought.mean(axis=1)) * (count - 1) / count
        for _step in range(12):
            won, response = wins(excess), np.zeros((count, count))
            slopes = np.maximum((won * (1 - won)).mean(axis=1) / BLUR, 0.05) / (count - 1)
            response[self._a, self._b] = response[self._b, self._a] = -slopes
            response -= np.diag(response.sum(axis=1))
            excess += np.clip(np.linalg.solve(response + 1 / count, scores(excess) + error - 0.5), -0.15, 0.15)
        return excess - np.median(excess), response

    def report(self) -> Result:
        rows: dict[str, list[Result]] = {build: [] for build in self.builds}
        stopped = dict.fromkeys(self.builds, 0)
        for pair in self.pairs:
            score, bout = pair.summary()["score"], pair.bouts[0]
            rows[bout.a].append(score)
            rows[bout.b].append({"value": 1 - score["value"], "low": 1 - score["high"], "high": 1 - score["low"]})
            for build in (bout.a, bout.b):
                stopped[build] += pair.stopped
        return {
            "standings": [{"build": key, "score": mean_of(row), "stopped": stopped[key]} for key, row in rows.items()],
            "outside": [build for build, room in zip(self.builds, self.room, strict=True) if room < 0],
        }
