"""What each release changed, and what the next one would."""

from collections import defaultdict
from functools import lru_cache

from workshop.catalogue import Catalogue
from workshop.draft import DRAFT, draft_stamp
from workshop.history.diff import RecordChange, compare
from workshop.models import Release, Revision
from workshop.releases.current import catalogue_with, current_release


def changes_between(old: Release | None, new: Release) -> list[RecordChange]:
    return _between(old.digest if old else None, new.digest)


def changes_of(release: Release) -> list[RecordChange]:
    return changes_between(Release.objects.filter(number=release.number - 1).first(), release)


@lru_cache(maxsize=16)
def _between(old: str | None, new: str) -> list[RecordChange]:
    return compare(catalogue_with(old) if old else Catalogue({}), catalogue_with(new))


def unpublished_changes() -> list[RecordChange]:
    return _unpublished(draft_stamp())


@lru_cache(maxsize=1)
def _unpublished(stamp: object) -> list[RecordChange]:
    """Reads only the records written since the release. Publishing changes the stamp too."""
    if (release := current_release()) is None:
        return compare(Catalogue({}), DRAFT)
    touched = defaultdict(set)
    for kind, uid in Revision.objects.filter(batch__gt=release.last_batch).values_list("kind", "record_uid"):
        touched[kind].add(str(uid))
    return compare(catalogue_with(release.digest), DRAFT, touched) if touched else []
