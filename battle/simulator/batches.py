"""Many battles, shared among threads, and what came of them."""

import math
import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from battle.engine import constants as c
from battle.engine.constants import Budget, Outcome
from battle.simulator.sources import BudgetMet, Source, budgets_met
from battle.simulator.stage import Chunk, Stage

CORES = os.cpu_count() or 1
# Each caller works on its own batch too, so a busy pool slows a batch but cannot stall it.
HELPERS = ThreadPoolExecutor(thread_name_prefix="fights")
LARGEST_PIECE, SMALLEST_PIECE = 1024, 16
WORK_BETWEEN_CHECKS = 10_000_000
CURVE_SECONDS = c.SAMPLE_TICKS / c.TICKS_PER_SECOND


@dataclass(frozen=True)
class Results:
    """One row for each battle finished, in order of index. Sides are A (0) and B (1) wherever they started."""

    outcomes: NDArray[np.uint8]
    """Outcome values. In the gauntlet A wins by clearing every wave and loses by falling."""
    ticks: NDArray[np.int32]
    hp: NDArray[np.float32]
    """[battle, side]: HP left."""
    hp_max: tuple[float, float]
    waves: NDArray[np.int32]
    """Waves cleared, in the gauntlet."""
    sources: tuple[Source, ...]
    damage: NDArray[np.float32]
    """[battle, source]: HP really lost to it, by the other side's top, summons or enemies."""
    budgets: tuple[BudgetMet, ...]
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
        return sum(met.times for met in self.budgets if met.budget == Budget.WORK)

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


def results_of(stage: Stage, chunks: list[Chunk]) -> Results:
    def column(name: str) -> NDArray[np.generic]:
        return np.concatenate([chunk.results[name] for chunk in chunks])

    ticks, curves, sources = column("ticks").astype(np.int32), None, stage.named_sources
    if len(chunks[0].curves):
        sums = np.sum([chunk.curves for chunk in chunks], axis=0)
        curves = sums[: math.ceil(ticks.max() / c.SAMPLE_TICKS) + 1] / (len(ticks) * float(c.CURVE_SCALE))
    a_hp, b_hp = stage.setup["contenders"]["stats"]["hp"].tolist()
    return Results(
        outcomes=column("outcome").astype(np.uint8),
        ticks=ticks,
        hp=column("hp").astype(np.float32),
        hp_max=(a_hp, b_hp),
        waves=column("waves").astype(np.int32),
        sources=sources,
        damage=np.concatenate([chunk.damage for chunk in chunks]),
        budgets=budgets_met(sources, sum((chunk.budgets for chunk in chunks[1:]), chunks[0].budgets)),
        curves=curves,
    )


def pieces(count: int, threads: int) -> Iterator[range]:
    """Ever smaller ranges, so that the threads finish together."""
    start = 0
    while start < count:
        share = count if threads == 1 else (count - start) // (2 * threads)
        end = min(count, start + max(SMALLEST_PIECE, min(share, LARGEST_PIECE)))
        yield range(start, end)
        start = end


def run_batch(
    stage: Stage, count: int, seed: int, first: int, threads: int | None, seconds: float | None, *, curves: bool = False
) -> Results:
    if count < 1:
        raise ValueError("A batch needs at least one battle.")
    threads = threads or CORES
    samples = c.TIME_LIMIT // c.SAMPLE_TICKS + 1 if curves else 0
    deadline = math.inf if seconds is None else time.monotonic() + seconds
    work = 2**62 if seconds is None else WORK_BETWEEN_CHECKS
    ranges = list(pieces(count, threads))
    waiting = iter(ranges)
    finished: dict[int, Chunk] = {}

    def play_pieces() -> None:
        for piece in waiting:
            start = piece.start
            while start < piece.stop:
                if start and time.monotonic() > deadline:
                    return
                finished[start] = stage.play(seed, first + start, piece.stop - start, work=work, samples=samples)
                start += len(finished[start].results)

    helpers = [HELPERS.submit(play_pieces) for _helper in range(min(threads, len(ranges)) - 1)]
    try:
        play_pieces()
    except BaseException:
        deadline = -math.inf
        raise
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    chunks, done = [], 0
    while done in finished:
        chunks.append(finished[done])
        done += len(chunks[-1].results)
    return results_of(stage, chunks)
