"""Measures loadouts against a mix, and spends duels on those that may still be the best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from battle.lab.jobs.tasks import Meter
from battle.simulator import Roster
from battle.simulator.roster import FOUGHT, Fought
from workshop.content.catalogue import Library
from workshop.content.decks import read_deck
from workshop.content.loadouts import Loadout

Mix = list[tuple[Loadout, float]]
"""Loadouts and their shares, which add up to 1."""
GOLDEN = 0.6180339887498949
TELLING_DUELS = 12


@dataclass(slots=True)
class RunningTotal:
    duels: int = 0
    points: int = 0
    lead: float = 0


class ProvingGround:
    def __init__(self, library: Library, mix: Mix, maps: Sequence[str], seed: int, meter: Meter) -> None:
        self.roster, self.maps, self.seed, self.meter = Roster(library), maps, seed, meter
        self._opponents = np.array([self.roster.enter(loadout) for loadout, _share in mix])
        self._bounds = np.cumsum([share for _loadout, share in mix])[:-1]
        self._next = seed % 2**20 * 2
        self.tallies: dict[Loadout, RunningTotal] = {}
        self.worth_of_lead = 1.0
        """Beside a win. Wins alone give no slope to climb where every duel is won, or every one lost."""

    def fight(self, loadouts: Sequence[Loadout], duels: int, *, alike: bool = True) -> Fought:
        """[loadout, duel]. All meet the same opponents and maps, in new duels: on the same seeds, if `alike`."""
        numbers = np.array([self.roster.enter(loadout) for loadout in loadouts])[:, None]
        seeds = self.seed if alike else self.seed ^ np.arange(len(loadouts))[:, None]
        indexes = np.arange(self._next, self._next + duels)
        self._next += duels
        # Steps of the golden ratio give each opponent its share of any stretch of duels, however short.
        opponents = self._opponents[np.searchsorted(self._bounds, indexes * GOLDEN % 1)]
        arenas = indexes // 2 % len(self.maps)
        fought = np.zeros((len(loadouts), duels), FOUGHT)
        for arena in np.unique(arenas):
            here = arenas == arena
            fought[:, here] = self.roster.fight(
                numbers, opponents[here], seeds, indexes[here], self.maps[arena], progress=self.meter.check
            )
        return self.meter.count(fought)

    def measure(self, loadouts: Sequence[Loadout], duels: int) -> None:
        """Adds to their tallies."""
        if not loadouts:
            return
        fought = self.fight(loadouts, duels)
        points, leads = fought["points"].sum(axis=1).tolist(), _exchange(fought).sum(axis=1).tolist()
        for loadout, won, lead in zip(loadouts, points, leads, strict=True):
            tally = self.tallies.setdefault(loadout, RunningTotal())
            tally.duels, tally.points, tally.lead = tally.duels + duels, tally.points + won, tally.lead + lead

    def fitnesses(self, loadouts: Sequence[Loadout], duels: int) -> NDArray[np.float64]:
        """In duels that are not tallied, and in which no two share their luck."""
        fought = self.fight(loadouts, duels, alike=False)
        return np.asarray((fought["points"] / 2 + _exchange(fought) * self.worth_of_lead).mean(axis=1))

    def fitness(self, loadout: Loadout) -> float:
        tally = self.tallies[loadout]
        return (tally.points / 2 + tally.lead * self.worth_of_lead) / tally.duels

    def ranked(self, loadouts: Iterable[Loadout]) -> list[Loadout]:
        return sorted(dict.fromkeys(loadouts), key=self.fitness, reverse=True)

    def race(self, loadouts: Iterable[Loadout], first: int, last: int, keep: int) -> list[Loadout]:
        """Successive halving: each lap has twice the duels of the one before, for the best third."""
        left, duels = list(dict.fromkeys(loadouts)), first
        while duels <= last:
            self.measure(left, duels)
            left, duels = self.ranked(left)[: max(keep, (len(left) + 2) // 3)], duels * 2
        return left[:keep]

    def riders(self, loadouts: Sequence[Loadout], card: str | None = None) -> list[set[int]]:
        """For each, the slots whose card changes no duel by being there. With `card`, looks at its slots alone."""
        trials = [
            (place, slot)
            for place, loadout in enumerate(loadouts)
            for slot, held in enumerate(loadout.deck)
            if held and card in (None, held)
        ]
        riders = [self._never_played(loadout) for loadout in loadouts]
        if trials := [(place, slot) for place, slot in trials if slot not in riders[place]]:
            fought = self.fight(
                [*loadouts, *(emptied(loadouts[place], {slot}) for place, slot in trials)], TELLING_DUELS
            )
            for (place, slot), without in zip(trials, fought[len(loadouts) :], strict=True):
                if (without == fought[place]).all():
                    riders[place].add(slot)
        return riders

    def _never_played(self, loadout: Loadout) -> set[int]:
        """Even such a card can change how a deck is shuffled, or which cards it passes over."""
        reading = read_deck(self.roster.library, loadout.values)
        with_traits = {slot for slot, card in enumerate(reading.cards) if card and card["traits"]}
        return reading.idle.keys() - {slot for link in reading.links for slot in link.slots} - with_traits


def _exchange(fought: Fought) -> NDArray[np.float64]:
    """About the logarithm of damage dealt over damage taken, which still tells one rout from another."""
    exchange: NDArray[np.float64] = np.arctanh(fought["lead"].astype(np.float64) * 0.985).round(4)
    return exchange


def even_mix(loadouts: Sequence[Loadout]) -> Mix:
    return [(loadout, 1 / len(loadouts)) for loadout in loadouts]


def emptied(loadout: Loadout, slots: Iterable[int]) -> Loadout:
    """The other cards keep their slots."""
    gone = set(slots)
    return loadout._replace(deck=tuple(None if slot in gone else card for slot, card in enumerate(loadout.deck)))
