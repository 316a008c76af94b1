"""Which recipes a deck's cards set off."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from workshop.content.catalogue import Entry, Library
from workshop.specs.enums import RecipeMatch, Topology


@dataclass(frozen=True)
class Link:
    """A recipe that is active between two slots. Its result spell is cast with the later one."""

    recipe: Entry
    earlier: int
    later: int


def neighbours(core: Entry) -> list[tuple[int, int]]:
    """Each pair of slots that touch, the lower first."""
    size = core["slots"]
    width = core["columns"] if core["topology"] == Topology.MATRIX else size
    pairs = {(slot - 1, slot) for slot in range(size) if slot % width}
    pairs |= {(slot - width, slot) for slot in range(width, size)}
    if core["topology"] == Topology.CIRCUIT and size > 1:
        pairs.add((0, size - 1))
    return sorted(pairs)


def find_links(library: Library, core: Entry, cards: Sequence[Entry | None]) -> list[Link]:
    tags = [set(card["element_tags"]) if card else set() for card in cards]
    present = set().union(*tags)
    if not present:
        return []
    touching = neighbours(core)
    links = []
    for recipe in library.recipes_among(present):
        one, other = recipe["pattern"]
        adjacent = recipe["match"] == RecipeMatch.ADJACENT
        for earlier, later in touching if adjacent else combinations(range(len(cards)), 2):
            if (one in tags[earlier] and other in tags[later]) or (other in tags[earlier] and one in tags[later]):
                links.append(Link(recipe, earlier, later))
                if not adjacent:
                    break
    return links
