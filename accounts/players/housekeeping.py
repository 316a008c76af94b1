"""Clears what has expired. `serve` does so when it starts and every hour; other apps join in through `tidying`."""

import time

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Invitation
from accounts.players.signals import tidying

SECONDS_BETWEEN_ROUNDS = 3600


@receiver(tidying)
def clear_expired(**signal: object) -> None:
    now = timezone.now()
    SessionStore.clear_expired()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    Invitation.objects.filter(expires_at__lte=now).delete()


def tidy() -> None:
    """A chore that fails is logged, and the others go on."""
    tidying.send_robust(None)


def keep_tidy() -> None:
    while True:
        tidy()
        connection.close()
        time.sleep(SECONDS_BETWEEN_ROUNDS)
