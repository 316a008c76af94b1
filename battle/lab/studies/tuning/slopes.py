"""How much edge each lever gives each build, from duels that differ in nothing else."""

import random
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from battle.lab.jobs.bouts import Bout
from battle.lab.studies.tools.sampling import Series
from battle.lab.studies.tuning.levers import Lever
from battle.lab.studies.tuning.proposal import edits_for
from battle.lab.studies.tuning.settings import TuneSettings
from battle.lab.studies.tuning.standings import Floats, edges

Values = Mapping[Lever, float]
"""The levers that have moved."""

MOST_BOUTS = 12
SURE = 2.5
"""In standard errors. A smaller effect counts as none."""


class Probes:
    """Moves each lever in turn, and fights only the builds that use it."""

    def __init__(self, study: TuneSettings, levers: Sequence[Lever], values: Values, purpose: str) -> None:
        self._study, self._values, self._purpose = study, values, purpose
        self._tried = {lever: lever.probe(values.get(lever, lever.varied.value)) for lever in levers}
        users = sorted({user for lever in levers for user in lever.users})
        self._rivals = {user: self._rivals_of(user) for user in users}
        self._unmoved = {user: self._series(user, values) for user in users}
        self._moved = {
            lever: [self._series(user, {**values, lever: value}) for user in lever.users]
            for lever, value in self._tried.items()
        }

    def _rivals_of(self, user: int) -> list[tuple[int, str]]:
        every = list(product((other for other in range(len(self._study.builds)) if other != user), self._study.maps))
        return random.Random(self._study.seed_for(f"{self._purpose} {user}")).sample(every, min(len(every), MOST_BOUTS))

    def _series(self, user: int, values: Values) -> Series:
        builds, edits = self._study.builds, edits_for((lever.varied, value) for lever, value in values.items())
        seed = self._study.seed_for
        return Series(
            [
                Bout(builds[user], builds[rival], arena, seed(f"{self._purpose} {user} {rival} {arena}"), edits=edits)
                for rival, arena in self._rivals[user]
            ]
        )

    def targets(self, duels: int) -> list[tuple[Series, int]]:
        """For one call of `extend`."""
        every = [*self._unmoved.values(), *(series for of_lever in self._moved.values() for series in of_lever)]
        return [(series, -(-duels // (2 * len(series.bouts))) * 2 * len(series.bouts)) for series in every]

    def slopes(self) -> dict[Lever, Floats]:
        """For each lever that does anything, the edge that each build gains from one position."""
        return {lever: slopes for lever in self._tried if (slopes := self._slopes_of(lever)).any()}

    def _slopes_of(self, lever: Lever) -> Floats:
        slopes, users = np.zeros(len(self._study.builds)), lever.users
        moved = zip(users, self._moved[lever], strict=True)
        gains = [edges(series.fought) - edges(self._unmoved[user].fought) for user, series in moved]
        step = lever.position(self._tried[lever]) - lever.position_in(self._values)
        if step:
            # Against a rival that uses the lever too, a build gains only the difference.
            met = [np.bincount([rival for rival, _map in self._rivals[user]], minlength=len(slopes)) for user in users]
            shares = np.array([counts[users] / counts.sum() for counts in met])
            own = np.linalg.lstsq(np.eye(len(users)) - shares, [gain.mean() for gain in gains], rcond=0.02)[0]
            errors = np.array([gain.std() / np.sqrt(len(gain)) for gain in gains])
            if (np.abs(own) > SURE * errors).any():
                slopes[users] = np.where(np.abs(own) > errors, own, 0) / step
        return slopes
