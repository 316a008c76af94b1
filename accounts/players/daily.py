"""Daily logins. A day is a date in the site's time zone, whatever the browser's."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import DailyLogin, User
from accounts.players.locking import players_locked
from accounts.players.phrases import phrase
from accounts.players.wallet import Receipt, pay

DAY = timedelta(days=1)


def todays_login(user: User) -> DailyLogin:
    """Made at the first visit of the day. Its streak is one more than yesterday's."""
    today = timezone.localdate()

    def streak() -> int:
        return 1 + (user.logins.filter(date=today - DAY).values_list("streak", flat=True).first() or 0)

    return user.logins.get_or_create(date=today, defaults={"streak": streak})[0]


def next_reset() -> datetime:
    return timezone.make_aware(datetime.combine(timezone.localdate() + DAY, time.min))


def claim(login: DailyLogin, resources: Mapping[str, int], xp: int = 0) -> Receipt | None:
    """Pays the reward for that day, or returns None if it was claimed."""
    reason = phrase(_("Daily reward, day %(streak)s"), streak=login.streak)
    with players_locked(login.user_id):
        receipt = pay(login.user, f"daily:{login.date}", reason, resources, xp)
        login.reward_claimed = True
        login.save(update_fields=["reward_claimed"])
    return receipt
