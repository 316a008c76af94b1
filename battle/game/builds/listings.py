"""The gallery's index: a shared build is listed under each filter that should find it."""

from collections.abc import Sequence
from itertools import islice

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from battle.game.builds.details import LoadoutDetails
from battle.game.builds.stored import is_whole
from battle.models import Listing, PlayerBuild
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import ITEM_KINDS

EVERY_BUILD = "all"
HOUSE = "house"
INCOMPLETE = "incomplete"
"""Builds that use something no longer released wait here, out of sight, in case it comes back."""
SORT_COLUMNS = {"rating": "rating", "use": "matches", "date": "shared_at"}
AT_ONCE = 500


def keys_of(build: PlayerBuild, catalogue: Catalogue) -> list[str]:
    if not is_whole(catalogue, build.loadout):
        return [INCOMPLETE]
    details = LoadoutDetails(catalogue, build.loadout)
    elements = [element.value for element in details.elements]
    return [EVERY_BUILD, str(build.owner_id or HOUSE), *elements, *(item.uid for item in details.items)]


def relist(builds: Sequence[PlayerBuild], catalogue: Catalogue) -> None:
    remaining = iter(builds)
    while some := list(islice(remaining, AT_ONCE)):
        Listing.objects.filter(build__in=some).delete()
        owners = User.objects.filter(pk__in={build.owner_id for build in some if build.shared_at})
        banned = set(owners.exclude(banned_at=None).values_list("pk", flat=True))
        Listing.objects.bulk_create(
            Listing(key=key, build=build, rating=build.rating, matches=build.matches, shared_at=build.shared_at)
            for build in some
            if build.shared_at and build.owner_id not in banned
            for key in keys_of(build, catalogue)
        )


def relist_after_release(old: Catalogue, new: Catalogue) -> None:
    """Only the builds with an item that left the game or changed its elements."""
    keys = [INCOMPLETE] + [
        entry["uid"]
        for kind in ITEM_KINDS
        for entry in old.every(kind)
        if not (now := new.get(kind, entry["uid"], "uid")) or now.get("element_tags") != entry.get("element_tags")
    ]
    for start in range(0, len(keys), AT_ONCE):
        listed = Listing.objects.filter(key__in=keys[start : start + AT_ONCE]).values("build")
        relist(list(PlayerBuild.objects.filter(pk__in=listed)), new)


def listed(keys: Sequence[str], sort: str) -> QuerySet[Listing]:
    """The builds under every one of the keys. Put the rarest first: its range is the one that is read."""
    first, *others = keys or [EVERY_BUILD]
    listings = Listing.objects.filter(key=first)
    for key in others:
        listings = listings.filter(Exists(Listing.objects.filter(build=OuterRef("build"), key=key)))
    return listings.order_by(f"-{SORT_COLUMNS[sort]}", "-build_id")


def listed_builds(keys: Sequence[str], sort: str, start: int, count: int, *only: Q) -> list[PlayerBuild]:
    order = list(listed(keys, sort).filter(*only).values_list("build", flat=True)[start : start + count])
    builds = PlayerBuild.objects.select_related("owner").filter(shared_at__isnull=False).in_bulk(order)
    return [builds[pk] for pk in order if pk in builds]
