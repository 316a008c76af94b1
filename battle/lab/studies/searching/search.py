"""One search for what beats a mix: try many loadouts, breed the best, then compare the winner with its neighbours."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations

import orjson
from pydantic import TypeAdapter

from battle.lab.jobs.rounds import Result, Round, Run
from battle.lab.jobs.tasks import Content, Meter, Task
from battle.lab.studies.searching.breeding import MOST_OF_A_KIND, Breeder
from battle.lab.studies.searching.proving import TELLING_DUELS, Mix, ProvingGround, emptied
from battle.lab.studies.searching.stock import Conditions, Item, Stock
from workshop.content.loadouts import Loadout

SURVIVORS = 10
OF_ONE_FAMILY = 5
WIDE_SURVIVORS = 40
BROOD = 96
MOST_POLISHES = 3
STEPS_FOR_A_DUEL = 4
"""A careless polish also looks at fewer neighbours."""
SLIGHT_GAIN, CLEAR_GAIN = 0.025, 0.1
DUELS_A_CANDIDATE = 5
DUELS_OF_NEIGHBOURS = 5000
LOADOUTS = TypeAdapter(list[Loadout])


@dataclass(frozen=True)
class Search(Task):
    """Answers with its best loadouts, the very best first, and each of another family."""

    conditions: Conditions
    mix: Mix
    seed: int
    starts: Sequence[Loadout] = ()
    holding: Item | None = None
    """Only loadouts in which this acts."""
    lacking: Sequence[Item] = ()
    care: int = 1
    """How many times the usual duels each start gets."""
    is_wide: bool = False
    """Keeps many more decks alive, which pays only over many generations."""
    fresh: int = 0
    generations: int = 0
    polish: int = 0
    """The duels in the last lap of comparing the winner with its neighbours. 0 leaves that out."""
    finds: int = 1

    @property
    def size(self) -> int:
        candidates = len(self.starts) * 8 + self.fresh + self.generations * BROOD
        return candidates * DUELS_A_CANDIDATE + (DUELS_OF_NEIGHBOURS + self.polish * 30 if self.polish else 0)

    def answer(self, content: Content, meter: Meter) -> bytes:
        stock = Stock(self.conditions.library(content.draft, content.baseline), self.conditions)
        return orjson.dumps((_WideClimb if self.is_wide else _Climb)(self, stock, meter).run(), default=list)


def search(searches: Sequence[Search], so_far: Result | None, later: int) -> Run[list[list[Loadout]]]:
    """One round."""
    return [LOADOUTS.validate_json(answer) for answer in (yield Round(searches, so_far, later))] if searches else []


class _Climb:
    def __init__(self, task: Search, stock: Stock, meter: Meter) -> None:
        self.task, self.stock, self.breeder = task, stock, Breeder(stock, task.seed)
        self.ground = ProvingGround(stock.library, task.mix, task.conditions.maps, task.seed, meter)
        self.starts = [self.breeder.fitted(start) for start in task.starts if stock.holds(start)]
        models = [*(loadout for loadout, _share in task.mix), *self.starts, stock.cheapest]
        self._bodies = [loadout.parts for loadout in models if stock.holds(loadout)]
        self.survivors: list[Loadout] = []

    def run(self) -> list[Loadout]:
        self._select([held for start in self.starts for held in self._given_item(start)], 2 * self.task.care)
        self._select([self._fresh() for _ in range(self.task.fresh)], 2)
        if not self.survivors:
            return []
        for _generation in range(self.task.generations):
            self._select([self._child() for _ in range(BROOD)], 2)
        self.ground.worth_of_lead, care = 0.1, self.task.care
        self.survivors = [*self.ground.race(self.survivors, 12 * care, 48 * care, 2), *self.survivors]
        if self.task.polish:
            self._polish(self.task.polish)
        return self._without_riders(self._varied(self.survivors, 1)[: self.task.finds])

    def _given_item(self, loadout: Loadout) -> list[Loadout]:
        if unwanted := [item for item in self.task.lacking if item in loadout.items]:
            ways = [loadout]
            for item in unwanted:
                ways = [other for way in ways for other in self.breeder.replacements(way, item)]
                ways = self.breeder.some_of(ways, MOST_OF_A_KIND)
            return [self.breeder.fitted(way) for way in ways]
        match self.task.holding:
            case ("spell", card):
                hosts = (
                    [loadout] if loadout.core else [loadout._replace(core=key) for key in self.stock.ids["core"][:1]]
                )
                ways = [loadout, *(way for host in hosts for way in self.breeder.placings(host, card))]
            case (kind, key):
                ways = [loadout.with_item(kind, key)]
            case _:
                ways = [loadout]
        return [self.breeder.fitted(way) for way in ways]

    def _fresh(self) -> Loadout:
        breeder, holding = self.breeder, self.task.holding
        parts = breeder.any_of(self._bodies)
        core = holding[1] if holding and holding[0] == "core" else breeder.any_of([None, *self.stock.ids["core"]])
        loadout = breeder.fresh(parts, core)
        return loadout if self._holds_item(loadout) else breeder.any_of(self._given_item(loadout))

    def _child(self) -> Loadout:
        breeder = self.breeder
        mother = self.survivors[int(breeder.random() ** 2 * len(self.survivors))]
        return breeder.child(mother, breeder.any_of(self.survivors + self.starts))

    def _holds_item(self, loadout: Loadout) -> bool:
        items = loadout.items
        return self.task.holding in (None, *items) and not any(item in items for item in self.task.lacking)

    def _untried(self, loadouts: list[Loadout]) -> list[Loadout]:
        return [one for one in loadouts if one not in self.ground.tallies and self._holds_item(one)]

    def _select(self, candidates: list[Loadout], duels: int) -> None:
        if not (candidates := self._untried(candidates)):
            return
        best = self._acting(self.ground.race(candidates, duels, duels * 4, SURVIVORS))
        # Survivors got here partly by luck, which more duels take away.
        self.ground.measure(self.survivors[: SURVIVORS // 2], 12)
        self.survivors = self._varied(self.ground.ranked(self.survivors + best), OF_ONE_FAMILY)[:SURVIVORS]

    def _acting(self, loadouts: list[Loadout]) -> list[Loadout]:
        """Those in which a card that must be held does more than ride along."""
        if not self.task.holding or self.task.holding[0] != "spell":
            return loadouts
        card = self.task.holding[1]
        riders = self.ground.riders(loadouts, card)
        return [one for one, slots in zip(loadouts, riders, strict=True) if card in emptied(one, slots).deck]

    def _varied(self, ranked: list[Loadout], most: int) -> list[Loadout]:
        seen: Counter[tuple[Item, ...]] = Counter()
        kept = []
        for loadout in ranked:
            seen[family := self.stock.family(loadout)] += 1
            if seen[family] <= most:
                kept.append(loadout)
        return kept

    def _polish(self, duels: int) -> None:
        """Looks at decks again only after a clear gain, since they have ten times the neighbours that parts have."""
        with_decks = True
        for _step in range(MOST_POLISHES):
            best = self.survivors[0]
            self.survivors = [*self._best_near(best, duels, with_decks=with_decks), *self.survivors]
            gain = self.ground.fitness(self.survivors[0]) - self.ground.fitness(best)
            if gain < SLIGHT_GAIN:
                break
            with_decks = gain > CLEAR_GAIN

    def _best_near(self, best: Loadout, duels: int, *, with_decks: bool) -> list[Loadout]:
        """The best single steps, then their blends."""
        ground, breeder = self.ground, self.breeder

        def allowed(steps: Iterable[Loadout]) -> list[Loadout]:
            trimmed = dict.fromkeys(one.trimmed(self.stock.library) for one in steps)
            legal = [one for one in trimmed if self.stock.allows(one) and self._holds_item(one)]
            return breeder.some_of(legal, duels * STEPS_FOR_A_DUEL)

        # Most changes to a deck ruin it, and a few duels show that.
        decks = ground.race(self._untried(allowed(breeder.other_decks(best))), 4, 16, 20) if with_decks else []
        steps = [*allowed(breeder.other_parts(best)), *decks, *self.survivors[:4]]
        leading = self._acting(ground.race(steps, duels // 8, duels // 2, 8))
        blends = [
            reduce(breeder.blend, [breeder.any_of(leading) for _ in range(3)]) for _ in range(14 if leading else 0)
        ]
        return ground.race([best, *leading, *filter(self._holds_item, blends)], duels // 4, duels, 2)

    def _without_riders(self, loadouts: list[Loadout]) -> list[Loadout]:
        """Copies of a card may each be spare only while the others are there, so they go one at a time."""
        stripped = []
        for loadout in loadouts:
            while riders := self.ground.riders([loadout])[0]:
                if not self._holds_item(lighter := emptied(loadout, {max(riders)})):
                    break
                loadout = lighter
            closed = loadout._replace(deck=tuple(filter(None, loadout.deck)))
            with_gaps, without = self.ground.fight([loadout, closed], TELLING_DUELS)
            stripped.append(self.breeder.fitted(closed if (with_gaps == without).all() else loadout))
        return stripped


class _WideClimb(_Climb):
    """A deck survives as the best with some pair of cards, so half of a combination can wait for the other half."""

    def _select(self, candidates: list[Loadout], duels: int) -> None:
        if not (candidates := self._untried(candidates)):
            return
        ground = self.ground
        ground.measure(candidates, duels)
        hopeful = _best_with_a_pair(ground.ranked(candidates), max(WIDE_SURVIVORS, len(candidates) // 4))
        best = ground.race(hopeful, duels * 2, duels * 4, max(WIDE_SURVIVORS // 2, len(hopeful) // 3))
        ground.measure(self.survivors[:4], duels * 4)
        self.survivors = _best_with_a_pair(ground.ranked(self.survivors + best), WIDE_SURVIVORS)


def _best_with_a_pair(ranked: list[Loadout], most: int) -> list[Loadout]:
    seen: set[tuple[str, ...]] = set()
    kept = []
    for loadout in ranked:
        cards = tuple(sorted({card for card in loadout.deck if card}))
        pairs: set[tuple[str, ...]] = {*combinations(cards, 2)} if len(cards) > 1 else {cards or loadout.parts}
        if not pairs <= seen:
            seen |= pairs
            kept.append(loadout)
    return kept[:most]
