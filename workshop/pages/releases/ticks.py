"""Which unpublished changes are ticked. The page's address says so, which keeps them over paging, reloads and Back."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from accounts.models import User
from workshop.content.diff import RecordChange
from workshop.content.selection import Brought
from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.releases.authors import authors_by_record
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.publishing import Candidate, candidate


def tick_key(uid: str) -> str:
    """Short, so that an address has room for hundreds."""
    return hashlib.blake2b(uid.encode(), digest_size=5).hexdigest()


@dataclass(frozen=True)
class TickRow:
    change: RecordChange
    key: str
    is_ticked: bool
    brought: Brought | None
    authors: list[User]
    is_now_test: bool
    """To players it is deleted, but the draft keeps it."""


@dataclass(frozen=True)
class Ticks:
    """`only=KEY.KEY` ticks just those, and `except=KEY.KEY` all the others. Without either, all are ticked."""

    mode: str
    keys: frozenset[str]

    @classmethod
    def of(cls, request: HttpRequest) -> "Ticks":
        asked = request.POST if "only" in request.POST or "except" in request.POST else request.GET
        mode = "only" if "only" in asked else "except"
        return cls(mode, frozenset(key for key in asked.get(mode, "").split(".") if key.isascii() and key.isalnum()))

    @property
    def text(self) -> str:
        return ".".join(sorted(self.keys))

    @property
    def query(self) -> str:
        """Empty while all are ticked."""
        return f"{self.mode}={self.text}" if self.keys or self.mode == "only" else ""

    def __contains__(self, uid: str) -> bool:
        return (tick_key(uid) in self.keys) == (self.mode == "only")

    def uids(self, draft: Draft) -> set[str]:
        return {change.uid for change in unpublished_changes(draft) if change.uid in self}

    def rows(self, draft: Draft, shipped: Candidate, changes: Sequence[RecordChange]) -> list[TickRow]:
        brought, authors = {each.change.uid: each for each in shipped.brought}, authors_by_record(draft, changes)
        return [
            TickRow(
                change,
                tick_key(change.uid),
                change.uid in self,
                brought.get(change.uid),
                authors[change.uid],
                is_now_test=change.after is None and bool(draft.get(change.kind.key, change.uid, "uid")),
            )
            for change in changes
        ]


def ticked_candidate(request: HttpRequest) -> Candidate:
    """What would ship with the request's ticks."""
    ticks, draft = Ticks.of(request), draft_of(request)
    return candidate(draft, ticks.uids(draft) if ticks.query else None)
