"""The one way to lock players. Locks are always taken in the same order, so there is no deadlock.

First come the players, all at once and sorted. Then rows that several of them share: a season, or matches in order of
id. Last come the boards' tallies, just before the commit. SQLite has one writer, so there it is only a transaction.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from django.db import connection, transaction

# What players compete for is locked as if it were one of them.
NAMES, AVATARS = UUID(int=1), UUID(int=2)
SITE_KEY = 0x5350494E, 1
# A writer that waits for SQLite tries again every 25 ms at first, and later every 100 ms.
PAUSE_SECONDS, LONGEST_PAUSES = 0.03, 4

Adder = Callable[[Counter[Any]], None]


class Hold:
    def __init__(self, players: frozenset[UUID]) -> None:
        self.players = players
        self.sums: dict[Adder, Counter[Any]] = defaultdict(Counter)

    def covers(self, players: frozenset[UUID]) -> bool:
        return not self.players or (bool(players) and players <= self.players)


_hold: ContextVar[Hold] = ContextVar("hold")


@contextmanager
def players_locked(*identities: UUID | None) -> Iterator[None]:
    """A transaction that no other change to these players overlaps. Never simulate inside it.

    A house build is locked by its uid. With nobody named it locks everybody, which is for what is rare and quick.
    Nested, it may name only those already locked, and an exception that leaves it undoes the outer one too.
    """
    players = frozenset(filter(None, identities))
    if held := _hold.get(None):
        if not held.covers(players):
            raise RuntimeError("Lock all the players of a change at once. Adding some later could deadlock.")
        with transaction.atomic(savepoint=False):
            yield
        return
    with transaction.atomic():
        if connection.vendor == "postgresql":
            _wait_for(players)
        token = _hold.set(held := Hold(players))
        try:
            yield
            for add, changes in held.sums.items():
                add(changes)
        finally:
            _hold.reset(token)


def _wait_for(players: frozenset[UUID]) -> None:
    """Advisory locks are granted in turn, so a stream of matches cannot starve one who waits for everybody."""
    with connection.cursor() as cursor:
        if not players:
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", SITE_KEY)
            return
        keys = sorted({player.int % 2**63 for player in players})
        cursor.execute("SELECT pg_advisory_xact_lock_shared(%s, %s)", SITE_KEY)
        cursor.execute("SELECT pg_advisory_xact_lock(key) FROM unnest(%s::bigint[]) AS key", [keys])


def add_last(add: Adder, changes: Mapping[Any, int]) -> None:
    """For counts that all players share. `add` gets the sum as the lock ends, and so holds them briefly."""
    _hold.get().sums[add].update(changes)


@contextmanager
def giving_way() -> Iterator[None]:
    """Around a step of a long chore: pauses after it for long enough that every writer whom it held up gets a turn."""
    start = time.monotonic()
    yield
    time.sleep(min(max(time.monotonic() - start, PAUSE_SECONDS), LONGEST_PAUSES * PAUSE_SECONDS))
