"""Which season it is, and taking players from an ended one into the next.

`season_closing` carries them over in batches. A player whose stats are about to change goes ahead of their batch. So
the archive holds the boards as they were at the very end, and whatever is played later counts in the new season.
"""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Max, QuerySet

from accounts.models import PlayerStats, Season, SeasonPlace, Standing, User
from accounts.models.seasons import CLOSED
from accounts.players.signals import carried_over


def current_season() -> int:
    last: int = Season.objects.aggregate(last=Max("number", default=0))["last"]
    return last + 1


def season_being_closed() -> Season | None:
    """There is at most one, since a season cannot end before the last is closed."""
    return Season.objects.exclude(stage=CLOSED).first()


def taking_part() -> QuerySet[PlayerStats]:
    """Those who can win a prize in the season being played."""
    banned = User.objects.filter(banned_at__isnull=False)
    return PlayerStats.objects.filter(took_part=True, season=current_season()).exclude(user__in=banned)


def places_of(user: User) -> QuerySet[SeasonPlace]:
    """The latest first."""
    return user.season_places.filter(season__stage=CLOSED).select_related("season").order_by("-season", "board")


def carry_over(season: Season, players: Collection[UUID]) -> None:
    """Archives the standings of those still in that season, and draws their ratings in. Call it with them locked."""
    behind = PlayerStats.objects.filter(user__in=players, season__lte=season.number)
    if not (stats := list(behind)):
        return
    standings = Standing.objects.filter(user__in=behind.values("user")).values_list("user", "board", "score")
    took_part = {each.pk: each.took_part for each in stats}
    SeasonPlace.objects.bulk_create(
        SeasonPlace(season_id=season.number, user_id=user, board=board, score=score, took_part=took_part[user])
        for user, board, score in standings
    )
    behind.update(season=season.number + 1, took_part=False)
    carried_over.send(Season, season=season, stats=stats)
