"""Rate limits. All processes count together: on Redis while there is one that answers, or else in the home."""

import logging
import math
import sqlite3
import time
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django_stubs_ext import StrOrPromise
from limits import parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage

from accounts.access.counts_file import CountsFile

REDIS_TIMEOUT = 0.5
SECONDS_BETWEEN_TRIES = 5

logger = logging.getLogger(__name__)
Counts = RedisStorage | CountsFile | MemoryStorage
local_counts = CountsFile(settings.HOME / "limits.sqlite3")
_own_counts = MemoryStorage()
_next_tries: dict[Counts, float] = {}


class Busy(Exception):
    """Becomes a 429 with Retry-After."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = max(1, math.ceil(seconds))


class RateLimit:
    """A `rate` for each caller, such as "6/minute". One who has been quiet may go past it, up to `burst` at once."""

    def __init__(self, name: str, rate: str, *, burst: int = 0, refusal: StrOrPromise = "") -> None:
        self.name, self.rate, self.burst, self.refusal = name, parse(rate), burst, refusal
        # All use counts against the burst for as long as the rate takes to earn one, so a flood gets only the rate.
        self._recent_seconds = math.ceil(burst * self.rate.get_expiry() / self.rate.amount)

    def spend(self, caller: str, cost: int = 1) -> None:
        """Raises Busy when the caller is over the limit."""
        _with_counts(lambda counts: self._spend(counts, self.rate.key_for(self.name, caller), cost))

    def renew(self, caller: str) -> None:
        """Starts the caller's period again, as when what they spent it on has failed."""
        _with_counts(lambda counts: counts.clear(self.rate.key_for(self.name, caller)))

    def _spend(self, counts: Counts, key: str, cost: int) -> None:
        """Each call on `counts` checks and counts in one step, so that two processes cannot take one place."""
        admitted = counts.incr(key, self.rate.get_expiry(), amount=cost) <= self.rate.amount
        if self.burst:
            # Within the rate this window only counts, and is wide enough never to fill.
            room = 4 * self.burst if admitted else self.burst
            admitted |= counts.acquire_sliding_window_entry(f"{key}/recent", room, self._recent_seconds, cost)
        if not admitted:
            raise Busy(str(self.refusal), counts.get_expiry(key) - time.time())


@cache
def _redis_counts(url: str) -> RedisStorage:
    return RedisStorage(url, wrap_exceptions=True, socket_timeout=REDIS_TIMEOUT, socket_connect_timeout=REDIS_TIMEOUT)


def _with_counts(action: Callable[[Counts], None]) -> None:
    for counts in (_redis_counts(settings.REDIS_URL), local_counts) if settings.REDIS_URL else (local_counts,):
        if time.monotonic() < _next_tries.get(counts, 0):
            continue
        try:
            return action(counts)
        except StorageError as error:
            logger.error("Redis cannot be reached, so this machine counts rate limits alone: %s", error.storage_error)
        except sqlite3.Error as error:
            logger.error("limits.sqlite3 cannot be written, so this process counts rate limits alone: %s", error)
        # A silent server would otherwise cost every request a timeout.
        _next_tries[counts] = time.monotonic() + SECONDS_BETWEEN_TRIES
    return action(_own_counts)
