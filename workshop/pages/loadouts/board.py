"""Lays a deck out as a row, grid or ring, with its groups and resonances as lines between the slots."""

import math
from dataclasses import dataclass
from itertools import combinations, pairwise

from workshop.content.catalogue import Entry, Library
from workshop.content.decks import Group, read_deck
from workshop.content.loadouts import surpluses
from workshop.content.resonances import Link, neighbours
from workshop.content.summaries import card_text
from workshop.specs.enums import RecipeMatch, Topology

PITCH = 100
SLOTS_IN_A_LINE = 6
GROUP_TONES = 4
Point = tuple[float, float]


@dataclass
class CardPlace:
    slot: int
    card: Entry | None
    style: str
    summary: str
    warning: str
    is_surplus: bool


class DeckBoard:
    def __init__(self, library: Library, holder: Entry) -> None:
        """Of a build or an enemy, which may name a core or cards that are gone."""
        core, deck = library.get("core", holder["core_id"]) if holder["core_id"] else None, holder["deck"]
        found = {card["id"]: card for card in library.find("spell", {key for key in deck if key})}
        known = [key if key in found else None for key in deck]
        self.library, self.core = library, core
        self.lost_cards = [(slot, key) for slot, key in enumerate(deck) if key and key not in found]
        self.cards = [found[key] if key else None for key in known]
        self.surpluses = surpluses(self.cards)
        self.reading = read_deck(library, {**holder, "core_id": core and core["id"], "deck": known})
        self.size = len(self.reading.cards)
        self.is_ring = core is not None and core["topology"] == Topology.CIRCUIT and self.size > 2
        is_matrix = core is not None and core["topology"] == Topology.MATRIX
        self.columns = min(self.size or 1, core["columns"] if core and is_matrix else SLOTS_IN_A_LINE)
        self.points = self._ring() if self.is_ring else self._grid()
        self.width, self.height = (
            round(max((point[axis] for point in self.points), default=0) + PITCH / 2) for axis in (0, 1)
        )

    def _grid(self) -> list[Point]:
        return [
            ((slot % self.columns + 0.5) * PITCH, (slot // self.columns + 0.5) * PITCH) for slot in range(self.size)
        ]

    def _ring(self) -> list[Point]:
        radius = 0.62 * PITCH / math.sin(math.pi / self.size)
        angles = [math.tau * slot / self.size for slot in range(self.size)]
        points = [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]
        left = min(x for x, _y in points)
        return [(x - left + PITCH / 2, y + radius + PITCH / 2) for x, y in points]

    def places(self) -> list[CardPlace]:
        return [
            CardPlace(
                slot,
                card,
                f"left: {x / self.width:.2%}; top: {y / self.height:.2%}",
                card_text(self.library, card) if card else "",
                str(self.reading.idle[slot].label) if slot in self.reading.idle else "",
                any(slot in surplus.slots for surplus in self.surpluses),
            )
            for slot, (card, (x, y)) in enumerate(zip(self.reading.cards, self.points, strict=True))
        ]

    def warnings(self) -> list[tuple[int, Entry | None, str]]:
        return [(slot, self.cards[slot], str(reason.label)) for slot, reason in sorted(self.reading.idle.items())]

    def brackets(self) -> list[tuple[int, str]]:
        """For each group, a tone and an SVG path whose wide stroke encloses its slots."""
        return [(number % GROUP_TONES, self._through(group)) for number, group in enumerate(self.reading.groups)]

    def _through(self, group: Group) -> str:
        points = [self.points[slot] for slot in group.slots]
        joins = [(start, end) for start, end in pairwise(points) if math.dist(start, end) < 1.3 * PITCH]
        dots = [((x, y), (x + 0.1, y)) for x, y in points]
        return "".join(f"M{x:.1f} {y:.1f}L{to_x:.1f} {to_y:.1f}" for (x, y), (to_x, to_y) in dots + joins)

    def links(self) -> list[dict[str, object]]:
        return [
            {
                "recipe": link.recipe,
                "slots": [slot + 1 for slot in link.slots],
                "path": "".join(self._line(*pair) for pair in self._joined(link)),
            }
            for link in self.reading.links
        ]

    def _joined(self, link: Link) -> list[tuple[int, int]]:
        if self.core and link.recipe["match"] == RecipeMatch.ADJACENT:
            return [pair for pair in neighbours(self.core) if pair in combinations(link.slots, 2)]
        return list(pairwise(link.slots))

    def _line(self, slot: int, other: int) -> str:
        """It runs from edge to edge, and bows when it has other cards to pass."""
        (x, y), (to_x, to_y) = self.points[slot], self.points[other]
        length = math.dist((x, y), (to_x, to_y))
        along, across = (to_x - x) / length, (to_y - y) / length
        bow = 0 if length < 1.3 * PITCH or self.is_ring else 0.85 * PITCH
        inset = 0.36 * PITCH
        start = f"{x + along * inset:.0f} {y + across * inset:.0f}"
        middle = f"{(x + to_x) / 2 - across * bow:.0f} {(y + to_y) / 2 + along * bow:.0f}"
        end = f"{to_x - along * inset:.0f} {to_y - across * inset:.0f}"
        return f"M{start}Q{middle} {end}"
