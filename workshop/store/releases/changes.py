"""What each release changed, and what the next one would. Only content is compared, never the log of who wrote it."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

import orjson

from workshop.content.catalogue import Catalogue
from workshop.content.diff import RecordChange, compare
from workshop.content.house import without_test_builds
from workshop.models import Release
from workshop.store.draft import Draft
from workshop.store.releases.current import catalogue_with, released_catalogue


def changes_between(old: Release | None, new: Release) -> list[RecordChange]:
    return _between(old.digest if old else None, new.digest)


def changes_of(release: Release) -> list[RecordChange]:
    return changes_between(Release.objects.filter(number=release.number - 1).first(), release)


@lru_cache(maxsize=16)
def _between(old: str | None, new: str) -> list[RecordChange]:
    return compare(catalogue_with(old) if old else Catalogue({}), catalogue_with(new))


def unpublished_changes(draft: Draft) -> list[RecordChange]:
    return changes_from(released_catalogue(), without_test_builds(draft.catalogue()))


@lru_cache(maxsize=2)
def changes_from(old: Catalogue, new: Catalogue) -> list[RecordChange]:
    return compare(old, new)


def fingerprint(changes: Sequence[RecordChange]) -> str:
    """Stands for what a person was shown, so that they act on just that, whatever else is saved meanwhile."""
    sides = [(change.before, change.after) for change in changes]
    return hashlib.sha256(orjson.dumps(sides, option=orjson.OPT_SORT_KEYS)).hexdigest()
