from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import PlayerStats, Season, User
from accounts.players.locking import players_locked
from accounts.players.names import doubt_house_names
from accounts.players.signals import ban_changed, carried_over, exporting, friendship_formed, listing_house_names
from battle.game.api.export import sections_of
from battle.game.builds.house import house_builds, stock_house
from battle.game.builds.listings import relist, relist_after_release
from battle.game.ladder.retention import forget_player
from battle.game.rewards.earnings import catch_up
from battle.game.seasons.ending import draw_ratings_in
from workshop.models import Release
from workshop.store.releases.current import ReleasedContent


@receiver(post_save, sender=Release)
def open_release(instance: Release, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        release = ReleasedContent.of(instance)
        with players_locked():
            stock_house(release)
            doubt_house_names()
            relist_after_release(release.earlier(instance.number - 1).catalogue, release.catalogue)


@receiver(listing_house_names)
def house_names(**_: Any) -> list[str]:
    return [name for build in house_builds().only("name", "name_zh", "translations") for name in build.names.values()]


@receiver(ban_changed)
def relist_builds(user: User, **_: Any) -> None:
    relist(list(user.builds.all()), ReleasedContent.current().catalogue)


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
