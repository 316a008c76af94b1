"""The builds that searches have found, how they fare against each other, and the mix that they settle in."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from battle.lab.jobs.rounds import Run
from battle.lab.studies.searching.expedition import FIRST_LOOK, Expedition
from battle.lab.studies.searching.measuring import Standing
from battle.lab.studies.searching.mixes import Scores, softened
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.stock import Item
from workshop.content.loadouts import Loadout

CONTENDERS = 36
OF_ONE_ARCHETYPE = 8
LEAST_SHARE = 0.02


class Pool:
    def __init__(self, expedition: Expedition) -> None:
        self.expedition, self.stock = expedition, expedition.stock
        self.finds: dict[Loadout, None] = {}
        """Every build that was ever offered, in order."""
        self.contenders: list[Loadout] = []
        """The best against the mix first."""
        self._met: dict[tuple[Loadout, Loadout], Standing] = {}

    def add(self, loadouts: Iterable[Loadout]) -> Run[None]:
        offered = [one for one in dict.fromkeys(loadouts) if one not in self.contenders and self.stock.allows(one)]
        self.finds |= dict.fromkeys(offered)
        if len(offered) > CONTENDERS:
            field = self.mix(0.05) if self.contenders else [(one, 1 / CONTENDERS) for one in offered[:CONTENDERS]]
            offered = yield from self.expedition.strongest(field, offered, CONTENDERS, FIRST_LOOK)
        self.contenders += offered
        yield from self.meet(self.contenders, FIRST_LOOK)
        self._rank()
        seen: Counter[tuple[Item, ...]] = Counter()
        places = {}
        for loadout in self.contenders:
            places[loadout] = seen[archetype := self.stock.archetype(loadout)]
            seen[archetype] += 1
        # A weak archetype keeps its best, which may be a step away from a strong one.
        in_mix = dict(self.mix(0.03))
        kept = sorted(self.contenders, key=lambda one: one not in in_mix and places[one] > 0)[: CONTENDERS * 2 // 3]
        kept += [one for one in self.contenders if one not in kept and places[one] < OF_ONE_ARCHETYPE]
        self.contenders = [one for one in self.contenders if one in kept[:CONTENDERS]]

    def sharpen(self, duels: int, most: int) -> Run[None]:
        """More duels among the leaders, then for any others that only now look like leaders."""
        for _pass in range(2):
            yield from self.meet(self.contenders[:most], duels)
            self._rank()

    def meet(self, loadouts: Sequence[Loadout], duels: int) -> Run[None]:
        """Until each pair has fought about that many duels."""
        trials, enough = [], self.expedition.scaled(duels, FIRST_LOOK) * 0.75
        for place, one in enumerate(loadouts):
            if others := [other for other in loadouts[:place] if self.between(other, one).duels < enough]:
                trials.append(self.expedition.trial([(one, 1)], others, duels))
        for trial, standings in zip(trials, (yield from self.expedition.measure(trials)), strict=True):
            for other, standing in standings.items():
                one = trial.mix[0][0]
                self._met[other, one] = self.between(other, one).plus(standing)
                self._met[one, other] = self._met[other, one].mirrored()

    def between(self, one: Loadout, other: Loadout) -> Standing:
        return self._met.get((one, other), Standing())

    def table(self, loadouts: Sequence[Loadout]) -> Scores:
        return np.array([[0.5 if a == b else self._met[a, b].score for b in loadouts] for a in loadouts])

    def mix(self, tolerance: float, among: int = CONTENDERS * 2) -> Mix:
        leaders = self.contenders[:among]
        # Rounding keeps a machine's last digits out of the tasks that follow.
        shares = softened(self.table(leaders), tolerance).round(3)
        shares[shares < min(LEAST_SHARE, shares.max())] = 0
        mix = [(one, share / shares.sum()) for one, share in zip(leaders, shares.tolist(), strict=True) if share]
        return [(one, float(share)) for one, share in sorted(mix, key=lambda pair: -pair[1])]

    def champions(self) -> list[Loadout]:
        """The best of each archetype, the strongest first."""
        best: dict[tuple[Item, ...], Loadout] = {}
        for loadout in self.contenders:
            best.setdefault(self.stock.archetype(loadout), loadout)
        return list(best.values())

    def _rank(self) -> None:
        table = self.table(self.contenders)
        scores = (table @ softened(table, 0.03)).round(4)
        self.contenders = [self.contenders[place] for place in np.argsort(-scores, kind="stable")]
