"""Chooses the five parts and the deck together, so that each duel tells something about all six."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from battle.lab.studies.searching.proving import ProvingGround
from battle.lab.studies.searching.stock import Stock
from workshop.content.loadouts import PART_SLOTS, Loadout

BUILDS_A_LAP, DUELS_A_LAP = 48, 8
DOUBT = 1.5
"""A choice begins as if so many builds had shown it to be ordinary."""
MEMORY = 0.95
"""Choices do not quite add up, so the laps nearest to the best count most."""
POINT_PRICES = np.array([0, *np.geomspace(0.0005, 1, 24).round(5)])
Picks = NDArray[np.int64]
"""[build, slot]: a place among that slot's options."""


class Assembler:
    """Thompson sampling, as if a build's fitness were the sum of what its choices add."""

    def __init__(self, stock: Stock, parts: Sequence[Sequence[str]], decks: Sequence[Loadout], seed: int) -> None:
        """The options for each part, and loadouts that lend their core and deck."""
        self.stock, self.parts, self.decks, self.chance = (
            stock,
            parts,
            decks,
            np.random.Generator(np.random.PCG64(seed)),
        )
        self.costs = [
            *(
                np.array([stock.entries[kind, key]["point_cost"] for key in keys])
                for kind, keys in zip(PART_SLOTS, parts, strict=True)
            ),
            np.array([one._replace(parts=stock.cheapest.parts).points(stock.library) for one in decks])
            - stock.cheapest.points(stock.library),
        ]
        self.adds = [np.zeros(len(costs)) for costs in self.costs]
        self.evidence = [np.zeros(len(costs)) for costs in self.costs]
        self.tried: Picks = np.zeros((0, len(self.costs)), np.int64)
        self.results, self.laps, self.noise = np.zeros(0), np.zeros(0, np.int64), 1.0

    def best(self, ground: ProvingGround, laps: int, count: int) -> list[Loadout]:
        """About `count` builds, any of which may be the best."""
        for lap in range(laps):
            if len(picks := self._draw(BUILDS_A_LAP, 1)):
                self.tried, self.laps = np.concatenate([self.tried, picks]), np.append(self.laps, [lap] * len(picks))
                self.results = np.append(self.results, ground.fitnesses(self._loadouts(picks), DUELS_A_LAP))
                self._learn()
        picks = np.concatenate([self._draw(1, 0), self._draw(count * 4, 0.7)])
        return list(dict.fromkeys(self._loadouts(picks)))[:count]

    def _loadouts(self, picks: Picks) -> list[Loadout]:
        return [
            self.decks[deck]._replace(parts=tuple(keys[place] for keys, place in zip(self.parts, places, strict=True)))
            for *places, deck in picks.tolist()
        ]

    def _draw(self, count: int, daring: float) -> Picks:
        """Each build is the best under one guess at the truth, with points as dear as they must be for it to fit."""
        choices = []
        for adds, evidence, costs in zip(self.adds, self.evidence, self.costs, strict=True):
            doubt = self.noise / np.sqrt(evidence + DOUBT)
            # Three uniform draws are near enough to a normal one, and the same in every NumPy.
            guesses = adds + daring * doubt * (self.chance.random((3, count, len(adds))).sum(axis=0) * 2 - 3)
            choices.append((guesses[:, None] - POINT_PRICES[:, None] * costs).argmax(axis=2))
        points = np.sum([costs[chosen] for costs, chosen in zip(self.costs, choices, strict=True)], axis=0)
        fits = points <= self.stock.budget
        picks: Picks = np.stack(choices, axis=2)[np.arange(count), fits.argmax(axis=1)][fits.any(axis=1)]
        return picks

    def _learn(self) -> None:
        weights = MEMORY ** (self.laps[-1] - self.laps)
        left = self.results - sum(adds[chosen] for adds, chosen in zip(self.adds, self.tried.T, strict=True))
        for _pass in range(4):
            # Each lap met its own few opponents and maps.
            left -= (np.bincount(self.laps, left) / np.bincount(self.laps).clip(1))[self.laps]
            for slot, chosen in enumerate(self.tried.T):
                left += self.adds[slot][chosen]
                self.evidence[slot][:] = np.bincount(chosen, weights, len(self.costs[slot]))
                totals = np.bincount(chosen, weights * left, len(self.costs[slot]))
                self.adds[slot] = totals / (self.evidence[slot] + DOUBT)
                left -= self.adds[slot][chosen]
        self.noise = float(left.std())
