"""Which recipes a deck's cards set off."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from operator import contains

from workshop.content.catalogue import Entry, Library
from workshop.specs.enums import RecipeMatch, Topology


@dataclass(frozen=True)
class Link:
    """A recipe that is active among two or three slots."""

    recipe: Entry
    slots: tuple[int, ...]
    """From low to high."""
    tags: tuple[str, ...]
    """The one that each of them gives."""

    @property
    def later(self) -> int:
        """The slot with which the result spell is cast."""
        return self.slots[-1]


def neighbours(core: Entry) -> list[tuple[int, int]]:
    """Each pair of slots that touch, the lower first."""
    size = core["slots"]
    width = core["columns"] if core["topology"] == Topology.MATRIX else size
    pairs = {(slot - 1, slot) for slot in range(size) if slot % width}
    pairs |= {(slot - width, slot) for slot in range(width, size)}
    if core["topology"] == Topology.CIRCUIT and size > 1:
        pairs.add((0, size - 1))
    return sorted(pairs)


def _threes(pairs: list[tuple[int, int]]) -> list[tuple[int, ...]]:
    """Each three slots of which one touches both others."""
    return sorted({tuple(sorted(slots)) for one, other in combinations(pairs, 2) if len(slots := {*one, *other}) == 3})


def find_links(library: Library, core: Entry, cards: Sequence[Entry | None]) -> list[Link]:
    tags = [set(card["element_tags"]) if card else set() for card in cards]
    present = set().union(*tags)
    if not present:
        return []
    touching = neighbours(core)
    links = []
    for recipe in library.recipes_among(present):
        pattern, adjacent = recipe["pattern"], recipe["match"] == RecipeMatch.ADJACENT
        tagged = [slot for slot, held in enumerate(tags) if not held.isdisjoint(pattern)]
        pairs = [pair for pair in touching if pair[0] in tagged and pair[1] in tagged]
        for slots in (
            (pairs if len(pattern) == 2 else _threes(pairs)) if adjacent else combinations(tagged, len(pattern))
        ):
            held = [tags[slot] for slot in slots]
            if order := next((order for order in permutations(pattern) if all(map(contains, held, order))), None):
                links.append(Link(recipe, slots, order))
                if not adjacent:
                    break
    return links
