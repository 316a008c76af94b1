"""What previews keep between keystrokes. All of it is in memory and bounded; none of it reaches the disk."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any
from uuid import UUID

import numpy as np
from django.core.cache.backends.locmem import LocMemCache

from battle.fights import Results
from workshop.catalogue import Entry, Library
from workshop.draft import DRAFT, draft_stamp

RESULTS = LocMemCache("previews", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 96}})
# A batch that ran out of time may only have met a busy moment.
UNFINISHED_SECONDS = 20


class RememberedDraft(Library):
    """Reads a record only when it is asked for, and then only once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str, Any], Entry] = {}
        self._whole: dict[str, list[Entry]] = {}

    def every(self, kind: str) -> list[Entry]:
        if kind not in self._whole:
            self._whole[kind] = self._note(kind, DRAFT.every(kind))
        return self._whole[kind]

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        if unread := [key for key in keys if (kind, by, key) not in self._found]:
            self._note(kind, DRAFT.find(kind, unread, by), by)
        return [self._found[kind, by, key] for key in keys if (kind, by, key) in self._found]

    def search(self, kind: str, text: str = "", limit: int = 50) -> list[Entry]:
        return self._note(kind, DRAFT.search(kind, text, limit))

    def _note(self, kind: str, entries: list[Entry], by: str = "id") -> list[Entry]:
        self._found.update({(kind, key, entry[key]): entry for entry in entries for key in {"id", by}})
        return entries


@lru_cache(maxsize=1)
def _draft_at(stamp: UUID | None) -> Library:
    return RememberedDraft()


def current_draft() -> Library:
    """Forgotten at the next write, by any process."""
    return _draft_at(draft_stamp())


def remembered(key: str, wanted: int, run: Callable[[], Results]) -> Results:
    """A batch's results, with its damage cut down to one row of means."""
    results: Results | None = RESULTS.get(key)
    if results is None:
        results = run()
        results = replace(results, damage=results.damage.mean(axis=0, dtype=np.float64)[None].astype(np.float32))
        RESULTS.set(key, results, None if len(results) == wanted else UNFINISHED_SECONDS)
    return results
