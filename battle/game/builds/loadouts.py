"""A stored loadout names its parts, core and cards by uid. An `Assembly` is one looked up in a release."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

import orjson
from django.utils.translation import gettext as _

from battle.game.edition import Edition
from battle.game.shop.items import Collection, Item
from battle.models import PlayerBuild
from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.kinds import KINDS
from workshop.content.stats import Stat, loadout_entries, parts_of, point_cost, stats_of
from workshop.pages.loadouts.editor import LOADOUT_SPECS, SLOT_SPECS
from workshop.specs.enums import Element

Loadout = dict[str, Any]
Usable = Callable[[Entry], bool]


def converted(loadout: Entry, convert: Callable[[str, str], str | None]) -> Loadout:
    """The loadout with `convert(kind, key)` in place of each key."""

    def slot_value(kind: str) -> Callable[[str], str | None]:
        return lambda key: convert(kind, key)

    return {slot.name: slot.converted(loadout[slot.name], slot_value(slot.target)) for slot in LOADOUT_SPECS}


def by_uid(library: Library, values: Entry) -> Loadout:
    """Raises Missing."""
    return converted(values, lambda kind, key: library.entry(kind, key)["uid"])


def uids_in(loadout: Loadout) -> dict[str, str]:
    """The kind of each distinct uid."""
    return {uid: slot.target for slot in LOADOUT_SPECS for uid in slot.keys(loadout[slot.name])}


def digest_of(loadout: Loadout) -> str:
    return hashlib.sha256(orjson.dumps(loadout, option=orjson.OPT_SORT_KEYS)).hexdigest()


def is_whole(catalogue: Catalogue, loadout: Loadout) -> bool:
    return all(catalogue.get(kind, uid, "uid") for uid, kind in uids_in(loadout).items())


class Assembly:
    def __init__(self, catalogue: Catalogue, loadout: Loadout, removed: tuple[Item, ...] = ()) -> None:
        self.catalogue, self.loadout, self.removed = catalogue, loadout, removed
        self.values = converted(loadout, lambda kind, uid: catalogue.entry(kind, uid, "uid")["id"])

    @classmethod
    def of(cls, build: PlayerBuild, edition: Edition) -> "Assembly":
        """If the release lacks some of it, the build as it was saved, with those items as `removed`."""
        if is_whole(edition.catalogue, build.loadout):
            return cls(edition.catalogue, build.loadout)
        old = edition.earlier(build.saved_release).catalogue
        items = cls(old, build.loadout).items
        removed = tuple(item for item in items if not edition.catalogue.get(item.kind_key, item.uid, "uid"))
        return cls(old, build.loadout, removed)

    @cached_property
    def items(self) -> list[Item]:
        """Each once, however many slots hold it."""
        found = {entry["uid"]: Item(kind, entry) for kind, entry in loadout_entries(self.catalogue, self.values)}
        return list(found.values())

    @property
    def core(self) -> Entry | None:
        return self.catalogue.get("core", self.values["core_id"])

    @property
    def cards(self) -> list[Item]:
        return [Item("spell", self.catalogue.entry("spell", card)) for card in self.values["deck"] if card]

    @cached_property
    def parts(self) -> dict[str, Entry]:
        return parts_of(self.catalogue, self.values)

    @cached_property
    def points(self) -> int:
        return point_cost(self.catalogue, self.values)

    @property
    def budget(self) -> int:
        return int(self.catalogue.tuning["point_budget"])

    @property
    def stats(self) -> dict[str, Stat]:
        return stats_of(self.parts, self.catalogue.tuning)

    @cached_property
    def elements(self) -> list[Element]:
        tags = {tag for item in self.items for tag in item.entry.get("element_tags", ())}
        return [element for element in Element if element in tags]

    def flaws(self) -> Iterator[str]:
        """Why nobody may take it on the ladder."""
        for item in self.removed:
            yield _("%(item)s is no longer in the game.") % {"item": item.title}
        if self.removed:
            return
        if self.points > self.budget:
            words = {"points": self.points, "budget": self.budget}
            yield _("It costs %(points)s points, and the budget is %(budget)s.") % words
        core = self.core
        if any(self.values["deck"][core["slots"] if core else 0 :]):
            yield _("The deck is longer than its core has slots.") if core else _("Cards need a core to hold them.")

    def locked(self, collection: Collection) -> list[Item]:
        return [] if self.removed else [item for item in self.items if not collection.owns(item.entry)]

    def problems(self, collection: Collection) -> list[str]:
        """Why this player may not fight with it."""
        return [*self.flaws(), *map(not_owned, self.locked(collection))]


def assemblies(builds: Iterable[PlayerBuild], edition: Edition) -> list[tuple[PlayerBuild, Assembly]]:
    return [(build, Assembly.of(build, edition)) for build in builds]


def not_owned(item: Item) -> str:
    return _("You do not own %(item)s yet.") % {"item": item.title}


def _plainest(catalogue: Catalogue, kind: str, usable: Usable) -> str | None:
    entry = min(filter(usable, catalogue.every(kind)), key=lambda choice: choice["point_cost"], default=None)
    return entry["uid"] if entry else None


def patched(loadout: Loadout, catalogue: Catalogue, usable: Usable) -> Loadout:
    """With the plainest usable part for each that is gone or not usable, and without such cards."""

    def stand_in(kind: str, uid: str) -> str | None:
        if (entry := catalogue.get(kind, uid, "uid")) and usable(entry):
            return uid
        return None if kind == "spell" else _plainest(catalogue, kind, usable)

    result = converted(loadout, stand_in)
    core = catalogue.get("core", result["core_id"], "uid")
    deck = result["deck"][: core["slots"] if core else 0]
    while deck and deck[-1] is None:
        deck.pop()
    return {**result, "deck": deck}


def blank_loadout(catalogue: Catalogue, usable: Usable) -> Loadout:
    """The default parts, as far as they are still released and usable."""
    defaults = converted(KINDS["build"].defaults, lambda kind, key: (catalogue.get(kind, key) or {}).get("uid", key))
    return patched(defaults, catalogue, usable)


def with_item(loadout: Loadout, catalogue: Catalogue, item: Item, usable: Usable) -> Loadout:
    """A card takes the first empty slot, if there is one, and brings a core along if there is none."""
    if item.kind_key != "spell":
        changed = {**loadout, SLOT_SPECS[item.kind_key].name: item.uid}
    else:
        deck = [*loadout["deck"], None]
        deck[deck.index(None)] = item.uid
        changed = {**loadout, "deck": deck, "core_id": loadout["core_id"] or _plainest(catalogue, "core", usable)}
    return patched(changed, catalogue, lambda entry: True)
