"""Searches and measurements under one set of conditions, as rounds of a study."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from battle.lab.jobs.rounds import Result, Run
from battle.lab.studies.searching.measuring import Measure, measure
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.search import Search, search
from battle.lab.studies.searching.stock import Item, Stock
from battle.lab.studies.tools.showing import Showing
from workshop.content.loadouts import Loadout

FIRST_LOOK = 24


class Expedition:
    """Gives each task a seed of its own, scales its duels by the effort, and counts down the work that is left."""

    def __init__(self, stock: Stock, seeds: Iterable[int], effort: float, duels: int) -> None:
        self.stock, self.conditions, self._seeds = stock, stock.conditions, iter(seeds)
        self.effort, self.later = effort, duels
        self.so_far: Result | None = None
        self.report: Callable[[Mix], Result | None] = lambda mix: self.so_far
        """Makes the partial result from the mix so far."""

    def scaled(self, usual: int, least: int = 1) -> int:
        return max(least, round(usual * self.effort))

    def search_for(self, mix: Mix, starts: Sequence[Loadout] = (), holding: Item | None = None, **work: Any) -> Search:
        return Search(self.conditions, mix, next(self._seeds), starts, holding, **work)

    def trial(self, mix: Mix, loadouts: Iterable[Loadout], duels: int) -> Measure:
        return Measure(
            self.conditions, mix, next(self._seeds), list(dict.fromkeys(loadouts)), self.scaled(duels, FIRST_LOOK)
        )

    def search(self, searches: Sequence[Search]) -> Run[list[list[Loadout]]]:
        return (yield from search(searches, self.so_far, self._after(searches)))

    def measure(self, trials: Sequence[Measure]) -> Run[list[dict[Loadout, Showing]]]:
        return (yield from measure(trials, self.so_far, self._after(trials)))

    def scores(self, mix: Mix, loadouts: Iterable[Loadout], duels: int) -> Run[dict[Loadout, Showing]]:
        return (yield from self.measure([self.trial(mix, loadouts, duels)]))[0]

    def strongest(
        self, mix: Mix, loadouts: Iterable[Loadout], keep: int, duels: int, first: int = FIRST_LOOK
    ) -> Run[list[Loadout]]:
        """Narrows them down in laps, from one of `first` duels to one of `duels`."""
        left, lap = list(dict.fromkeys(loadouts)), first
        while True:
            lap = duels if len(left) <= keep * 2 else min(lap, duels)
            standings = yield from self.scores(mix, left, lap)
            left = sorted(
                left, key={one: standing.strength for one, standing in standings.items()}.__getitem__, reverse=True
            )
            if lap == duels:
                return left[:keep]
            left, lap = left[: max(keep, len(left) // 3)], lap * 3

    def best(self, mix: Mix, loadouts: Iterable[Loadout], duels: int) -> Run[tuple[Loadout, Showing]]:
        """The strongest was picked for doing well, so only new seeds give it a fair score."""
        [winner] = yield from self.strongest(mix, loadouts, 1, duels // 3)
        return winner, (yield from self.scores(mix, [winner], duels))[winner]

    def _after(self, tasks: Sequence[Search | Measure]) -> int:
        self.later = max(0, self.later - sum(task.size for task in tasks))
        return self.later
