from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.locking import players_locked
from accounts.models import User
from accounts.signals import friendship_formed
from battle.builds.house import stock_house
from battle.gallery.listings import relist_after_release
from battle.play.earnings import catch_up
from battle.play.edition import Edition
from workshop.models import Release


@receiver(post_save, sender=Release)
def open_release(instance: Release, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        edition = Edition.of(instance)
        with players_locked():
            stock_house(edition)
            relist_after_release(edition.earlier(instance.number - 1).catalogue, edition.catalogue)


@receiver(friendship_formed)
def reward_friendship(user: User, **_: Any) -> None:
    catch_up(user, Edition.current().catalogue)
