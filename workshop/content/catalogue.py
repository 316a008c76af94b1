"""All content as plain data: what the simulator reads, a release freezes and an export writes."""

import hashlib
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import chain, islice
from typing import Any

from django.utils.translation import gettext as _

from accounts.folding import fold
from workshop.content import canonical
from workshop.content.entries import ID_OF, Entries, kept, users_by_target
from workshop.content.entries import Entry as Entry
from workshop.content.kinds import KINDS, TUNING_ID, kind_named
from workshop.specs import Invalid, UploadHash
from workshop.specs.base import quoted
from workshop.specs.references import with_statuses
from workshop.specs.text import search_text


class Missing(Invalid):
    def __init__(self, kind: str, key: object) -> None:
        super().__init__(_("There is no %(kind)s %(id)s.") % {"kind": KINDS[kind].label, "id": quoted(key)})


class Library(ABC):
    """Somewhere to look content up: the draft, a catalogue, or one of those with an entry replaced."""

    @abstractmethod
    def every(self, kind: str) -> Entries: ...

    def recipes_among(self, tags: Collection[str]) -> list[Entry]:
        """The resonances that need no other tag, in order of id."""
        index, present = _recipes_by_tags(self.every("resonance")), set(tags)
        groups = (index[one][other] for one in index.keys() & present for other in index[one].keys() & present)
        return sorted((recipe for recipe in chain(*groups) if recipe["pattern"][-1] in present), key=ID_OF)

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        """The entries whose `by` (`id`, `uid` or `index`) is among the keys."""
        index = self.every(kind).by(by)
        return [index[key] for key in keys if key in index]

    def search(self, kind: str, text: str = "", limit: int = 50) -> list[Entry]:
        words = fold(text).split()
        return list(islice((e for e in self.every(kind) if all(word in search_text(e) for word in words)), limit))

    def get(self, kind: str, key: Any, by: str = "id") -> Entry | None:
        return next(iter(self.find(kind, [key], by)), None)

    def entry(self, kind: str, key: Any, by: str = "id") -> Entry:
        if (found := self.get(kind, key, by)) is None:
            raise Missing(kind, key)
        return found

    @property
    def tuning(self) -> Entry:
        return self.get("tuning", TUNING_ID) or {**KINDS["tuning"].defaults, "id": TUNING_ID, "uid": ""}

    def with_entry(self, kind: str, entry: Entry, *, replacing: str | None = None) -> "Library":
        """Adds the entry, in place of any with its id or the id `replacing`. Fields left out take their defaults."""
        return _Overlay(self, kind, {"uid": "", **KINDS[kind].defaults, **entry}, replacing)

    def with_value(self, path: str, raw: Any) -> "Library":
        """Overrides `KIND.ID.FIELD`, or `tuning.FIELD`, checked as a form would."""
        kind_key, entry, name = self.locate(path)
        kind = KINDS[kind_key]
        try:
            if name in ("id", kind.ref_key):
                raise Invalid(_("Other records know it by this field, so it cannot be overridden."))
            changed = {**entry, name: with_statuses(kind.specs[name], self.every("status")).parse(raw)}
            for _name, message in kind.model.problems(changed):
                raise Invalid(message)
        except Invalid as error:
            raise Invalid(f"{path}: {error}") from None
        return self.with_entry(kind_key, changed)

    def locate(self, path: str) -> tuple[str, Entry, str]:
        """The kind, entry and field name that `KIND.ID.FIELD` stands for."""
        match path.split("."):
            case ["tuning", name]:
                kind, entry = KINDS["tuning"], self.tuning
            case [kind_key, record_id, name]:
                kind = kind_named(kind_key)
                entry = self.entry(kind.key, record_id)
            case _:
                raise Invalid(_("%(value)s should look like KIND.ID.FIELD or tuning.FIELD.") % {"value": quoted(path)})
        return kind.key, entry, kind.spec_named(name).name

    def gather(self, *roots: tuple[str, str], whole: Iterable[str] = ()) -> "Catalogue":
        """The named records and whole kinds, with the tuning and all that they need. Raises Missing."""
        wholes = {kind: self.every(kind) for kind in whole}
        found: dict[str, dict[str, Entry]] = defaultdict(dict)
        asked: dict[tuple[str, str], set[Any]] = defaultdict(set)
        wanted: dict[tuple[str, str], set[Any]] = defaultdict(set)

        def take(kind: str, entries: Iterable[Entry]) -> None:
            listed = wholes[kind].by("id") if kind in wholes else {}
            for entry in (entry for entry in entries if entry["id"] not in listed):
                found[kind][entry["id"]] = entry
                for spec in KINDS[kind].references:
                    wanted[spec.target, KINDS[spec.target].ref_key].update(spec.keys(entry[spec.name]))

        def follow() -> None:
            while wanted:
                (kind, by), keys = wanted.popitem()
                if keys := keys - asked[kind, by]:
                    asked[kind, by] |= keys
                    entries = self.find(kind, keys, by)
                    if absent := keys - {entry[by] for entry in entries}:
                        raise Missing(kind, min(absent))
                    take(kind, entries)

        take("tuning", [self.tuning])
        for kind, key in roots:
            wanted[kind, "id"].add(key)
        for kind, entries in wholes.items():
            for spec in KINDS[kind].references:
                wanted[spec.target, KINDS[spec.target].ref_key].update(users_by_target(entries, spec))
        follow()
        if tags := tags_among(wholes.get("spell") or Entries(found["spell"].values())):
            take("resonance", self.recipes_among(tags))
            follow()
        return Catalogue({kind: wholes.get(kind, Entries()).replacing((), found[kind].values()) for kind in KINDS})

    def replacing(self, **entries: Iterable[Entry]) -> "Catalogue":
        """All of it as a catalogue, with these kinds' entries in place of its own."""
        return Catalogue({kind: entries[kind] if kind in entries else self.every(kind) for kind in KINDS})


