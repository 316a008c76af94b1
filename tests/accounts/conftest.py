from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from accounts.models import User
from accounts.players.friends import befriend
from tests.helpers import PASSWORD

_started = count()


class Clock:
    def __init__(self):
        # Caches tell one test's writes from another's by their time.
        self.now = datetime(2030, 3, 1, 12, tzinfo=UTC) - timedelta(microseconds=next(_started))

    def skip(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    """The site's time, standing still until a test moves it."""
    clock = Clock()

    class Stopped(datetime):
        @classmethod
        def now(cls, tz):
            return clock.now.astimezone(tz)

    # Patching timezone.now itself would miss the fields that hold it as their default.
    monkeypatch.setattr("django.utils.timezone.datetime", Stopped)
    return clock


@pytest.fixture
def new_player(db):
    return lambda name, **more: User.objects.create_user(name, password=PASSWORD, **more)


@pytest.fixture
def friend(player, new_player):
    friend = new_player("friend")
    befriend(friend, player)
    befriend(player, friend)
    return friend


@pytest.fixture
def stranger(new_player):
    return new_player("stranger")
