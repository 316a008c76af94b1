"""What a search may build with, and where it fights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from battle.lab.jobs.bouts import Edit, edited
from workshop.content.archetypes import Archetype, action_ids, archetype_of
from workshop.content.catalogue import Catalogue, Entry, Library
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
        return Catalogue({kind: library.every(kind) for kind in KINDS}) if self.edits else below


class Stock:
    """The items that a player could have, the cheapest first."""

    def __init__(self, library: Library, conditions: Conditions) -> None:
        self.library, self.conditions, usable = library, conditions, unlocked_at(conditions.level)
        self.budget: int = library.tuning["point_budget"] if conditions.budget is None else conditions.budget
        usual = {(kind, KINDS["build"].defaults[spec.name]) for kind, spec in SLOT_SPECS.items()}
        self.entries: dict[Item, Entry] = {
            (kind, entry["id"]): entry
            for kind in ITEM_KINDS
            for entry in sorted(
                library.every(kind), key=lambda one: (one["point_cost"], (kind, one["id"]) not in usual)
            )
            if usable(entry) and entry["point_cost"] <= self.budget
        }
        self.ids = {kind: [key for of_kind, key in self.entries if of_kind == kind] for kind in ITEM_KINDS}
        self.actions = action_ids(library)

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
