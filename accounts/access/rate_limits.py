"""Rate limits, counted in each web process."""

import math
import threading
import time
from collections import OrderedDict

from django_stubs_ext import StrOrPromise


class Busy(Exception):
    """Becomes a 429 with Retry-After."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = max(1, math.ceil(seconds))


class Allowance:
    """A token bucket for each caller: `burst` at once, regained at `per_second`."""

    REMEMBERED = 10_000

    def __init__(self, burst: float, per_second: float, refusal: StrOrPromise) -> None:
        self.burst, self.per_second, self.refusal = burst, per_second, refusal
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, caller: str, cost: float) -> None:
        with self._lock:
            now = time.monotonic()
            held, then = self._buckets.pop(caller, (self.burst, now))
            held = min(self.burst, held + (now - then) * self.per_second)
            self._buckets[caller] = (held - cost if held >= cost else held, now)
            if len(self._buckets) > self.REMEMBERED:
                self._buckets.popitem(last=False)
        if held < cost:
            raise Busy(str(self.refusal), (cost - held) / self.per_second)

    def forget(self) -> None:
        self._buckets.clear()
