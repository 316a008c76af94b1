"""The work that follows a release: stocking the house, then listing the players' builds under their new filters.

Nobody waits for it: it goes in short steps outside the release's transaction, and any process can go on after a crash.
"""

from contextlib import nullcontext

from accounts.players.locking import giving_way, players_locked
from accounts.players.names import doubt_house_names
from battle.game.builds.house import stock_house
from battle.game.builds.listings import filters_differ, relist_stale
from battle.models import PlayerBuild, ReleaseOpening
from workshop.store.releases.current import ReleasedContent, current_release

BUILDS_A_STEP = 50
STEPS_AT_ONCE = 5
"""Taken by the publisher in each stage, so that a small site is done at once. `serve` sees to the rest."""


def opening_is_due() -> bool:
    release = current_release()
    return bool(release and not ReleaseOpening.objects.filter(release=release.number, relisted_to=None).exists())


def open_release(most_steps: int | None = None) -> None:
    """Of the current release, and of any that comes meanwhile."""
    steps = 0
    while opening_is_due() and steps != most_steps:
        release, opening = ReleasedContent.current(), ReleaseOpening.objects.get_or_create(pk=1)[0]
        if opening.release != release.number:
            if not _begin(release, opening, most_steps) and most_steps:
                return
        elif opening.relisted_to is not None:
            with giving_way() if steps else nullcontext():
                _relist_some(release, opening.relisted_to)
            steps += 1


def _begin(release: ReleasedContent, last: ReleaseOpening, most_steps: int | None) -> bool:
    """Says whether the house is stocked."""
    # Whoever was still writing by an older release finishes first. From here on, all read this one.
    with players_locked():
        pass
    if not stock_house(release, most_steps):
        return False
    doubt_house_names()
    # Builds may have been listed by a release in between.
    skipped = release.number != last.release + 1
    stale = skipped or filters_differ(release.earlier(last.release).catalogue, release.catalogue)
    restart = {"relisted_to": 0} if stale else {}
    ReleaseOpening.objects.filter(release=last.release).update(release=release.number, **restart)
    return True


def _relist_some(release: ReleasedContent, after: int) -> None:
    rest = PlayerBuild.objects.filter(pk__gt=after, shared_at__isnull=False).order_by("pk")
    builds = list(rest.only("owner", "house_uid", "loadout")[:BUILDS_A_STEP])
    relist_stale(builds, release.catalogue)
    reached = builds[-1].pk if len(builds) == BUILDS_A_STEP else None
    ReleaseOpening.objects.filter(release=release.number, relisted_to=after).update(relisted_to=reached)
