"""Guests are builds that are not records: any loadout, or a player's shared build. Each has a key in place of an id."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from django.utils.translation import gettext as _

from battle.models.builds import BUILD_KEY, visible_builds
from workshop.content.catalogue import Entry, Library
from workshop.content.entries import Entries
from workshop.content.kinds import KINDS
from workshop.content.loadout_keys import is_loadout_key, key_of, loadout_of_key, parse_loadout, require_items
from workshop.content.loadouts import Loadout, converted
from workshop.exchange.json_text import parse_json
from workshop.specs import Invalid
from workshop.specs.base import plain, quoted
from workshop.specs.scalars import ID, read_id, read_text
from workshop.specs.text import NAME_FIELDS, title
from workshop.store.releases.current import released_catalogue
from workshop.store.renames import present_id, with_present_ids

BUILD_LINK = re.compile(r"(?:\S*/)?build/([0-9]{1,18})/?(?:[?#]\S*)?")
LONGEST_TEXT = 5000


def is_guest(key: str) -> bool:
    return is_loadout_key(key) or bool(BUILD_KEY.fullmatch(key))


def read_build_key(raw: Any) -> str:
    """From a build's id, a shared build's link or key, or a loadout: its object, JSON text or key. Raises Invalid."""
    if isinstance(raw, Loadout):
        return key_of(raw)
    if not isinstance(raw, str):
        return key_of(parse_loadout(raw))
    text = plain(read_text(raw, LONGEST_TEXT))
    if text.startswith("{"):
        return key_of(parse_loadout(parse_json(text)))
    if is_loadout_key(text):
        return key_of(loadout_of_key(text))
    if shared := BUILD_KEY.fullmatch(text) or BUILD_LINK.fullmatch(text):
        return f"~{int(shared[1])}"
    if "/" in text:
        raise Invalid(
            _("%(value)s is not the link of a shared build, which ends in /build/NUMBER/.") % {"value": quoted(raw)}
        )
    return read_id(raw)


def present_key(library: Library, kind: str, key: str) -> str:
    """An id or a loadout's key from an older page or link, following any rename. Anything else stays as it is."""
    if kind == "build" and is_loadout_key(key):
        with suppress(Invalid):
            return key_of(Loadout.of(with_present_ids(library, KINDS["build"], loadout_of_key(key).values)))
    return present_id(library, kind, key) if ID.fullmatch(key) else key


def guest_in(library: Library, key: str) -> Entry:
    """In the shape of a test build, so that the other side of a comparison borrows it. Raises Invalid."""
    if is_loadout_key(key):
        loadout = loadout_of_key(key)
        require_items(library, loadout)
        uid = uuid5(NAMESPACE_URL, key_of(Loadout.of(loadout.stored(library))))
        names, mark = _names(library, loadout), uid.hex[:4]
    else:
        loadout, names = _shared(library, int(key[1:]))
        uid, mark = uuid5(NAMESPACE_URL, key), key[1:]
    identity = {"id": key, "uid": str(uid), **marked(names, mark)}
    return {**KINDS["build"].defaults, **loadout.values, **identity, "is_test": True}


def marked(names: dict[str, str], mark: str) -> dict[str, str]:
    """Guests' names may well be alike. The mark comes first, since narrow columns cut off the end."""
    return {field: names[field] and f"#{mark} {names[field][:100]}" for field in NAME_FIELDS}


def _names(library: Library, loadout: Loadout) -> dict[str, str]:
    """After its weapon, and its most repeated card or else its wheel."""
    cards = Counter(filter(None, loadout.deck)).most_common(1)
    values = loadout.values
    second = library.entry("spell", cards[0][0]) if cards else library.entry("wheel", values["top_id"])
    items = library.entry("weapon", values["weapon_id"]), second
    return {
        field: " + ".join(item[field] or item["name"] or item["name_zh"] or item["id"] for item in items)
        for field in NAME_FIELDS
    }


def _shared(library: Library, number: int) -> tuple[Loadout, dict[str, str]]:
    if not (build := visible_builds(None).filter(pk=number).first()):
        raise Invalid(_("There is no shared build #%(number)d. It may be private, or deleted.") % {"number": number})

    def id_here(kind: str, uid: str) -> str:
        if entry := library.get(kind, uid, "uid"):
            return str(entry["id"])
        released = released_catalogue().get(kind, uid, "uid")
        item = f"{KINDS[kind].label} {quoted(title(released))}" if released else KINDS[kind].label
        message = _("“%(build)s” uses something that this content lacks: %(item)s.")
        raise Invalid(message % {"build": build.title, "item": item})

    return Loadout.of(converted(build.loadout, id_here)), build.names


class WithGuests(Library):
    """Finds a guest by its key as if it were one of the builds, but lists none. `gather` freezes it like any other."""

    def __init__(self, below: Library) -> None:
        self.below = below
        self._guests: dict[str, Entry] = {}

    def every(self, kind: str) -> Entries:
        return self.below.every(kind)

    def search(self, kind: str, text: str = "", limit: int = 50) -> list[Entry]:
        return self.below.search(kind, text, limit)

    def recipes_among(self, tags: Collection[str]) -> list[Entry]:
        return self.below.recipes_among(tags)

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        if (kind, by) != ("build", "id"):
            return self.below.find(kind, keys, by)
        found = []
        for key in filter(is_guest, keys):
            with suppress(Invalid):
                found.append(self.entry(kind, key))
        return found + self.below.find(kind, [key for key in keys if not is_guest(key)])

    def entry(self, kind: str, key: Any, by: str = "id") -> Entry:
        """For a guest, raises Invalid with the cause. One that a report's content holds stays as it was frozen."""
        if (kind, by) != ("build", "id") or not is_guest(key):
            return self.below.entry(kind, key, by)
        if key not in self._guests:
            self._guests[key] = self.below.get(kind, key) or guest_in(self.below, key)
        return self._guests[key]
