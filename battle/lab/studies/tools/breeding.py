"""Makes and varies loadouts that a player could field."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import ITEM_KINDS, PART_SLOTS, Loadout, is_legal, surpluses, unlocked_at

T = TypeVar("T")


class Breeder:
    def __init__(self, catalogue: Catalogue, budget: int, level: int, seed: int) -> None:
        self.catalogue, self.budget, self._random = catalogue, budget, Random(seed)
        self._usable = unlocked_at(level)
        unlocked = {
            kind: [e for e in catalogue.every(kind) if self._usable(e) and e["point_cost"] <= budget]
            for kind in ITEM_KINDS
        }
        self.stock = {
            kind: [entry["id"] for entry in sorted(entries, key=lambda entry: entry["point_cost"])]
            for kind, entries in unlocked.items()
        }

    def any_of(self, items: Sequence[T]) -> T:
        # Only random() itself is promised to give the same numbers in every Python.
        return items[int(self._random.random() * len(items))]

    def is_possible(self) -> bool:
        return all(self.stock[kind] for kind in PART_SLOTS) and self.allows(self._cheapest)

    def allows(self, loadout: Loadout) -> bool:
        return is_legal(self.catalogue, loadout, budget=self.budget, usable=self._usable)

    def cost(self, loadout: Loadout) -> int:
        return loadout.points(self.catalogue)

    def fresh(self) -> Loadout:
        core = self.any_of([None, *self.stock["core"]])
        slots = self._cheapest._replace(core=core).deck_size(self.catalogue)
        cards = self.any_of(range(slots)) + 1 if core and self.stock["spell"] else 0
        parts = tuple(self.any_of(self.stock[kind]) for kind in PART_SLOTS)
        return self._fitted(Loadout(parts, core, tuple(self.any_of(self.stock["spell"]) for _ in range(cards))))

    def brood(self, parents: list[Loadout], size: int) -> list[Loadout]:
        """The parents and their children, all different. Fewer than `size` where few loadouts exist."""
        family = dict.fromkeys(parents)
        for _ in range(size * 5):
            if len(family) < size:
                family[self.child(self.any_of(parents), self.any_of(parents))] = None
        return list(family)

    def child(self, mother: Loadout, father: Loadout) -> Loadout:
        loadout = mother
        if self.any_of(range(3)) == 0:
            loadout = mother._replace(parts=tuple(map(self.any_of, zip(mother.parts, father.parts, strict=True))))
        for _ in range(self.any_of((1, 1, 2, 3))):
            loadout = self._mutated(loadout)
        return self._fitted(loadout)

    @property
    def _cheapest(self) -> Loadout:
        return Loadout(tuple(self.stock[kind][0] for kind in PART_SLOTS))

    def _mutated(self, loadout: Loadout) -> Loadout:
        move = self.any_of(("part",) * 4 + ("core", "insert", "insert", "replace", "replace", "remove", "move"))
        if move == "part" or not self.stock["spell"]:
            place, kind = self.any_of(list(enumerate(PART_SLOTS)))
            return loadout._replace(parts=_replaced(loadout.parts, place, self.any_of(self.stock[kind])))
        deck, card = list(loadout.deck), self.any_of(self.stock["spell"])
        if move == "core" or not loadout.core:
            return Loadout(loadout.parts, self.any_of([None, *self.stock["core"]]), loadout.deck or (card,))
        place = self.any_of(range(len(deck) + 1))
        taken = deck.pop(place) if move != "insert" and place < len(deck) else None
        if move == "move":
            deck.insert(self.any_of(range(len(deck) + 1)), taken or card)
        elif move != "remove":
            deck.insert(place, card)
        return loadout._replace(deck=tuple(deck))

    def _fitted(self, loadout: Loadout) -> Loadout:
        """Drops surplus copies, then drops cards and cheapens parts at random until the budget holds."""
        extra = {slot for surplus in surpluses(loadout.cards(self.catalogue)) for slot in surplus.slots}
        loadout = loadout._replace(deck=tuple(card for slot, card in enumerate(loadout.deck) if slot not in extra))
        while True:
            parts, core, deck = loadout.trimmed(self.catalogue)
            loadout = Loadout(parts, core if deck else None, deck)
            if self.allows(loadout):
                return loadout
            place = self.any_of(range(len(parts) + len(deck)))
            if place < len(parts):
                loadout = loadout._replace(parts=_replaced(parts, place, self._cheapest.parts[place]))
            else:
                slot = place - len(parts)
                loadout = loadout._replace(deck=deck[:slot] + deck[slot + 1 :])


def _replaced(parts: tuple[str, ...], place: int, part: str) -> tuple[str, ...]:
    return (*parts[:place], part, *parts[place + 1 :])
