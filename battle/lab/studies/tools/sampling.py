"""Asks for duels in rounds, and stops once an answer is precise enough."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from statistics import NormalDist
from typing import Any

import numpy as np

from battle.lab.jobs.bouts import Bout
from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.splitting import fight
from battle.lab.studies.tools.showing import Showing
from battle.simulator import TICKS_PER_SECOND
from battle.simulator.roster import FOUGHT, Fought
from battle.simulator.scores import Z_95, Estimate, paired_change, score

FIRST_LOOK = 160
MOST_GROWTH = 8
ENDS = ("value", "low", "high")
SUMMARY_COLUMNS = ("score", "low", "high", "duels", "wins", "draws", "losses", "mean_seconds", "stopped")


def _no_duels() -> Fought:
    return np.empty(0, FOUGHT)


@dataclass(eq=False)
class Series:
    """Duels shared equally between some bouts, that add up to one score. A baseline repeats them on the same seeds."""

    bouts: list[Bout]
    baseline: list[Bout] = field(default_factory=list)
    change_only: bool = False
    fought: Fought = field(default_factory=_no_duels)
    baseline_fought: Fought = field(default_factory=_no_duels)

    @property
    def duels(self) -> int:
        return len(self.fought)

    @property
    def stopped(self) -> int:
        """By the work budget. They are among the draws."""
        return int(self.fought["stopped"].sum())

    @property
    def mean(self) -> float:
        return float(self.fought["points"].mean()) / 2

    @property
    def mean_seconds(self) -> float:
        return float(self.fought["ticks"].mean()) / TICKS_PER_SECOND

    @property
    def margin(self) -> float:
        own = 0 if self.change_only else score(*self._counts()).margin
        return max(own, Estimate(**change).margin) if (change := self.change()) else own

    def summary(self) -> Result:
        return Showing(*self._counts(), self.stopped, int(self.fought["ticks"].sum())).summary()

    def change(self) -> Result | None:
        if not self.baseline:
            return None
        return asdict(paired_change(self.fought["points"] / 2, self.baseline_fought["points"] / 2))

    def bouts_to_reach(self, duels: int) -> list[Bout]:
        first = self.duels // len(self.bouts)
        more = math.ceil(duels / len(self.bouts)) - first
        return [replace(bout, first=first, duels=more) for bout in self.bouts + self.baseline]

    def next_look(self, most: int, precision: float) -> int:
        """How many duels to have fought after the next round."""
        if not self.duels:
            wanted: float = FIRST_LOOK
        elif self.duels >= most or (margin := self.margin) <= precision:
            return self.duels
        else:
            needed = (margin / precision) ** 2 * 1.05 if precision > 1e-6 else MOST_GROWTH
            wanted = self.duels * min(MOST_GROWTH, max(1.2, needed))
        # Sides swap on every second duel, so each bout stops on an even count.
        pairs = 2 * len(self.bouts)
        return min(most, math.ceil(wanted / pairs) * pairs)

    def _counts(self) -> tuple[int, int, int]:
        losses, draws, wins = np.bincount(self.fought["points"], minlength=3).tolist()
        return wins, draws, losses


def extend(targets: Sequence[tuple[Series, int]], so_far: Result | None, later: int) -> Run[None]:
    """One round, that brings each series up to a number of duels."""
    if not targets:
        return
    bouts = [bout for series, duels in targets for bout in series.bouts_to_reach(duels)]
    results = iter((yield from fight(bouts, so_far, later)))
    for series, _duels in targets:
        series.fought = np.concatenate([series.fought, *(next(results) for _ in series.bouts)])
        series.baseline_fought = np.concatenate([series.baseline_fought, *(next(results) for _ in series.baseline)])


def sample(
    every: Sequence[Series], most: int, precision: float, report: Callable[[], Result], so_far: Result | None = None
) -> Run[None]:
    """Rounds until each series has `most` duels, or an interval within `precision` of its value."""
    while targets := [(one, duels) for one in every if (duels := one.next_look(most, precision)) > one.duels]:
        likely = min(most, duels_for(precision) * 2) if precision > 1e-6 else most
        later = sum(max(0, likely - duels) * (2 if one.baseline else 1) for one, duels in targets)
        yield from extend(targets, report() if every[0].duels else so_far, later)


def duels_for(precision: float) -> int:
    """Enough for that precision at any score."""
    return 2 * math.ceil((Z_95 / 2 / precision) ** 2 / 2)


def weighted_sum(terms: Sequence[tuple[Result, float]]) -> Result:
    """Of independent estimates, each with its weight."""
    value = math.fsum(estimate["value"] * weight for estimate, weight in terms)
    reaches = [sorted((estimate[end] - estimate["value"]) * weight for end in ENDS[1:]) for estimate, weight in terms]
    below, above = (math.hypot(*side) for side in zip(*reaches, strict=True))
    return {"value": value, "low": value - below, "high": value + above}


def mean_of(estimates: Sequence[Result]) -> Result:
    total = weighted_sum([(estimate, 1) for estimate in estimates])
    return {end: total[end] / len(estimates) for end in ENDS}


def stands_out(change: Result, among: int) -> bool:
    """Whether chance would rarely give this much to any of that many comparisons (Bonferroni's correction)."""
    widening = NormalDist().inv_cdf(1 - 0.025 / among) / Z_95
    return bool(abs(change["value"]) > Estimate(**change).margin * widening)


def mark_changes(rows: Sequence[Result]) -> None:
    compared = sum(bool(row["change"]) for row in rows)
    for row in rows:
        row["marked"] = bool(row["change"]) and stands_out(row["change"], among=compared)


def are_alike(summaries: Sequence[Result]) -> bool:
    """Whether several runs on the same seeds came out the same, down to their length."""
    return len(summaries) > 1 and len({(one["wins"], one["draws"], one["mean_seconds"]) for one in summaries}) == 1


def cells(summary: Result) -> list[Any]:
    """Under SUMMARY_COLUMNS. Reports of format 1 lack `stopped`."""
    return [*(summary["score"][end] for end in ENDS), *(summary.get(key) for key in SUMMARY_COLUMNS[3:])]
