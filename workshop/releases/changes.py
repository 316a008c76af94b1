"""What each release changed, and what the next one would. Only records written in between are compared."""

from collections import defaultdict
from functools import lru_cache

from workshop.catalogue import Catalogue
from workshop.draft import DRAFT, at_one_moment, current_draft
from workshop.history.diff import RecordChange, compare
from workshop.models import Release, Revision
from workshop.releases.current import catalogue_with, current_release


def changes_between(old: Release | None, new: Release) -> list[RecordChange]:
    first, last = sorted((old.last_batch if old else 0, new.last_batch))
    return _between(old.digest if old else None, new.digest, first, last)


def changes_of(release: Release) -> list[RecordChange]:
    return changes_between(Release.objects.filter(number=release.number - 1).first(), release)


@lru_cache(maxsize=16)
def _between(old: str | None, new: str, first_batch: int, last_batch: int) -> list[RecordChange]:
    if old is None:
        return compare(Catalogue({}), catalogue_with(new))
    return compare(catalogue_with(old), catalogue_with(new), _touched(batch__gt=first_batch, batch__lte=last_batch))


def unpublished_changes() -> list[RecordChange]:
    return at_one_moment(_unpublished)


@lru_cache(maxsize=1)
def _unpublished(stamp: object) -> list[RecordChange]:
    """Publishing changes the stamp too."""
    if (release := current_release()) is None:
        return compare(Catalogue({}), DRAFT)
    touched = _touched(batch__gt=release.last_batch)
    return compare(catalogue_with(release.digest), current_draft(), touched) if touched else []


def _touched(**batches: int) -> dict[str, set[str]]:
    touched = defaultdict(set)
    for kind, uid in Revision.objects.filter(**batches).values_list("kind", "record_uid"):
        touched[kind].add(str(uid))
    return touched
