"""What came of some battles."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from battle.engine import constants as c
from battle.engine.constants import Outcome
from battle.simulator.packed import KernelOutput, PackedBattle
from battle.simulator.sources import BudgetOverrun, Source, budgets_met
from battle.simulator.tallies import TraitTally, tallies_of

CURVE_SECONDS = c.SAMPLE_TICKS / c.TICKS_PER_SECOND


@dataclass(frozen=True)
class Results:
    """One row for each battle finished, in order of index. Sides are A (0) and B (1) wherever they started."""

    outcomes: NDArray[np.uint8]
    """Outcome values. In the gauntlet A wins by clearing every wave and loses by falling."""
    were_stopped: NDArray[np.bool_]
    ticks: NDArray[np.int32]
    hp: NDArray[np.float32]
    """[battle, side]: HP left."""
    hp_max: tuple[float, float]
    """At the launch."""
    waves: NDArray[np.int32]
    """Waves cleared, in the gauntlet."""
    sources: tuple[Source, ...]
    damage: NDArray[np.float32]
    """[battle, source]: HP really lost to it, by the other side's top, summons or enemies."""
    budgets: tuple[BudgetOverrun, ...]
    traits: dict[Source, TraitTally]
    """Totals over all the battles, for each trait on its owner's side. A passive one is in the stats, not here."""
    curves: NDArray[np.float64] | None
    """[sample, side]: the mean share of HP every CURVE_SECONDS. A finished duel counts with its last HP."""

    def __len__(self) -> int:
        return len(self.outcomes)

    def count(self, outcome: Outcome) -> int:
        return int(np.count_nonzero(self.outcomes == outcome))

    @property
    def a_wins(self) -> int:
        return self.count(Outcome.A_WINS)

    @property
    def b_wins(self) -> int:
        return self.count(Outcome.B_WINS)

    @property
    def draws(self) -> int:
        return self.count(Outcome.DRAW)

    @property
    def stopped(self) -> int:
        """Battles that the work budget cut short. They count among the draws, but decide nothing."""
        return int(np.count_nonzero(self.were_stopped))

    @property
    def scores(self) -> NDArray[np.float64]:
        """A's score in each duel: 1, 0 or a half."""
        return np.array([1, 0, 0.5])[self.outcomes]

    @property
    def total_ticks(self) -> int:
        return int(self.ticks.sum(dtype=np.int64))

    @property
    def mean_seconds(self) -> float:
        return self.total_ticks / len(self) / c.TICKS_PER_SECOND

    def damage_to(self, side: int) -> dict[Source, float]:
        """The mean that a side lost to each source, the greatest first."""
        means = zip(self.sources, self.damage.mean(axis=0, dtype=np.float64).tolist(), strict=True)
        taken = [(source, mean) for source, mean in means if source.side != side and mean > 0]
        return dict(sorted(taken, key=lambda pair: -pair[1]))


def results_of(packed: PackedBattle, outputs: list[KernelOutput]) -> Results:
    def column(name: str) -> NDArray[np.generic]:
        return np.concatenate([output.results[name] for output in outputs])

    ticks, curves, sources = column("ticks").astype(np.int32), None, packed.named_sources
    if len(outputs[0].curves):
        sums = np.sum([output.curves for output in outputs], axis=0)
        curves = sums[: math.ceil(ticks.max() / c.SAMPLE_TICKS) + 1] / (len(ticks) * float(c.CURVE_SCALE))
    a_hp, b_hp = (float(kit.head["stats"]["hp"]) for kit in packed.contenders)
    return Results(
        outcomes=column("outcome").astype(np.uint8),
        were_stopped=column("stopped").astype(np.bool_),
        ticks=ticks,
        hp=column("hp").astype(np.float32),
        hp_max=(a_hp, b_hp),
        waves=column("waves").astype(np.int32),
        sources=sources,
        damage=np.concatenate([output.damage for output in outputs]),
        budgets=budgets_met(sources, sum((output.budgets for output in outputs[1:]), outputs[0].budgets)),
        traits=tallies_of(packed.packer.traits, [output.tallies for output in outputs]),
        curves=curves,
    )
