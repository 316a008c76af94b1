"""Works out which record a file's name means."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import PurePosixPath

from accounts.folding import fold
from workshop.art.assets import SLOTS, loadable_path
from workshop.art.media import Medium
from workshop.content.catalogue import Entry
from workshop.pages.art.places import records_with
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


class Matcher:
    """Tries a record's own sprite path, then its id, then its names, then looser spellings of both."""

    def __init__(self, draft: Draft, medium: Medium, search: str = "") -> None:
        """A search narrows the records, for speed."""
        self.titles: dict[str, Entry] = {}
        """Each place's id and names, by its key."""
        self._by_path: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        self._by_id: dict[str, list[str]] = defaultdict(list)
        self._names: list[tuple[str, str]] = []
        self._slots = {slot.folder: slot for slot in SLOTS if slot.medium is medium}
        for slot in self._slots.values():
            for record in records_with(draft, slot, search):
                key = slot.key(record["id"])
                self.titles[key] = record
                for stem in slot.stems(record["id"]):
                    self._by_id[stem.lower()].append(key)
                names = filter(None, (record["name"], record["name_zh"]))
                self._names += [(stem, key) for name in names for stem in slot.stems(name)]
                if path := record.get(slot.path_field):
                    steps = _steps(loadable_path(path))
                    self._by_path[steps[-1]].append((steps, key))
                    self._names.append((steps[-1], key))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _indexed(self._names, _exact)

    @cached_property
    def _by_loose_id(self) -> dict[str, list[str]]:
        return _indexed(((spelling, key) for spelling, keys in self._by_id.items() for key in keys), _loose)

    @cached_property
    def _by_loose_name(self) -> dict[str, list[str]]:
        return _indexed(self._names, _loose)

    def _indexes(self) -> Iterator[tuple[dict[str, list[str]], Callable[[str], str]]]:
        """All but the first are slow to make, so they wait until a file needs them."""
        yield self._by_id, str
        yield self._by_name, _exact
        yield self._by_loose_id, _loose
        yield self._by_loose_name, _loose

    def named(self, typed: str) -> list[str]:
        """The places whose record has just this id or name."""
        return list(dict.fromkeys(self._by_id.get(typed.lower()) or self._by_name.get(_exact(typed), [])))

    def candidates(self, path: str) -> list[str]:
        steps = _steps(path)
        if own := [key for wanted, key in self._by_path.get(steps[-1], ()) if steps[-len(wanted) :] == wanted]:
            return own
        slot = self._slots.get(steps[-2]) if len(steps) > 1 else None
        stems = [steps[-1], steps[-1] + slot.suffix] if slot else [steps[-1]]
        for index, spelled in self._indexes():
            keys = dict.fromkeys(key for stem in stems for key in index.get(spelled(stem), ()))
            if found := [key for key in keys if slot is None or key.startswith(f"{slot.folder}/")]:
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
