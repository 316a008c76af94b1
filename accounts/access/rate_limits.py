"""Rate limits. They are counted on Redis where there is one and while it answers, and otherwise in each process."""

import logging
import math
import time
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django_stubs_ext import StrOrPromise
from limits import RateLimitItemPerSecond, parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage, Storage
from limits.strategies import FixedWindowRateLimiter, SlidingWindowCounterRateLimiter

REDIS_TIMEOUT = 0.5
SECONDS_BETWEEN_TRIES = 5

logger = logging.getLogger(__name__)
local_counts = MemoryStorage()
_next_try = 0.0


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
        # This window only counts, and is wide enough never to fill.
        seconds = math.ceil(burst * self.rate.get_expiry() / self.rate.amount)
        self._recent = RateLimitItemPerSecond(4 * burst, seconds, namespace="RECENT")

    def spend(self, caller: str, cost: int = 1) -> None:
        """Raises Busy when the caller is over the limit."""
        _with_counts(lambda counts: self._spend(counts, (self.name, caller), cost))

    def renew(self, caller: str) -> None:
        """Starts the caller's period again, as when what they spent it on has failed."""
        _with_counts(lambda counts: FixedWindowRateLimiter(counts).clear(self.rate, self.name, caller))

    def _spend(self, counts: Storage, key: tuple[str, str], cost: int) -> None:
        period, recent = FixedWindowRateLimiter(counts), SlidingWindowCounterRateLimiter(counts)

        def within_burst() -> bool:
            return self._recent.amount - recent.get_window_stats(self._recent, *key).remaining + cost <= self.burst

        if not (period.hit(self.rate, *key, cost=cost) or (self.burst and within_burst())):
            raise Busy(str(self.refusal), period.get_window_stats(self.rate, *key).reset_time - time.time())
        if self.burst:
            recent.hit(self._recent, *key, cost=cost)


@cache
def _redis_counts(url: str) -> Storage:
    return RedisStorage(url, wrap_exceptions=True, socket_timeout=REDIS_TIMEOUT, socket_connect_timeout=REDIS_TIMEOUT)


def _with_counts(action: Callable[[Storage], None]) -> None:
    global _next_try
    if settings.REDIS_URL and time.monotonic() >= _next_try:
        try:
            return action(_redis_counts(settings.REDIS_URL))
        except StorageError as error:
            # A silent server would otherwise cost every request a timeout.
            _next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
            logger.error("Redis cannot be reached, so this process counts rate limits alone: %s", error.storage_error)
    return action(local_counts)
