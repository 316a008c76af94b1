"""Works out which record a file's name means."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath

from accounts.folding import fold
from workshop.art.assets import SLOTS, ArtSlot, loadable_path
from workshop.art.media import Medium
from workshop.content.catalogue import Entry
from workshop.content.entries import kept
from workshop.content.kinds import KINDS
from workshop.pages.art.places import having
from workshop.store.draft import Draft

# What an export or a second download adds to a name.
AFTERTHOUGHT = re.compile(r"(@\dx|\s*\(\d+\)|[\s-]+(copy|副本))$")


def _loose(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", AFTERTHOUGHT.sub("", fold(name)).strip())


def _exact(name: str) -> str:
    return " ".join(fold(name).split())


def _indexed(named: Iterable[tuple[str, str]], spelled: Callable[[str], str]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for name, key in named:
        index[spelled(name)].append(key)
    return index


class SlotIndex:
    """The keys of one slot's places, under each spelling. The later ones are slow to make, so they wait for a need."""

    def __init__(self, entries: list[Entry], slot: ArtSlot) -> None:
        self.slot, self.titles = slot, {slot.key(record["id"]): record for record in having(slot, entries)}
        self.by_id = _indexed(self._stems("id"), str.lower)
        self.by_path: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        for key, record in self.titles.items() if slot.path_field in KINDS[slot.kind].specs else ():
            if path := record[slot.path_field]:
                steps = _steps(loadable_path(path))
                self.by_path[steps[-1]].append((steps, key))

    def _stems(self, *fields: str) -> list[tuple[str, str]]:
        named = ((record[field], key) for key, record in self.titles.items() for field in fields)
        return [(stem, key) for name, key in named if name for stem in self.slot.stems(name)]

    def _names(self) -> list[tuple[str, str]]:
        files = ((stem, key) for stem, places in self.by_path.items() for _path, key in places)
        return [*self._stems("name", "name_zh"), *files]

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        return _indexed(self._names(), _exact)

    @cached_property
    def by_loose_id(self) -> dict[str, list[str]]:
        return _indexed(self._stems("id"), _loose)

    @cached_property
    def by_loose_name(self) -> dict[str, list[str]]:
        return _indexed(self._names(), _loose)


_kept_index = kept(SlotIndex)

SPELLINGS: dict[str, Callable[[str], str]] = {
    "by_id": str.lower,
    "by_name": _exact,
    "by_loose_id": _loose,
    "by_loose_name": _loose,
}


class Matcher:
    """Tries a record's own sprite path, then its id, then its names, then looser spellings of both."""

    def __init__(self, draft: Draft, medium: Medium, search: str = "") -> None:
        """A search narrows the records, for speed."""
        self._slots = {slot.folder: slot for slot in SLOTS if slot.medium is medium}
        self._indexes = [
            SlotIndex(draft.matching(KINDS[slot.kind], search), slot)
            if search
            else _kept_index(draft.every(slot.kind), slot)
            for slot in self._slots.values()
        ]

    def titles(self, most: int) -> list[tuple[str, Entry]]:
        """The first places' keys, each with its record."""
        return list(islice((place for index in self._indexes for place in index.titles.items()), most))

    def _keys(self, way: str, *names: str) -> list[str]:
        spellings = map(SPELLINGS[way], names)
        return list(
            dict.fromkeys(
                key for name in spellings for index in self._indexes for key in getattr(index, way).get(name, ())
            )
        )

    def named(self, typed: str) -> list[str]:
        """The places whose record has just this id or name."""
        return self._keys("by_id", typed) or self._keys("by_name", typed)

    def candidates(self, path: str) -> list[str]:
        steps = _steps(path)
        places = (place for index in self._indexes for place in index.by_path.get(steps[-1], ()))
        if own := [key for wanted, key in places if steps[-len(wanted) :] == wanted]:
            return own
        slot = self._slots.get(steps[-2]) if len(steps) > 1 else None
        stems = [steps[-1], steps[-1] + slot.suffix] if slot else [steps[-1]]
        for way in SPELLINGS:
            if found := [key for key in self._keys(way, *stems) if slot is None or key.startswith(f"{slot.folder}/")]:
                return found
        return []


def _steps(path: str) -> list[str]:
    """Folders and the name without its extension, in lower case."""
    *folders, name = path.replace("\\", "/").lower().split("/")
    return [*folders, PurePosixPath(name).stem]


class Matchers(dict[Medium, Matcher]):
    """Each is made when a file first needs it."""

    def __init__(self, draft: Draft, search: str = "") -> None:
        self._draft, self._search = draft, search

    def __missing__(self, medium: Medium) -> Matcher:
        return self.setdefault(medium, Matcher(self._draft, medium, self._search))
