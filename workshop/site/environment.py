"""Reads the operator's settings. One that cannot be used stops the program with its name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError


@contextmanager
def reading(name: str, expected: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError):
        raise SystemExit(f"{name} must be {expected}.") from None


def address(name: str, *schemes: str) -> SplitResult:
    """Every part is empty where the variable is not set. A complaint never repeats it, as it may hold a password."""
    try:
        parts = urlsplit(text := os.environ.get(name, ""))
        if not text or (parts.scheme in schemes and parts.hostname and parts.port != 0):
            return parts
    except ValueError:
        pass
    raise SystemExit(f"{name} must be like {' or '.join(f'{scheme}://HOST[:PORT]' for scheme in schemes)}.")


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(os.environ.get(name) or "UTC").key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise SystemExit(f"{name} must name a time zone, like Asia/Shanghai.") from None
