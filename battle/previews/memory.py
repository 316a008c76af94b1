"""What previews keep between keystrokes. All of it is in memory and bounded; none of it reaches the disk."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from django.core.cache.backends.locmem import LocMemCache

from battle.simulator import Results

RESULTS = LocMemCache("previews", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 96}})
# Fights that ran out of time may only have met a busy moment.
UNFINISHED_SECONDS = 20


def remembered(key: str, wanted: int, run: Callable[[], Results]) -> Results:
    """The results of `run`, with their damage cut down to one row of means."""
    results: Results | None = RESULTS.get(key)
    if results is None:
        results = run()
        results = replace(results, damage=results.damage.mean(axis=0, dtype=np.float64)[None].astype(np.float32))
        RESULTS.set(key, results, None if len(results) == wanted else UNFINISHED_SECONDS)
    return results
