"""Totals over any number of runs of one matchup, in constant memory."""

from collections import Counter
from typing import Any

import numpy as np

from battle.engine.constants import TICKS_PER_SECOND, Budget, Outcome
from battle.simulator.results import Results
from battle.simulator.sources import A, B, BudgetOverrun, Source

# Damage adds up in whole parts of an HP, so that the totals do not depend on how the duels were split up.
PARTS = 2**12


class Summary:
    def __init__(self) -> None:
        self.duels = self.ticks = self.stopped = 0
        self.outcomes = [0] * len(Outcome)
        self._damage: Counter[Source] = Counter()
        self._budgets: Counter[tuple[Budget, Source]] = Counter()

    def add(self, results: Results) -> None:
        self.duels += len(results)
        self.ticks += results.total_ticks
        self.stopped += results.stopped
        self.outcomes = [self.outcomes[outcome] + results.count(outcome) for outcome in Outcome]
        parts = np.rint(results.damage * PARTS).astype(np.int64).sum(axis=0)
        self._damage.update(dict(zip(results.sources, parts.tolist(), strict=True)))
        self._budgets.update({(met.budget, met.source): met.times for met in results.budgets})

    @property
    def mean_seconds(self) -> float:
        return self.ticks / self.duels / TICKS_PER_SECOND

    @property
    def budgets(self) -> list[BudgetOverrun]:
        return [BudgetOverrun(budget, source, times) for (budget, source), times in sorted(self._budgets.items())]

    def damage_to(self, side: int) -> dict[Source, float]:
        """As Results.damage_to."""
        totals = self._damage.most_common()
        return {source: parts / PARTS / self.duels for source, parts in totals if parts and source.side != side}

    def as_json(self) -> dict[str, Any]:
        return {
            "duels": self.duels,
            **dict(zip(("a_wins", "b_wins", "draws"), self.outcomes, strict=True)),
            "stopped": self.stopped,
            "mean_seconds": self.mean_seconds,
            "ticks": self.ticks,
            "damage_taken": {
                "ab"[side]: [
                    {"kind": source.kind, "id": source.id, "mean": round(mean, 3)}
                    for source, mean in self.damage_to(side).items()
                ]
                for side in (A, B)
            },
            "budgets": [met.as_json() for met in self.budgets],
        }
