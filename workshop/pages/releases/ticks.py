"""Which unpublished changes are ticked. The page's address says so, which keeps them over paging, reloads and Back."""

import hashlib
from dataclasses import dataclass

from django.http import HttpRequest

from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.publishing import Candidate, candidate


def tick_key(uid: str) -> str:
    """Short, so that an address has room for hundreds."""
    return hashlib.blake2b(uid.encode(), digest_size=5).hexdigest()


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


def ticked_candidate(request: HttpRequest) -> Candidate:
    """What would ship with the request's ticks."""
    ticks, draft = Ticks.of(request), draft_of(request)
    return candidate(draft, ticks.uids(draft) if ticks.query else None)
