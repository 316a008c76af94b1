"""How many fights have paid a player today, and how many still can."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.models.prepared import Prepared, Slot
from battle.models import MatchSide
from battle.models.matches import Mode, Result
from workshop.content.catalogue import Entry

LIMITS = {
    "ladder": ("paid_ladder_matches", Q(match__mode=Mode.LADDER, challenger=True)),
    "defences": ("paid_defences", Q(challenger=False, result=Result.WIN)),
    "gauntlet": ("paid_gauntlet_runs", Q(match__mode=Mode.GAUNTLET)),
}


@dataclass(frozen=True)
class DailyLimit:
    limit: int
    left: int


@Prepared
def _paid(user: Slot, day: Slot) -> QuerySet[Any]:
    paid = MatchSide.objects.filter(user=user, day=day, match__counted=True, capped=False).values("user")
    return paid.annotate(**{name: Count("id", filter=fights) for name, (_field, fights) in LIMITS.items()})


def paid_today(user: User) -> dict[str, int]:
    counts = _paid.first(user.pk, timezone.localdate())
    return {name: counts[name] if counts else 0 for name in LIMITS}


def daily_limits(user: User, tuning: Entry) -> dict[str, DailyLimit]:
    paid = paid_today(user)
    return {name: DailyLimit(tuning[field], max(0, tuning[field] - paid[name])) for name, (field, _) in LIMITS.items()}
