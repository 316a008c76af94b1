"""What a search may build with, and where it fights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from battle.lab.jobs.bouts import Edit, edited
from workshop.content.archetypes import Archetype, action_ids, archetype_of
from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.entries import Entries
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS, PART_SLOTS, SLOT_SPECS, Loadout, is_legal, unlocked_at

Item = tuple[str, str]
"""The kind and id of a part, core or card."""


@dataclass(frozen=True)
class Conditions:
    maps: Sequence[str]
    level: int
    budget: int | None = None
    """None means the tuning's."""
    edits: Sequence[Edit] = ()
    on_baseline: bool = False

    def library(self, draft: Catalogue, baseline: Catalogue) -> Catalogue:
        """A catalogue again, because a search looks entries up millions of times."""
        below = baseline if self.on_baseline else draft
        library = edited(below, self.edits)
        return library.replacing() if self.edits else below


def _affordable(items: Entries, kind: str, level: int, budget: int) -> list[str]:
    usable, usual = unlocked_at(level), kind in SLOT_SPECS and KINDS["build"].defaults[SLOT_SPECS[kind].name]
    found = (item for item in items if usable(item) and item["point_cost"] <= budget)
    return [item["id"] for item in sorted(found, key=lambda item: (item["point_cost"], item["id"] != usual))]


class Stock:
    """The items that a player could have, the cheapest first."""

    def __init__(self, library: Library, conditions: Conditions) -> None:
        self.library, self.conditions, self.actions = library, conditions, action_ids(library)
        self.budget: int = library.tuning["point_budget"] if conditions.budget is None else conditions.budget

    @cached_property
    def ids(self) -> dict[str, list[str]]:
        return {
            kind: _affordable(self.library.every(kind), kind, self.conditions.level, self.budget) for kind in ITEM_KINDS
        }

    @cached_property
    def entries(self) -> dict[Item, Entry]:
        by_id = {kind: self.library.every(kind).by("id") for kind in ITEM_KINDS}
        return {(kind, key): by_id[kind][key] for kind, keys in self.ids.items() for key in keys}

    @property
    def cheapest(self) -> Loadout:
        return Loadout(tuple(self.ids[kind][0] for kind in PART_SLOTS))

    @cached_property
    def recipes(self) -> list[list[list[str]]]:
        """For each resonance that can be made, the cards that would give each of its tags."""
        cards: dict[str, list[str]] = {}
        for card in self.ids["spell"]:
            for tag in self.entries["spell", card]["element_tags"]:
                cards.setdefault(tag, []).append(card)
        return [[cards[tag] for tag in recipe["pattern"]] for recipe in self.library.recipes_among(cards)]

    def makes_a_build(self) -> bool:
        return all(self.ids[kind] for kind in PART_SLOTS) and self.allows(self.cheapest)

    def has_other_than(self, item: Item) -> bool:
        """Whether a build can do without it."""
        return item[0] not in PART_SLOTS or len(self.ids[item[0]]) > 1

    def holds(self, loadout: Loadout) -> bool:
        return all(item in self.entries for item in loadout.items)

    def allows(self, loadout: Loadout) -> bool:
        return self.holds(loadout) and is_legal(self.library, loadout, budget=self.budget)

    def archetype(self, loadout: Loadout) -> Archetype:
        return archetype_of(loadout, self.actions, 2)

    def family(self, loadout: Loadout) -> Archetype:
        """The archetypes of one core and main action."""
        return archetype_of(loadout, self.actions)
