from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import SitePolicy


@contextmanager
def players_locked() -> Iterator[None]:
    """A transaction that no other change to players overlaps. It may be nested; never simulate inside it.

    SQLite has one writer anyway. On PostgreSQL, locks by player would deadlock over the tallies that all players share.
    """
    with transaction.atomic():
        SitePolicy.objects.select_for_update().get_or_create(pk=1)
        yield
