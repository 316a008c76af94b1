"""The builds that searches have found, how they fare against each other, and the mix that they settle in."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from battle.lab.jobs.rounds import Run
from battle.lab.studies.searching.expedition import FIRST_LOOK, Expedition
from battle.lab.studies.searching.mixes import Scores, most_varied, softened
from battle.lab.studies.searching.proving import Mix, even_mix
from battle.lab.studies.searching.stock import Item
from battle.lab.studies.tools.showing import Showing
from workshop.content.archetypes import Archetype
from workshop.content.loadouts import Loadout

CONTENDERS = 32
NEWCOMERS = 12
MOST_AT_ONCE = 500
"""Every find fights each new mix, so of more than this, such as a studio's own builds, only the best are kept."""
LEAST_SHARE = 0.01


class Pool:
    def __init__(self, expedition: Expedition) -> None:
        self.expedition, self.stock = expedition, expedition.stock
        self.finds: dict[Loadout, None] = {}
        """The builds that were ever offered, in order."""
        self.contenders: list[Loadout] = []
        """The best against the mix first."""
        self.leaders: list[Loadout] = []
        """Those of which the final mix is solved, with many duels between each two."""
        self.challengers: list[Loadout] = []
        """The best that were found without some popular item, however far behind they are."""
        self.followed: set[Loadout] = set()
        """Those from which a search has already tried to climb higher."""
        self._met: dict[tuple[Loadout, Loadout], Showing] = {}

    def add(self, loadouts: Iterable[Loadout]) -> Run[None]:
        offered = [one for one in dict.fromkeys(loadouts) if one not in self.contenders and self.stock.allows(one)]
        ranked = entering = offered
        if len(offered) > (room := max(NEWCOMERS, CONTENDERS - len(self.contenders))):
            field = self.mix(0.06) if self.contenders else even_mix(offered[:NEWCOMERS])
            ranked = yield from self.expedition.strongest(field, offered, CONTENDERS * 2, 72)
            entering = self._some_of_each_family(ranked, room)
        self.finds |= dict.fromkeys(offered if len(offered) <= MOST_AT_ONCE else ranked)
        self.contenders += entering
        yield from self.meet(self.contenders, FIRST_LOOK)
        self._rank()
        self.contenders = self._some_of_each_family(self.contenders, CONTENDERS)

    def _some_of_each_family(self, ranked: list[Loadout], count: int) -> list[Loadout]:
        """A weak family keeps its best, which may be a step away from a strong one."""
        families: Counter[Archetype] = Counter()
        archetypes: Counter[Archetype] = Counter()
        worth = {}
        for place, loadout in enumerate(ranked):
            families[family := self.stock.family(loadout)] += 1
            archetypes[archetype := self.stock.archetype(loadout)] += 1
            rarity = 4 if families[family] == 1 else 2 if archetypes[archetype] == 1 else 1
            worth[loadout] = place / rarity + max(0, archetypes[archetype] - count // 4) * 4
        kept = set(sorted(ranked, key=worth.__getitem__)[:count])
        return [loadout for loadout in ranked if loadout in kept]

    def sharpen(self, duels: int, most: int) -> Run[None]:
        """More duels among the leaders, then for any others that only now look like leaders."""
        for _pass in range(2):
            yield from self.meet(self.contenders[:most], duels)
            self._rank()

    def meet(self, loadouts: Sequence[Loadout], duels: int) -> Run[bool]:
        """Until each pair has fought about that many duels."""
        return self._top_up((one, loadouts[:place], duels) for place, one in enumerate(loadouts))

    def face(self, mix: Mix, duels: int, least: float) -> Run[bool]:
        """Until each leader that scores `least` against the mix has fought it about that many duels."""
        shares = dict(mix)
        scores = self.table(self.leaders) @ [shares.get(one, 0) for one in self.leaders]
        near = [one for one, score in zip(self.leaders, scores.round(4), strict=True) if score >= least]
        members = list(shares)
        return self._top_up(
            (one, [other for other in near if other not in members[: place + 1]], round(duels * share))
            for place, (one, share) in enumerate(mix)
        )

    def _top_up(self, wanted: Iterable[tuple[Loadout, Sequence[Loadout], int]]) -> Run[bool]:
        """Each loadout against some others, until they have fought about so many duels. Gives whether any had to."""
        trials = []
        for one, others, duels in wanted:
            enough = self.expedition.scaled(duels, FIRST_LOOK) * 0.75
            if short := [other for other in others if self.between(other, one).duels < enough]:
                trials.append(self.expedition.trial([(one, 1)], short, duels))
        for trial, standings in zip(trials, (yield from self.expedition.measure(trials)), strict=True):
            for other, standing in standings.items():
                one = trial.mix[0][0]
                self._met[other, one] = self.between(other, one).plus(standing)
                self._met[one, other] = self._met[other, one].mirrored()
        return bool(trials)

    def between(self, one: Loadout, other: Loadout) -> Showing:
        return self._met.get((one, other), Showing())

    def table(self, loadouts: Sequence[Loadout]) -> Scores:
        return np.array([[0.5 if a == b else self._met[a, b].score for b in loadouts] for a in loadouts])

    def mix(self, tolerance: float) -> Mix:
        return _mix_of(self.contenders, softened(self.table(self.contenders), tolerance))

    def final_mix(self, slack: float) -> Mix:
        _items, holders = holders_among(self.leaders)
        return _mix_of(self.leaders, most_varied(self.table(self.leaders), holders, slack))

    def within(self, loadouts: Sequence[Loadout], reach: float) -> list[Loadout]:
        """Those that score no further than that below a half against their own mix."""
        table = self.table(loadouts)
        scores = (table @ softened(table, 0.02)).round(4)
        return [one for one, score in zip(loadouts, scores, strict=True) if score >= 0.5 - reach]

    def archetypes(self) -> list[list[Loadout]]:
        """The contenders by archetype, the strongest first."""
        return grouped(self.contenders, self.stock.archetype)

    def champions(self) -> list[Loadout]:
        """The best of each family."""
        return [members[0] for members in grouped(self.contenders, self.stock.family)]

    def _rank(self) -> None:
        table = self.table(self.contenders)
        scores = (table @ softened(table, 0.03)).round(4)
        self.contenders = [self.contenders[place] for place in np.argsort(-scores, kind="stable")]


def grouped(ranked: Iterable[Loadout], key: Callable[[Loadout], tuple[Item, ...]]) -> list[list[Loadout]]:
    """The groups, and the members of each, keep the order."""
    groups: dict[tuple[Item, ...], list[Loadout]] = {}
    for loadout in ranked:
        groups.setdefault(key(loadout), []).append(loadout)
    return list(groups.values())


def holders_among(loadouts: Sequence[Loadout]) -> tuple[list[Item], Scores]:
    """Their items, and for each a row with a 1 for each loadout that holds it."""
    items = list(dict.fromkeys(item for loadout in loadouts for item in loadout.items))
    return items, np.array([[item in loadout.items for loadout in loadouts] for item in items], float)


def _mix_of(loadouts: Sequence[Loadout], shares: Scores) -> Mix:
    # Rounding keeps a machine's last digits out of the tasks that follow.
    shares = shares.round(3)
    shares[shares < min(LEAST_SHARE, shares.max())] = 0
    mix = [(one, share) for one, share in zip(loadouts, (shares / shares.sum()).tolist(), strict=True) if share]
    return sorted(mix, key=lambda pair: -pair[1])
