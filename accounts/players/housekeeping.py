"""Clears what has expired. `serve` does so when it starts and every hour; other apps join in through `tidying`."""

import time

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import FormerEmail, Invitation
from accounts.players.moderation.theft import FORMER_EMAILS_KEPT_FOR
from accounts.players.names import doubt_house_names
from accounts.players.signals import tidying

SECONDS_BETWEEN_ROUNDS = 3600


@receiver(tidying)
def clear_expired(**signal: object) -> None:
    now = timezone.now()
    SessionStore.clear_expired()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    Invitation.objects.filter(expires_at__lte=now).delete()
    FormerEmail.objects.filter(ended_at__lt=now - FORMER_EMAILS_KEPT_FOR, user__locked_at=None).delete()


@receiver(tidying)
def mark_names(**signal: object) -> None:
    """For a site that was upgraded or restored, and has published nothing since."""
    doubt_house_names()


def tidy() -> None:
    """A chore that fails is logged, and the others go on."""
    tidying.send_robust(None)


def keep_tidy() -> None:
    while True:
        tidy()
        connection.close()
        time.sleep(SECONDS_BETWEEN_ROUNDS)
