"""How often players take each part, core and spell on the ladder, and how it goes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import F, Sum

from battle.models import ItemUsage
from battle.models.matches import Result

TOTAL = ""


@dataclass(frozen=True)
class WinRecord:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def picks(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True)
class Usage:
    total: WinRecord
    items: dict[str, WinRecord]
    """By uid. A card counts once, however many slots hold it."""


def count_usage(release: int, uids: Iterable[str], result: Result) -> None:
    keys = [TOTAL, *uids]
    ItemUsage.objects.bulk_create((ItemUsage(release=release, uid=uid) for uid in keys), ignore_conflicts=True)
    ItemUsage.objects.filter(release=release, uid__in=keys).update(**{result.value: F(result.value) + 1})


def ladder_usage(release: int | None = None, only: Collection[str] | None = None) -> Usage:
    """Players' sides of rated matches, in one release or in all."""
    rows = ItemUsage.objects.all() if release is None else ItemUsage.objects.filter(release=release)
    if only is not None:
        rows = rows.filter(uid__in=[TOTAL, *only])
    sums = rows.values("uid").annotate(wins=Sum("win"), draws=Sum("draw"), losses=Sum("loss"))
    items = {row["uid"]: WinRecord(row["wins"], row["draws"], row["losses"]) for row in sums}
    return Usage(items.pop(TOTAL, WinRecord()), items)
