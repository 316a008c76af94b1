"""The gallery's index: a shared build is listed under each filter that should find it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.players.locking import players_locked
from battle.game.builds.details import LoadoutDetails
from battle.game.builds.stored import is_whole
from battle.models import Listing, PlayerBuild
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import ITEM_KINDS
from workshop.store.releases.current import released_catalogue

EVERY_BUILD = "all"
HOUSE = "house"
INCOMPLETE = "incomplete"
"""Builds that use something no longer released wait here, out of sight, in case it comes back."""
SORT_COLUMNS = {"rating": "rating", "use": "matches", "date": "shared_at"}
COLUMNS = ("build_id", "key", "rating", "matches", "shared_at")


def keys_of(build: PlayerBuild, catalogue: Catalogue) -> list[str]:
    if not is_whole(catalogue, build.loadout):
        return [INCOMPLETE]
    details = LoadoutDetails(catalogue, build.loadout)
    elements = [element.value for element in details.elements]
    return [EVERY_BUILD, str(build.owner_id or HOUSE), *elements, *(item.uid for item in details.items)]


def relist(builds: Sequence[PlayerBuild]) -> None:
    """Call it with their owners locked. It reads the release only now, so that `opening` cannot pass them by."""
    catalogue, shared = released_catalogue(), [build for build in builds if build.shared_at]
    owners = User.objects.filter(pk__in={build.owner_id for build in shared})
    banned = set(owners.exclude(banned_at=None).values_list("pk", flat=True))
    wanted = {
        (build.pk, key, build.rating, build.matches, build.shared_at)
        for build in shared
        if build.owner_id not in banned
        for key in keys_of(build, catalogue)
    }
    rows = Listing.objects.filter(build__in=builds).values_list("pk", *COLUMNS)
    held = {tuple(columns): pk for pk, *columns in rows}
    Listing.objects.filter(pk__in=[pk for row, pk in held.items() if row not in wanted]).delete()
    Listing.objects.bulk_create(Listing(**dict(zip(COLUMNS, row, strict=True))) for row in wanted - held.keys())


def relist_stale(builds: Sequence[PlayerBuild], catalogue: Catalogue) -> None:
    """Finds those of these shared builds that the catalogue files differently, and locks only their owners."""
    held = defaultdict(set)
    for pk, key in Listing.objects.filter(build__in=builds).values_list("build", "key"):
        held[pk].add(key)
    if stale := [build for build in builds if set(keys_of(build, catalogue)) != held[build.pk]]:
        with players_locked(*(build.keeper for build in stale)):
            relist(list(PlayerBuild.objects.filter(pk__in=[build.pk for build in stale])))


def filters_differ(old: Catalogue, new: Catalogue) -> bool:
    """Whether an item left the game or changed its elements, or came while some builds wait for one."""
    before, after = (
        {entry["uid"]: entry.get("element_tags") for kind in ITEM_KINDS for entry in each.every(kind)}
        for each in (old, new)
    )
    if any(uid not in after or after[uid] != tags for uid, tags in before.items()):
        return True
    return len(after) > len(before) and Listing.objects.filter(key=INCOMPLETE).exists()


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
