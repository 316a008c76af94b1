"""One search for what beats a mix: try many loadouts, breed the best, then compare the winner with its neighbours."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import orjson
from pydantic import TypeAdapter

from battle.lab.jobs.rounds import Result, Round, Run
from battle.lab.jobs.tasks import Content, Meter, Task
from battle.lab.studies.searching.assembling import BUILDS_A_LAP, DUELS_A_LAP, Assembler
from battle.lab.studies.searching.breeding import MOST_OF_A_KIND, Breeder
from battle.lab.studies.searching.proving import TELLING_DUELS, Mix, ProvingGround, emptied
from battle.lab.studies.searching.stock import Conditions, Item, Stock
from workshop.content.archetypes import Archetype
from workshop.content.loadouts import PART_SLOTS, Loadout

SURVIVORS = 10
OF_ONE_FAMILY = 5
WIDE_SURVIVORS = 64
LEAPS = 0.4
ODD_BODIES = 0.5
"""Some decks work only on parts that no strong build has."""
BROOD = 96
MOST_POLISHES = 3
STEPS_FOR_A_DUEL = 4
"""A careless polish also looks at fewer neighbours."""
SLIGHT_GAIN = 0.03
LEAD_IN_SIFTING, LEAD_AT_THE_END = 0.4, 0.1
"""The HP margin tells more than a win does in a few duels, but in the end only wins count."""
DUELS_A_CANDIDATE = 5
DUELS_OF_NEIGHBOURS = 5000
LOADOUTS = TypeAdapter(list[Loadout])


@dataclass(frozen=True)
class Search(Task):
    """Answers with its best loadouts, the very best first, and each of another archetype."""

    is_mostly_python = True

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
    recasts: int = 0
    """Decks like those of the starts, but of other cards."""
    generations: int = 0
    refit: int = 0
    """Laps of choosing the winner's parts."""
    polish: int = 0
    """The duels in the last lap of comparing the winner with the decks near it. 0 leaves that out."""
    finds: int = 1

    @property
    def size(self) -> int:
        candidates = len(self.starts) * 8 + self.fresh + self.recasts + self.generations * BROOD
        polishing = DUELS_OF_NEIGHBOURS + self.polish * 8 if self.polish else 0
        return candidates * DUELS_A_CANDIDATE + self.refit * BUILDS_A_LAP * DUELS_A_LAP + polishing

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
        self._select([self.breeder.recast(self.breeder.any_of(self.survivors)) for _ in range(self.task.recasts)], 2)
        for _generation in range(self.task.generations):
            self._select([self._child() for _ in range(BROOD)], 2)
        self.ground.worth_of_lead, care = LEAD_AT_THE_END, self.task.care
        self.survivors = [*self.ground.race(self.survivors, 12 * care, 48 * care, 2), *self.survivors]
        self._polish()
        return self._without_riders(_varied(self.survivors, self.stock.archetype, 1)[: self.task.finds])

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
        return [self.breeder.fitted(way, self.task.holding) for way in ways]

    def _fresh(self) -> Loadout:
        breeder, holding = self.breeder, self.task.holding
        is_odd = self.task.is_wide and breeder.random() < ODD_BODIES
        parts = breeder.any_parts() if is_odd else breeder.any_of(self._bodies)
        core = holding[1] if holding and holding[0] == "core" else breeder.any_of([None, *self.stock.ids["core"]])
        loadout = breeder.fresh(parts, core)
        return loadout if self._holds_item(loadout) else breeder.any_of(self._given_item(loadout))

    def _child(self) -> Loadout:
        breeder = self.breeder
        mother = self.survivors[int(breeder.random() ** 2 * len(self.survivors))]
        breed = breeder.leap if self.task.is_wide and breeder.random() < LEAPS else breeder.child
        return breed(mother, breeder.any_of(self.survivors + self.starts))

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
        ranked = self.ground.ranked(self.survivors + best)
        self.survivors = _varied(ranked, self.stock.family, OF_ONE_FAMILY)[:SURVIVORS]

    def _acting(self, loadouts: list[Loadout]) -> list[Loadout]:
        """Those in which a card that must be held does more than ride along."""
        if not self.task.holding or self.task.holding[0] != "spell":
            return loadouts
        card = self.task.holding[1]
        riders = self.ground.riders(loadouts, card)
        return [one for one, slots in zip(loadouts, riders, strict=True) if card in emptied(one, slots).deck]

    def _polish(self) -> None:
        """The parts and the deck in turn, since the best of either depends on the other."""
        ground = self.ground
        for step in range(MOST_POLISHES):
            if self.task.refit:
                self._challenge(self._refits(step), 48)
            best = self.survivors[0]
            if self.task.polish:
                self._challenge(self._decks_near(best), self.task.polish // 4)
            if ground.fitness(self.survivors[0]) - ground.fitness(best) < SLIGHT_GAIN:
                break

    def _challenge(self, rivals: list[Loadout], duels: int) -> None:
        self.ground.worth_of_lead = LEAD_AT_THE_END
        self.survivors = [*self.ground.race([self.survivors[0], *rivals], duels, duels * 4, 2), *self.survivors]

    def _refits(self, step: int) -> list[Loadout]:
        """Other parts for the decks of the best family."""
        stock, task, best = self.stock, self.task, self.survivors[0]
        parts = []
        for kind, own in zip(PART_SLOTS, best.parts, strict=True):
            others = [key for key in stock.ids[kind] if key != own and (kind, key) not in task.lacking]
            parts.append([own] if task.holding == (kind, own) else [own, *self.breeder.some_of(others, MOST_OF_A_KIND)])
        kin = (one._replace(parts=best.parts) for one in self.survivors if stock.family(one) == stock.family(best))
        self.ground.worth_of_lead = LEAD_IN_SIFTING
        assembler = Assembler(stock, parts, list(dict.fromkeys(kin)), task.seed + step)
        # The assembler takes parts to add up, and so misses the last one of a set that works only together.
        swaps = (best.with_item(kind, key) for kind, keys in zip(PART_SLOTS, parts, strict=True) for key in keys[1:])
        return [*assembler.best(self.ground, task.refit, 9), *self.ground.race(filter(stock.allows, swaps), 12, 24, 3)]

    def _decks_near(self, best: Loadout) -> list[Loadout]:
        """Most changes to a deck ruin it, and a few duels show that."""
        trimmed = dict.fromkeys(one.trimmed(self.stock.library) for one in self.breeder.other_decks(best))
        steps = self.breeder.some_of(self._untried(list(trimmed)), self.task.polish * STEPS_FOR_A_DUEL)
        legal = [one for one in (self.breeder.fitted(one, self.task.holding) for one in steps) if self._holds_item(one)]
        self.ground.worth_of_lead = LEAD_IN_SIFTING
        return self._acting(self.ground.race(legal, 6, 48, 12))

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


def _varied(ranked: list[Loadout], sort_of: Callable[[Loadout], Archetype], most: int) -> list[Loadout]:
    seen: Counter[Archetype] = Counter()
    kept = []
    for loadout in ranked:
        seen[sort := sort_of(loadout)] += 1
        if seen[sort] <= most:
            kept.append(loadout)
    return kept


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
