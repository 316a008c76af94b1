"""A stored loadout looked up in a release, as pages and the API show it."""

from collections.abc import Iterable
from functools import cached_property

from django.utils.translation import gettext as _

from battle.game.builds.stored import is_whole
from battle.game.shop.items import Inventory, Item
from battle.models import PlayerBuild
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.loadouts import Loadout, StoredLoadout, flaws
from workshop.content.stats import Stat, breakdown, parts_of
from workshop.content.trait_words import trait_sentence
from workshop.content.traits import carried_traits
from workshop.specs.enums import Element
from workshop.specs.text import title
from workshop.store.releases.current import ReleasedContent


class LoadoutDetails:
    def __init__(self, catalogue: Catalogue, stored: StoredLoadout, removed: tuple[Item, ...] = ()) -> None:
        self.catalogue, self.loadout, self.removed = catalogue, Loadout.from_stored(catalogue, stored), removed

    @classmethod
    def of(cls, build: PlayerBuild, release: ReleasedContent) -> "LoadoutDetails":
        """If the release lacks some of it, the build as it was saved, with those items as `removed`."""
        if is_whole(release.catalogue, build.loadout):
            return cls(release.catalogue, build.loadout)
        old = release.earlier(build.saved_release).catalogue
        items = cls(old, build.loadout).items
        removed = tuple(item for item in items if not release.catalogue.get(item.kind_key, item.uid, "uid"))
        return cls(old, build.loadout, removed)

    @cached_property
    def items(self) -> list[Item]:
        """Each once, however many slots hold it."""
        return [Item(kind, self.catalogue.entry(kind, key)) for kind, key in dict.fromkeys(self.loadout.items)]

    @property
    def core(self) -> Entry | None:
        return self.catalogue.get("core", self.loadout.core)

    @property
    def cards(self) -> list[Item]:
        return [Item("spell", self.catalogue.entry("spell", card)) for card in self.loadout.deck if card]

    @cached_property
    def parts(self) -> dict[str, Entry]:
        return parts_of(self.catalogue, self.loadout.values)

    @cached_property
    def points(self) -> int:
        return self.loadout.points(self.catalogue)

    @property
    def budget(self) -> int:
        return int(self.catalogue.tuning["point_budget"])

    @property
    def stats(self) -> dict[str, Stat]:
        return breakdown(self.catalogue, self.loadout.values)

    @cached_property
    def traits(self) -> list[tuple[str, str]]:
        """The name and sentence of each that it carries."""
        carried = carried_traits(self.catalogue, self.loadout.values)
        return [(title(trait), trait_sentence(self.catalogue, trait)) for _kind, _owner, trait in carried]

    @cached_property
    def elements(self) -> list[Element]:
        tags = {tag for item in self.items for tag in item.entry.get("element_tags", ())}
        return [element for element in Element if element in tags]

    def locked(self, inventory: Inventory) -> list[Item]:
        return [] if self.removed else [item for item in self.items if not inventory.owns(item.entry)]

    def problems(self, inventory: Inventory | None = None) -> list[str]:
        """Why nobody may take it on the ladder or, given an inventory, why that player may not."""
        if self.removed:
            return [_("%(item)s is no longer in the game.") % {"item": item.title} for item in self.removed]
        return list(flaws(self.catalogue, self.loadout, usable=inventory.owns if inventory else None))


def with_details(builds: Iterable[PlayerBuild], release: ReleasedContent) -> list[tuple[PlayerBuild, LoadoutDetails]]:
    return [(build, LoadoutDetails.of(build, release)) for build in builds]
