"""The parts, core and deck of a build, as designers and players both edit them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict

from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.kinds import KINDS, Kind
from workshop.content.loadouts import LOADOUT_SPECS, PART_SLOTS, SLOT_SPECS, Loadout
from workshop.content.stats import Stat, breakdown, build_stats
from workshop.content.summaries import card_text
from workshop.pages.loadouts.board import DeckBoard
from workshop.pages.loadouts.differences import PartDifference, differences

OFFERED_AT_ONCE = 60


def read_loadout(form: QueryDict) -> dict[str, Any]:
    """Raises Invalid."""
    return {spec.name: spec.parse(form.get(spec.name, spec.as_text(spec.default))) for spec in LOADOUT_SPECS}


@dataclass
class PartSlot:
    kind: Kind
    name: str
    entry: Entry | None


@dataclass
class ShelfItem:
    entry: Entry
    owned: bool
    chosen: bool = False
    differences: list[PartDifference] | None = None
    summary: str = ""


@dataclass
class Shelf:
    offers: list[ShelfItem]
    is_cut_short: bool


@dataclass
class LoadoutEditor:
    library: Library
    loadout: Loadout
    refresh_url: str
    owned: Collection[str] | None = None
    """The uids that may be picked; None allows all."""
    open_kind: str = "wheel"
    search: str = ""

    def inputs(self) -> list[tuple[str, str]]:
        return [(spec.name, spec.as_text(self.loadout.values[spec.name])) for spec in LOADOUT_SPECS]

    @cached_property
    def held(self) -> dict[str, Entry | None]:
        """None for an empty core, or for a part that the library no longer has."""
        keys = {kind: self.loadout.values[spec.name] for kind, spec in SLOT_SPECS.items()}
        return {kind: self.library.get(kind, key) if key else None for kind, key in keys.items()}

    def slots(self) -> list[PartSlot]:
        return [PartSlot(KINDS[kind], SLOT_SPECS[kind].name, entry) for kind, entry in self.held.items()]

    @cached_property
    def parts(self) -> dict[str, Entry]:
        """Empty unless all five are there."""
        parts = {kind: entry for kind in PART_SLOTS if (entry := self.held[kind])}
        return parts if len(parts) == len(PART_SLOTS) else {}

    @cached_property
    def tuning(self) -> Entry:
        return self.library.tuning

    def stats(self) -> list[Stat]:
        return list(breakdown(self.library, self.loadout.values).values()) if self.parts else []

    @cached_property
    def board(self) -> DeckBoard:
        return DeckBoard(self.library, self.loadout.values)

    @cached_property
    def points(self) -> int:
        return sum(entry["point_cost"] for entry in [*self.held.values(), *self.board.cards] if entry)

    def part_shelf(self) -> Shelf:
        kind, held = self.open_kind, self.held[self.open_kind]
        shelf, build = self._shelf(kind), self.loadout.values
        stats = build_stats(self.library, build) if self.parts else {}
        for offer in shelf.offers:
            offer.chosen = held is not None and offer.entry["id"] == held["id"]
            offer.differences = differences(self.library, kind, held, offer.entry, build, stats)
        return shelf

    def card_shelf(self) -> Shelf:
        shelf = self._shelf("spell")
        self.library.every("status")  # Read in one go, or each card would ask for its own.
        shelf.offers.sort(key=lambda offer: (not offer.owned, offer.entry["type"]))
        for offer in shelf.offers:
            offer.summary = card_text(self.library, offer.entry)
        return shelf

    def _shelf(self, kind: str) -> Shelf:
        found = self.library.search(kind, self.search, OFFERED_AT_ONCE + 1)
        is_cut_short, found = len(found) > OFFERED_AT_ONCE, found[:OFFERED_AT_ONCE]
        if self.owned is None:
            return Shelf([ShelfItem(entry, True) for entry in found], is_cut_short)
        own = Catalogue({kind: self.library.find(kind, self.owned, by="uid")})
        offers = [ShelfItem(entry, True) for entry in own.search(kind, self.search, OFFERED_AT_ONCE)]
        locked = [ShelfItem(entry, False) for entry in found if entry["uid"] not in self.owned]
        return Shelf(offers + locked, is_cut_short)
