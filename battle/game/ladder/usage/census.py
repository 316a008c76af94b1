"""A young ladder is counted whenever someone asks. A longer one is counted now and then, and the count is stored."""

import time
from datetime import datetime, timedelta
from functools import lru_cache
from threading import Lock

from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from battle.game.ladder.usage.counting import EVERY_RELEASE, count_usage
from battle.game.ladder.usage.figures import Usage
from battle.models import Census, MatchSide
from workshop.models import Release

SIDES_COUNTED_ON_THE_SPOT = 1000
SHORTEST_REST = timedelta(minutes=2)
REST_FOR_A_SECOND_OF_COUNTING = timedelta(seconds=50)
LONGEST_REST = timedelta(hours=1)
"""Even without a new match or ban, since a deleted account or a release changes the figures."""

_first_count = Lock()


def ladder_usage(release: int | None = None) -> Usage:
    """In one release, or in all."""
    period = release or EVERY_RELEASE
    if _is_young():
        return count_usage([period])[period]
    if (census := _last_census()) is None:
        with _first_count:
            census = _last_census() or take_census()
    return _stored_usage(period, census.taken_at)


def census_is_due() -> bool:
    if _is_young():
        return False
    if (census := _last_census()) is None:
        return True
    changed = _last_side() != census.last_side or User.objects.filter(banned_at__gte=census.taken_at).exists()
    rest = (SHORTEST_REST if changed else LONGEST_REST) + census.seconds * REST_FOR_A_SECOND_OF_COUNTING
    return timezone.now() >= census.taken_at + rest


def take_census() -> Census:
    started, taken_at, last_side = time.monotonic(), timezone.now(), _last_side()
    # The row for every release goes last: readers take it to mean that the others are new as well.
    counted = count_usage([*Release.objects.values_list("number", flat=True), EVERY_RELEASE])
    for period, usage in counted.items():
        figures = usage.model_dump_json()
        if period == EVERY_RELEASE or not Census.objects.filter(release=period, figures=figures).exists():
            count = {"taken_at": taken_at, "last_side": last_side, "seconds": time.monotonic() - started}
            census, _new = Census.objects.update_or_create(release=period, defaults={"figures": figures, **count})
    return census


def _is_young() -> bool:
    """By rows, since PostgreSQL's keys skip those that were rolled back."""
    return not MatchSide.objects.order_by("pk")[SIDES_COUNTED_ON_THE_SPOT:].exists()


def _last_side() -> int:
    return int(MatchSide.objects.aggregate(last=Max("pk", default=0))["last"])


def _last_census() -> Census | None:
    return Census.objects.defer("figures").filter(release=EVERY_RELEASE).first()


@lru_cache(maxsize=4)
def _stored_usage(period: int, taken_at: datetime) -> Usage:
    figures = Census.objects.filter(release=period).values_list("figures", flat=True).first()
    return Usage.model_validate_json(figures or "{}").model_copy(update={"counted_at": taken_at})
