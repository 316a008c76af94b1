"""What the simulated players know of builds. They share it, as real ones do through the gallery.

Fighting every match would take minutes. So each fighter meets each house build a few times, and matches are drawn
from those duels.
"""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from battle.game.builds.fitting import blank_loadout, equipped, patched
from battle.game.shop.items import Item
from battle.lab.jobs.tasks import Meter
from battle.simulator import DEFAULT_MAP, Gauntlet, Roster
from battle.simulator.roster import FOUGHT, Fought
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.house import fielded_builds
from workshop.content.loadouts import Loadout, Usable, is_legal

MOST_OPPONENTS = 24
TRIAL_DUELS = 24
DUELS_AN_OPPONENT = 12
GAUNTLET_RUNS = 6
ADMIRED = 3
WORTH_A_CHANGE = 0.02

Outcomes = list[int | None]
"""Each duel's margin: 1 won, 0 drawn, -1 lost. None where it was stopped."""


def house_field(catalogue: Catalogue) -> list[Entry]:
    """The house builds that the ladder would field. Of very many, some from all along the climb stand for the rest."""
    field = sorted(fielded_builds(catalogue), key=lambda build: build["start_rating"])
    count = min(len(field), MOST_OPPONENTS)
    return [field[place * len(field) // count] for place in range(count)]


class Scouting:
    def __init__(self, catalogue: Catalogue, maps: Sequence[str], seed: int, meter: Meter) -> None:
        self._catalogue, self._maps, self._seed, self._meter = catalogue, maps, seed, meter
        self._roster, self._chance = Roster(catalogue), Random(seed)
        house = house_field(catalogue)
        self.field = [Loadout.of(build) for build in house]
        self.start_ratings: list[int] = [build["start_rating"] for build in house]
        self._promise: dict[Loadout, float] = {}
        """From a short trial, which decides what is worth a longer one."""
        self._strength: dict[Loadout, float] = {}
        self._outcomes: dict[Loadout, list[Outcomes]] = {}
        self._waves: dict[Loadout, list[int | None]] = {}
        self._try_out(self.field)
        self._admired = sorted(self.field, key=lambda loadout: -self._promise[loadout])[:ADMIRED]
        self.wished = {entry["uid"] for loadout in self._admired for _kind, entry in loadout.entries(catalogue)}
        """What the strongest house builds are made of."""

    def outcomes(self, fighter: Loadout) -> list[Outcomes]:
        """Against each of the field."""
        return self._outcomes[fighter]

    def waves(self, fighter: Loadout) -> list[int | None]:
        """How many each of some gauntlet runs cleared. None where it was stopped."""
        if fighter not in self._waves:
            gauntlet = Gauntlet(self._catalogue, {**fighter.values, "id": ""}, map_id=DEFAULT_MAP)
            runs = gauntlet.run(GAUNTLET_RUNS, self._seed, threads=1)
            self._waves[fighter] = np.where(runs.were_stopped, np.array(None), runs.waves).tolist()
        return self._waves[fighter]

    def best_for(self, fighter: Loadout | None, owns: Usable) -> Loadout | None:
        """The strongest known build that the player owns, if it is clearly better than their own."""
        to_beat = self._strength[fighter] + WORTH_A_CHANGE if fighter else -np.inf
        better = [loadout for loadout, strength in self._strength.items() if strength > to_beat]
        better.sort(key=lambda loadout: -self._strength[loadout])
        return next((loadout for loadout in better if is_legal(self._catalogue, loadout, usable=owns)), fighter)

    def experiment(self, fighter: Loadout | None, owns: Usable, new_items: Sequence[Item]) -> None:
        """Tries new items in the fighter, and house builds as far as they are owned. The best becomes known."""
        catalogue = self._catalogue
        if fighter:
            copies = [patched(loadout.values, catalogue, owns, by="id") for loadout in self._admired]
            copies += [loadout for loadout in self.field if is_legal(catalogue, loadout, usable=owns)]
            ideas = [*copies, *(idea for item in new_items for idea in self._fitted(fighter, item, owns))]
        else:
            ideas = [blank_loadout(catalogue, owns), *self.field]
        ideas = [idea for idea in ideas if idea not in self._strength and self._is_usable(idea, owns)]
        self._try_out(ideas)
        best = max(ideas, key=self._promise.__getitem__, default=None)
        if best and (not fighter or self._promise[best] > self._promise[fighter]):
            fought = self._fight([best], DUELS_AN_OPPONENT, first=TRIAL_DUELS)[0]
            margins = np.where(fought["stopped"], np.array(None), fought["points"].astype(int) - 1)
            self._outcomes[best], self._strength[best] = margins.tolist(), _worth(fought)

    def _is_usable(self, loadout: Loadout, owns: Usable) -> bool:
        return all(loadout.parts) and is_legal(self._catalogue, loadout, usable=owns)

    def _fitted(self, fighter: Loadout, item: Item, owns: Usable) -> Iterator[Loadout]:
        """With the item, giving up as few cards as make room for it."""
        for kept in range(len(fighter.deck), -1, -1):
            slots = sorted(self._chance.sample(range(len(fighter.deck)), kept))
            idea = equipped(fighter._replace(deck=tuple(fighter.deck[n] for n in slots)), self._catalogue, item, owns)
            if idea != fighter and self._is_usable(idea, owns):
                yield idea
                return

    def _try_out(self, loadouts: Sequence[Loadout]) -> None:
        if new := [loadout for loadout in dict.fromkeys(loadouts) if loadout not in self._promise]:
            fought = self._fight(new, TRIAL_DUELS // max(1, len(self.field)), first=0)
            self._promise |= zip(new, map(_worth, fought), strict=True)

    def _fight(self, loadouts: Sequence[Loadout], duels: int, first: int) -> Fought:
        """[loadout, opponent, duel]. All loadouts meet the same seeds and maps, so luck tells them apart less."""
        own, others = (np.array([*map(self._roster.enter, side)], int) for side in (loadouts, self.field))
        places, indexes = np.indices((len(others), duels))
        fought = np.zeros((len(own), *places.shape), FOUGHT)
        for number, arena in enumerate(self._maps):
            if (here := (places + indexes) % len(self._maps) == number).any():
                seeds = (self._seed + places[here]) % 2**31
                fought[:, here] = self._roster.fight(
                    own[:, None], others[places[here]], seeds, first + indexes[here], arena, progress=self._meter.check
                )
        return self._meter.count(fought)


def _worth(fought: Fought) -> float:
    """The score, and half the lead in HP, which still tells builds apart when they all win or all lose."""
    return float((fought["points"] + fought["lead"]).mean() / 2) if fought.size else 0