@kept
def _recipes_by_tags(recipes: Entries) -> dict[str, dict[str, list[Entry]]]:
    index: dict[str, dict[str, list[Entry]]] = {}
    for recipe in recipes:
        one, other = recipe["pattern"][:2]
        index.setdefault(one, {}).setdefault(other, []).append(recipe)
    return index


@kept
def tags_among(spells: Entries) -> set[str]:
    return {tag for spell in spells for tag in spell["element_tags"]}


class Catalogue(Library):
    """Immutable: nothing may change an entry after it is put here."""

    def __init__(self, entries: Mapping[str, Iterable[Entry]]) -> None:
        self._entries = {kind: Entries.of(entries.get(kind, ())) for kind in KINDS}

    def __reduce__(self) -> tuple[Any, ...]:
        """Without its digest, which another thread may be adding while this one pickles."""
        return Catalogue, (self._entries,)

    def every(self, kind: str) -> Entries:
        return self._entries[kind]

    def get(self, kind: str, key: Any, by: str = "id") -> Entry | None:
        return self._entries[kind].by(by).get(key)

    def to_json(self) -> bytes:
        """The canonical form, from which its digest is made."""
        data = canonical.written(self._entries)
        self.digest = hashlib.sha256(data).hexdigest()
        return data

    @classmethod
    def from_json(cls, data: bytes) -> "Catalogue":
        """For our own stored copies only; a user's file goes through the write function."""
        catalogue = cls(canonical.read(data))
        if canonical.is_current(data):
            catalogue.digest = hashlib.sha256(data).hexdigest()
        return catalogue

    @cached_property
    def digest(self) -> str:
        self.to_json()
        return self.digest


def upload_hashes(library: Library, held_in: type[UploadHash]) -> set[str]:
    fields = [
        (key, name) for key, kind in KINDS.items() for name, spec in kind.specs.items() if isinstance(spec, held_in)
    ]
    return {digest for kind, name in fields for entry in library.every(kind) if (digest := entry[name])}


class _Overlay(Library):
    def __init__(self, below: Library, kind: str, entry: Entry, replacing: str | None) -> None:
        self._below, self._kind, self._entry, self._hidden = below, kind, entry, {entry["id"], replacing}

    def _others(self, entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry["id"] not in self._hidden]

    def every(self, kind: str) -> Entries:
        entries = self._below.every(kind)
        return Entries([*self._others(entries), self._entry]) if kind == self._kind else entries

    def recipes_among(self, tags: Collection[str]) -> list[Entry]:
        recipes = self._below.recipes_among(tags)
        if self._kind != "resonance":
            return recipes
        own = [self._entry] if set(tags).issuperset(self._entry["pattern"]) else []
        return sorted(self._others(recipes) + own, key=ID_OF)

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        if kind != self._kind:
            return self._below.find(kind, keys, by)
        own = [self._entry] if self._entry[by] in keys else []
        return own + self._others(self._below.find(kind, set(keys) - {self._entry[by]}, by))
