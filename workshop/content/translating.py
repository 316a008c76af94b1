"""The texts that players read, each beside the text that it is translated from."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from accounts.folding import fold
from workshop.content.catalogue import Entry, Library
from workshop.content.entries import Entries, kept
from workshop.content.kinds import KINDS, Kind
from workshop.specs import Spec
from workshop.specs.bilingual import is_chinese
from workshop.specs.text import field_in, written_in

LONGEST_SOURCE = 10_000
SOURCE_LANGUAGES = {"en": ("zh", "nl"), "zh": ("en", "nl"), "nl": ("en", "zh")}


def source_for(entry: Entry, field: str, language: str) -> str:
    """The English, or else whatever there is."""
    first, second = SOURCE_LANGUAGES[language]
    return written_in(entry, field, first) or written_in(entry, field, second)


@dataclass(slots=True)
class Passage:
    """One of a record's texts in one language. Those that this module finds are shared, so change a copy."""

    kind: Kind
    entry: Entry
    field: str
    """`name`, `description` or `note`."""
    language: str
    former_source: str = ""
    """What it was translated from, where that has changed since."""
    text: str = dataclasses.field(init=False)
    source: str = dataclasses.field(init=False)
    _search_text: str = dataclasses.field(init=False, default="", compare=False)

    def __post_init__(self) -> None:
        self.text = written_in(self.entry, self.field, self.language)
        self.source = source_for(self.entry, self.field, self.language)

    @property
    def spec(self) -> Spec:
        return self.kind.specs[field_in(self.field, self.language)]

    @property
    def state(self) -> str:
        return "missing" if not self.text else "stale" if self.former_source else "done"

    @property
    def search_text(self) -> str:
        self._search_text = self._search_text or fold(f"{self.entry['id']} {self.source} {self.text}")
        return self._search_text

    def values_with(self, text: str) -> dict[str, str]:
        """The fields to write. Chinese that stood in the English field moves to its own, so that it is not lost."""
        values = {self.spec.name: text}
        if self.language == "en" and not is_chinese(text) and not self.entry[own := field_in(self.field, "zh")]:
            values[own] = written_in(self.entry, self.field, "zh")
        return values


def passages(library: Library, language: str) -> Iterator[Passage]:
    """Those that have a source. Players never get a test build."""
    return chain.from_iterable(_passages(library.every(key), kind, language) for key, kind in KINDS.items())


def missing_passages(library: Library, language: str) -> Iterator[Passage]:
    return chain.from_iterable(_missing(library.every(key), kind, language) for key, kind in KINDS.items())


@kept
def _passages(entries: Entries, kind: Kind, language: str) -> list[Passage]:
    found = (
        Passage(kind, entry, field, language) for entry in entries if not entry.get("is_test") for field in kind.texts
    )
    return [one for one in found if one.source]


@kept
def _missing(entries: Entries, kind: Kind, language: str) -> list[Passage]:
    found = []
    for field in kind.texts:
        own, first, second = (field_in(field, each) for each in (language, *SOURCE_LANGUAGES[language]))
        # Every publish check runs this, so a glance rules out most records.
        suspects = [
            entry
            for entry in entries
            if not (entry[own].strip() and (own != field or entry[own].isascii()))
            and (entry[own] or entry[first] or entry[second])
        ]
        found += [Passage(kind, entry, field, language) for entry in suspects if not entry.get("is_test")]
    return [one for one in found if one.source and not one.text]
