from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import PlayerStats, Season, User
from accounts.players.signals import ban_changed, carried_over, exporting, friendship_formed, listing_house_names
from battle.game.api.export import sections_of
from battle.game.builds.house import house_builds
from battle.game.builds.listings import relist
from battle.game.builds.opening import STEPS_AT_ONCE, open_release
from battle.game.ladder.retention import forget_player
from battle.game.rewards.earnings import catch_up
from battle.game.seasons.ending import draw_ratings_in
from workshop.store.releases.current import ReleasedContent
from workshop.store.releases.publishing import published


@receiver(published)
def begin_opening(**_: Any) -> None:
    open_release(STEPS_AT_ONCE)


@receiver(listing_house_names)
def house_names(**_: Any) -> list[str]:
    return [name for build in house_builds().only("name", "name_zh", "translations") for name in build.names.values()]


@receiver(ban_changed)
def relist_builds(user: User, **_: Any) -> None:
    relist(list(user.builds.all()))


@receiver(friendship_formed)
def reward_friendship(user: User, **_: Any) -> None:
    catch_up(user, ReleasedContent.current().catalogue)


@receiver(carried_over)
def open_season(season: Season, stats: list[PlayerStats], **_: Any) -> None:
    draw_ratings_in(season, stats)


@receiver(exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return sections_of(user)


@receiver(pre_delete, sender=User)
def forget(instance: User, **_: Any) -> None:
    forget_player(instance)
