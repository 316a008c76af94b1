"""Makes and varies loadouts that a player could field."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from battle.lab.studies.searching.stock import Item, Stock
from workshop.content.loadouts import PART_SLOTS, Loadout, is_legal, surpluses
from workshop.specs.enums import SpellType

T = TypeVar("T")
Deck = list[str | None]
MOST_OF_A_KIND = 48
DECK_MOVES = (
    ("replace",) * 5
    + ("insert", "copy", "move", "substitute", "double") * 2
    + ("remove", "blank", "repeat", "swap", "end")
)
RECAST = {SpellType.ACTION: 0.85, SpellType.TRIGGER: 0.5, SpellType.MODIFIER: 0.15, SpellType.LOGIC: 0.1}
"""The chance that a card gives way. What multiplies one action usually multiplies another."""


class Breeder:
    def __init__(self, stock: Stock, seed: int) -> None:
        self.stock, self.random = stock, Random(seed).random
        self._cards, self._cheapest = stock.ids["spell"], stock.cheapest
        self._actions = [card for card in self._cards if card in stock.actions] or self._cards
        self._supports = [card for card in self._cards if card not in stock.actions] or self._cards
        by_type: dict[int, list[str]] = {}
        for card in self._cards:
            by_type.setdefault(stock.entries["spell", card]["type"], []).append(card)
        self._alike = {card: cards for cards in by_type.values() for card in cards}
        self._cores = stock.ids["core"] if self._cards else []

    def below(self, count: int) -> int:
        # Only random() itself is promised to give the same numbers in every Python.
        return int(self.random() * count)

    def any_of(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def any_parts(self) -> tuple[str, ...]:
        return tuple(self.any_of(self.stock.ids[kind]) for kind in PART_SLOTS)

    def fresh(self, parts: tuple[str, ...], core: str | None) -> Loadout:
        """A new deck on those parts. Most repeat a few cards, since a combination shows best where it multiplies."""
        if not (size := Loadout(parts, core).deck_size(self.stock.library)) or not self._cards:
            return self.fitted(Loadout(self.any_parts()))
        match self.below(9):
            case 0 | 1:
                deck = [card for _ in range(size) for card in self._group()]
            case 2:
                few = [*self._group(), *self._group()]
                deck = [self.any_of(few) for _ in range(size)]
            case 3:
                deck = (self._group() + self._group()) * size
            case 4:
                support, action = self._group(1)
                deck = [support] * self.below(size) + self._group(1)[:1] + [action] * size
            case 5 if self.stock.recipes:
                deck = self._recipe() * size
            case _:
                deck = self._group(self.any_of((1, 1, 1, 2))) * size
        if self.random() < 0.5:
            deck = deck[: max(0, size - 1 - self.below(2))] + self._group(0)
        return self.fitted(Loadout(parts, core, tuple(deck)))

    def _group(self, supports: int | None = None) -> list[str]:
        """An action, after some cards of other types."""
        count = self.any_of((0, 0, 1, 1, 2, 3)) if supports is None else supports
        return [*(self.any_of(self._supports) for _ in range(count)), self.any_of(self._actions)]

    def _recipe(self) -> list[str]:
        """Players read the recipes. Chance would seldom join their cards, and part of one is worth nothing."""
        return self._shuffled([self.any_of(cards) for cards in self.any_of(self.stock.recipes)])

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _item: self.random())

    def recast(self, model: Loadout) -> Loadout:
        """The same contraption from other cards: each may give way, in all its slots, to another of its type."""
        cast = {
            card: self.any_of(self._alike[card])
            for card in dict.fromkeys(model.deck)
            if card in self._alike and self.random() < RECAST[self.stock.entries["spell", card]["type"]]
        }
        return self.fitted(model._replace(deck=tuple(card and cast.get(card, card) for card in model.deck)))

    def leap(self, mother: Loadout, father: Loadout) -> Loadout:
        """Another action and one more change at once. Between two combinations lie decks that have neither."""
        deck = list(mother.deck)
        actions = [place for place, card in enumerate(deck) if card in self.stock.actions]
        if not actions:
            return self.child(mother, father)
        deck[self.any_of(actions)] = self.any_of(self._actions)
        supports = [place for place in range(len(deck)) if place not in actions]
        if supports and self.random() < 0.6:
            inherited = [card for card in father.deck if card in self._supports] if self.random() < 0.5 else []
            deck[self.any_of(supports)] = self.any_of(inherited or self._supports)
        else:
            deck[self.any_of(actions)] = self.any_of(self._actions)
        return self.fitted(mother._replace(deck=tuple(deck)))

    def child(self, mother: Loadout, father: Loadout) -> Loadout:
        if self.random() < 0.1 and mother.deck:
            return self.recast(mother)
        loadout = mother
        for _ in range(self.any_of((1, 1, 1, 2, 2, 3))):
            loadout = self._mutated(loadout, father)
        return self.fitted(loadout)

    def _mutated(self, loadout: Loadout, donor: Loadout) -> Loadout:
        parts, core, deck = loadout
        move = self.random() if self._cores else self.random() * 0.15
        if move < 0.12:
            kind = self.any_of(list(PART_SLOTS))
            return loadout.with_item(kind, self.any_of(self.stock.ids[kind]))
        if move < 0.15:
            return Loadout(donor.parts, core, deck)
        if move < 0.17 or not core:
            return Loadout(parts, self.any_of([None, *self._cores]), deck or donor.deck or (self.any_of(self._cards),))
        if move < 0.3 and donor.deck:
            start, place = self.below(len(donor.deck)), self.below(len(deck) + 1)
            piece = donor.deck[start : start + 2 + self.below(3)]
            if self.random() < 0.5:
                return Loadout(parts, core, (*deck[:place], *donor.deck[start:]))
            return Loadout(parts, core, (*deck[:place], *piece, *deck[place + len(piece) :]))
        if move > 0.97 and self.stock.recipes:
            place, cards = self.below(len(deck) + 1), self._recipe()
            return Loadout(parts, core, (*deck[: max(0, place - len(cards))], *cards, *deck[place:]))
        card = self.any_of(donor.deck) if donor.deck and self.random() < 0.4 else self.any_of(self._cards)
        return Loadout(
            parts, core, tuple(self._changed([*deck] or [None], loadout.deck_size(self.stock.library), card))
        )

    def _changed(self, deck: Deck, size: int, card: str | None) -> Deck:
        place, other = self.below(len(deck)), self.below(len(deck))
        match self.any_of(DECK_MOVES):
            case "replace":
                deck[place] = card
            case "insert":
                deck.insert(self.below(len(deck) + 1), card if self.random() < 0.7 else deck[other])
                if len(deck) > size:
                    del deck[self.below(len(deck))]
            case "copy":
                deck[place] = deck[other]
            case "move":
                deck.insert(other, deck.pop(place))
            case "swap":
                deck[place], deck[other] = deck[other], deck[place]
            case "substitute":
                deck = [card if held == deck[place] else held for held in deck]
            case "remove":
                del deck[place]
            case "blank":
                deck[place] = None
            case "double":
                piece = deck[place : place + 1 + self.below(3)]
                deck[place:place] = piece
                while len(deck) > size and self.random() < 0.8:
                    del deck[self.below(len(deck))]
            case "end":
                deck[max(place, other) :] = [card]
            case "repeat":
                deck = deck[min(place, other) : max(place, other) + 1] * size
        return deck

    def fitted(self, loadout: Loadout, kept: Item | None = None) -> Loadout:
        """Drops surplus copies, then cheapens parts but `kept`, and drops cards only if it must, until it is legal."""
        library = self.stock.library
        cheapest = self._cheapest.with_item(*kept) if kept and kept[0] in PART_SLOTS else self._cheapest
        if cheapest != self._cheapest and not self.stock.allows(cheapest):
            cheapest = self._cheapest
        while True:
            parts, core, deck = loadout.trimmed(library)
            loadout = Loadout(parts, core if deck or (core and library.entry("core", core)["traits"]) else None, deck)
            if is_legal(library, loadout, budget=self.stock.budget):
                return loadout
            if extra := {slot for surplus in surpluses(loadout.cards(library)) for slot in surplus.slots}:
                deck = tuple(card for slot, card in enumerate(deck) if slot not in extra)
            elif dear := [place for place, part in enumerate(parts) if part != cheapest.parts[place]]:
                place = self.any_of(dear)
                parts = (*parts[:place], cheapest.parts[place], *parts[place + 1 :])
            else:
                place = self.below(len(deck))
                deck = deck[:place] + deck[place + 1 :]
            loadout = Loadout(parts, core, deck)

    def some_of(self, items: Sequence[T], most: int) -> list[T]:
        return list(items) if len(items) <= most else self._shuffled(items)[:most]

    def other_decks(self, loadout: Loadout) -> Iterator[Loadout]:
        """The loadouts that are one core or card away. Some may be illegal."""
        parts, core, deck = loadout
        yield from (loadout.with_item("core", key) for key in self.some_of(self.stock.ids["core"], MOST_OF_A_KIND))
        for card in self.some_of(self._cards, MOST_OF_A_KIND):
            yield from self.placings(loadout, card)
        yield from (Loadout(parts, core, deck[:place] + deck[place + 1 :]) for place in range(len(deck)))
        yield from reorderings(loadout)

    def replacements(self, loadout: Loadout, item: Item) -> Iterator[Loadout]:
        """With each other item of its kind in that one's place."""
        kind, old = item
        for new in self.some_of([key for key in self.stock.ids[kind] if key != old], MOST_OF_A_KIND):
            deck = tuple(new if card == old else card for card in loadout.deck)
            yield loadout._replace(deck=deck) if kind == "spell" else loadout.with_item(kind, new)

    def placings(self, loadout: Loadout, card: str) -> Iterator[Loadout]:
        """The card in place of each other, of the last few, or of all copies of each; and between each two."""
        parts, core, deck = loadout
        for place in range(len(deck) + 1):
            yield Loadout(parts, core, (*deck[:place], card, *deck[place + 1 :]))
            yield Loadout(parts, core, (*deck[:place], card, *deck[place:]))
        for place in range(max(0, len(deck) - 3), len(deck) - 1):
            yield Loadout(parts, core, (*deck[:place], card))
        for old in dict.fromkeys(deck):
            yield Loadout(parts, core, tuple(card if held == old else held for held in deck))


def reorderings(loadout: Loadout) -> Iterator[Loadout]:
    """With one card moved."""
    deck = loadout.deck
    for place, moved in enumerate(deck):
        rest = deck[:place] + deck[place + 1 :]
        yield from (loadout._replace(deck=(*rest[:to], moved, *rest[to:])) for to in range(len(deck)))
