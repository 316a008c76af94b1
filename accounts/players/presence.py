"""Who is here, for how long, and who may know."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import OperationalError
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import PlayerPosition, PlayerStats, User
from accounts.models.user import ONLINE_FOR
from accounts.players.daily import todays_login
from accounts.players.locking import players_locked

MINUTE = timedelta(minutes=1)


def mark_seen(user: User) -> None:
    """Writes once a minute at most. `last_seen` is the start of the latest minute in which the player was active."""
    now, before = timezone.now(), user.last_seen
    minutes = (now - before) // MINUTE
    if minutes <= 0 and timezone.localdate(before) == timezone.localdate(now):
        return
    # Minutes of unbroken play follow end to end; starting each at its first request would lose the gaps.
    start = before + MINUTE if minutes == 1 else now
    # A full disk must not stop people from reading pages.
    with suppress(OperationalError), players_locked(user.pk):
        if User.objects.filter(pk=user.pk, last_seen=before).update(last_seen=start):
            if minutes > 0:
                PlayerStats.objects.filter(user=user).update(play_time_minutes=F("play_time_minutes") + 1)
            todays_login(user)
    user.last_seen = start


@dataclass(frozen=True)
class Presence:
    """What one viewer may know. None is hidden."""

    is_online: bool = False
    last_seen: datetime | None = None
    play_time_minutes: int | None = None
    position: PlayerPosition | None = None


def presence_of(player: User, viewer: User | None, is_friend: bool = False) -> Presence:
    """Play time is hidden with the rest, since watching it rise would tell who is online."""
    if not player.settings.show_online_status and player != viewer:
        return Presence()
    position = player.position if is_friend or player == viewer else None
    return Presence(player.is_online, player.last_seen, player.stats.play_time_minutes, position)


def online_players() -> QuerySet[User]:
    shown = User.objects.visible().filter(last_seen__gt=timezone.now() - ONLINE_FOR, settings__show_online_status=True)
    return shown.select_related("stats", "settings").order_by("-last_seen")
