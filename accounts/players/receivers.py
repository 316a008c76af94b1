"""Keeps a player's rows whole when an account is made or deleted, by whatever route."""

from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import Board, PlayerPosition, PlayerSettings, PlayerStats, User
from accounts.players.boards.ranks import set_score, uncount
from accounts.players.daily import todays_login
from accounts.players.friends import count_as_friend
from accounts.players.locking import players_locked
from accounts.players.seasons import current_season


@receiver(post_save, sender=User)
def enrol(instance: User, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        with players_locked(instance.pk):
            PlayerStats(user=instance, season=current_season()).save(force_insert=True)
            for table in (PlayerPosition, PlayerSettings):
                table(user=instance).save(force_insert=True)
            set_score(Board.LEVEL, instance, 0)
            todays_login(instance)


@receiver(pre_delete, sender=User)
def withdraw(instance: User, **_: Any) -> None:
    with players_locked():
        for standing in instance.standings.all():
            uncount(standing)
        if not instance.banned_at:
            count_as_friend(instance, -1)
