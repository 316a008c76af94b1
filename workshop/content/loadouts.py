"""What a build is made of, and the one rule that says whether it may be fielded."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, PART_KINDS
from workshop.specs import Ref
from workshop.specs.base import filled_later
from workshop.specs.text import title_later

LOADOUT_SPECS = KINDS["build"].references
SLOT_SPECS = {spec.target: spec for spec in LOADOUT_SPECS if isinstance(spec, Ref)}
PART_SLOTS = {kind: spec.name for kind, spec in SLOT_SPECS.items() if kind in PART_KINDS}
ITEM_KINDS = (*PART_SLOTS, "core", "spell")

Usable = Callable[[Entry], bool]
"""Whether some player has a part, core or spell to build with."""
StoredLoadout = dict[str, Any]
"""A loadout's `values` with uids for ids, so that it outlives a rename: the JSON of players' builds and matches."""


class Loadout(NamedTuple):
    """Five parts in the order of PART_SLOTS, a core and a deck, all by id. An empty deck slot holds None."""

    parts: tuple[str, ...]
    core: str | None = None
    deck: tuple[str | None, ...] = ()

    @classmethod
    def of(cls, build: Entry) -> "Loadout":
        """From a build's entry, or anything else with the fields of `values`."""
        return cls(tuple(build[slot] for slot in PART_SLOTS.values()), build["core_id"], tuple(build["deck"]))

    @classmethod
    def from_stored(cls, library: Library, stored: StoredLoadout) -> "Loadout":
        """Raises Missing."""
        return cls.of(converted(stored, lambda kind, uid: library.entry(kind, uid, "uid")["id"]))

    def stored(self, library: Library) -> StoredLoadout:
        """Raises Missing."""
        return converted(self.values, lambda kind, key: library.entry(kind, key)["uid"])

    @property
    def values(self) -> dict[str, Any]:
        """As a build's fields, which is also how the API gives and takes it."""
        parts = dict(zip(PART_SLOTS.values(), self.parts, strict=True))
        return {**parts, "core_id": self.core, "deck": list(self.deck)}

    @property
    def items(self) -> list[tuple[str, str]]:
        """The kind and id of each part, the core and each card. A card appears once for each slot that holds it."""
        slots = [
            *zip(PART_SLOTS, self.parts, strict=True),
            ("core", self.core),
            *(("spell", card) for card in self.deck),
        ]
        return [(kind, key) for kind, key in slots if key]

    def entries(self, library: Library) -> list[tuple[str, Entry]]:
        """The `items`, looked up. Raises Missing."""
        return [(kind, library.entry(kind, key)) for kind, key in self.items]

    def points(self, library: Library) -> int:
        return sum(entry["point_cost"] for _kind, entry in self.entries(library))

    def deck_size(self, library: Library) -> int:
        """How many slots its core has."""
        return int(library.entry("core", self.core)["slots"]) if self.core else 0

    def cards(self, library: Library) -> list[Entry | None]:
        """What each slot holds. Raises Missing."""
        return [library.entry("spell", key) if key else None for key in self.deck]

    def with_item(self, kind: str, key: str) -> "Loadout":
        """A part or core replaces the one held. A card takes the first empty slot, or goes last."""
        if kind != "spell":
            return Loadout.of({**self.values, SLOT_SPECS[kind].name: key})
        slot = (*self.deck, None).index(None)
        return self._replace(deck=(*self.deck[:slot], key, *self.deck[slot + 1 :]))

    def trimmed(self, library: Library) -> "Loadout":
        """Without the cards that its core has no slot for, or empty slots at the end."""
        deck = self.deck[: self.deck_size(library)]
        while deck and deck[-1] is None:
            deck = deck[:-1]
        return self._replace(deck=deck)


def converted(values: Entry, convert: Callable[[str, str], str | None]) -> dict[str, Any]:
    """A build's loadout fields, with `convert(kind, key)` in place of each key."""
    return {spec.name: spec.converted(values[spec.name], partial(convert, spec.target)) for spec in LOADOUT_SPECS}


class Surplus(NamedTuple):
    """A spell of which a deck holds more than its most copies."""

    spell: Entry
    slots: list[int]
    """Those of the copies past the limit."""

    @property
    def cause(self) -> StrOrPromise:
        most = self.spell["max_copies"]
        words = {"spell": title_later(self.spell), "count": most + len(self.slots), "most": most}
        return filled_later(_("The deck has %(count)s copies of %(spell)s, and the limit is %(most)s."), **words)


def surpluses(cards: Iterable[Entry | None]) -> list[Surplus]:
    held: dict[str, tuple[Entry, list[int]]] = {}
    for slot, card in enumerate(cards):
        if card and card["max_copies"]:
            held.setdefault(card["id"], (card, []))[1].append(slot)
    return [Surplus(card, extra) for card, slots in held.values() if (extra := slots[card["max_copies"] :])]


def unworded_flaws(
    library: Library, loadout: Loadout, budget: int | None = None, usable: Usable | None = None
) -> Iterator[StrOrPromise]:
    """Why it may not be fielded: by anybody at any level or, given `usable`, by that player. Raises Missing.

    The budget is the tuning's unless one is given.
    """
    points, budget = loadout.points(library), library.tuning["point_budget"] if budget is None else budget
    if points > budget:
        yield filled_later(_("It costs %(points)s points, and the budget is %(budget)s."), points=points, budget=budget)
    if any(loadout.deck[loadout.deck_size(library) :]):
        yield _("The deck is longer than its core has slots.") if loadout.core else _("Cards need a core to hold them.")
    yield from (surplus.cause for surplus in surpluses(loadout.cards(library)))
    if usable:
        for kind, key in dict.fromkeys(loadout.items):
            if not usable(entry := library.entry(kind, key)):
                yield filled_later(_("You do not own %(item)s yet."), item=title_later(entry))


def flaws(
    library: Library, loadout: Loadout, *, budget: int | None = None, usable: Usable | None = None
) -> Iterator[str]:
    return map(str, unworded_flaws(library, loadout, budget, usable))


def is_legal(library: Library, loadout: Loadout, *, budget: int | None = None, usable: Usable | None = None) -> bool:
    return next(unworded_flaws(library, loadout, budget, usable), None) is None


def is_free(entry: Entry, level: int) -> bool:
    return not entry["price"] and entry["unlock_level"] <= level


def unlocked_at(level: int) -> Usable:
    """What a player of that level has, once they have bought all that they may."""
    return lambda entry: bool(entry["unlock_level"] <= level)
