"""The pieces that every preview's report is made of."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from django_stubs_ext import StrOrPromise
from numpy.typing import NDArray

from battle.simulator import A, Budget, BudgetOverrun, Results, Source, scores
from battle.simulator.scores import Estimate
from workshop.content.catalogue import Library

TONES = ("side-a", "side-b")
DAMAGE_ROWS = 8
FEWEST_TO_JUDGE = 10
LEAST_SECONDS, FIGHTS_A_SECOND = 1.5, 2500
Report = dict[str, Any]
"""A template's context."""


@dataclass
class Pick:
    """The one fight among many that is worth watching."""

    key: str
    label: StrOrPromise
    index: int = 0


@dataclass
class Shift:
    """What an edit did to one measure, on the same seeds."""

    label: StrOrPromise
    estimate: Estimate
    fights: int
    scale: int = 1
    unit: StrOrPromise = ""
    more_is_better: bool = True

    @property
    def is_real(self) -> bool:
        return self.fights >= FEWEST_TO_JUDGE and self.estimate.beyond_noise

    @property
    def tone(self) -> str:
        return "" if not self.is_real else "good" if (self.estimate.value > 0) == self.more_is_better else "bad"

    @property
    def shown(self) -> Estimate:
        return Estimate(*(self.scale * end for end in (self.estimate.value, self.estimate.low, self.estimate.high)))


@dataclass
class DamageRow:
    label: str
    amount: float
    share: float
    """Of the greatest row."""
    change: float = 0


def damage_rows(
    library: Library, damage: Mapping[Source, float], before: Mapping[Source, float] | None = None
) -> list[DamageRow]:
    """Takes damage by source, the greatest first. The smallest are added up in a last row."""
    earlier = damage if before is None else before
    greatest = max(damage.values(), default=0) or 1
    rows = [
        DamageRow(source.damage_label(library), amount, amount / greatest, amount - earlier.get(source, 0))
        for source, amount in damage.items()
    ]
    if len(rows) > DAMAGE_ROWS:
        amount, change = (sum(getattr(row, name) for row in rows[DAMAGE_ROWS - 1 :]) for name in ("amount", "change"))
        others = Source(0, "other", "").name(library)
        rows[DAMAGE_ROWS - 1 :] = [DamageRow(others, amount, min(1, amount / greatest), change)]
    return rows


def budget_lines(library: Library, results: Results) -> list[str]:
    """Whatever stopped a fight comes first. A card that both sides hold gets one line."""
    times: Counter[tuple[Budget, Source]] = Counter()
    for met in sorted(results.budgets, key=lambda met: met.budget != Budget.WORK):
        times[met.budget, met.source._replace(side=A)] += met.times
    return [BudgetOverrun(budget, source, count).describe(library) for (budget, source), count in times.items()]


def series(label: StrOrPromise, values: NDArray[Any], tone: str, **style: Any) -> dict[str, Any]:
    """A line for static/js/charts.js."""
    return {"label": str(label), "values": np.round(values.astype(np.float64), 2).tolist(), "tone": tone, **style}


def hp_shares(results: Results) -> NDArray[np.float64]:
    """[fight, side]: the share of HP left."""
    return results.hp / np.maximum(results.hp_max, 1e-9)


def mean_up_to(samples: NDArray[Any], most: float) -> Estimate:
    """For a measure that runs from 0 to `most`, which its interval must not pass."""
    found = scores.mean(samples)
    return Estimate(found.value, max(0, found.low), min(most, found.high))


def compared(here: NDArray[Any], there: NDArray[Any]) -> Report:
    """The other side of a comparison, from each duel's score on both."""
    both = min(len(here), len(there))
    change = scores.paired_change(here[:both], there[:both])
    return {"duels": len(there), "score": asdict(scores.mean_score(there)), "change": asdict(change)}


def end_alike(one: Results, other: Results) -> bool:
    """Whether every fight that both results hold lasted as long and left the same HP."""
    both = min(len(one), len(other))
    return np.array_equal(one.hp[:both], other.hp[:both]) and np.array_equal(one.ticks[:both], other.ticks[:both])


def most_ordinary(candidates: NDArray[np.intp], *measures: NDArray[Any]) -> int:
    """The candidate that lies nearest to the median of each measure."""
    among = [measure[candidates].astype(np.float64) for measure in measures]
    distance = sum(np.abs(values - np.median(values)) / (values.std() or 1) for values in among)
    return int(candidates[np.argmin(distance)])


def seconds_allowed(fights: int) -> float:
    """For that many fights in a request. Those that have not begun by then are left out, and said to be."""
    return LEAST_SECONDS + fights / FIGHTS_A_SECOND
