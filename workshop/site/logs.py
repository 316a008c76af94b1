import logging
import threading
import time

SECONDS_BETWEEN_REPEATS = 600


class Sparingly(logging.Filter):
    """For loops that try again many times a second: each kind of failure gets one line, now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[tuple[str, int, type], float] = {}
        self._lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        kind, now = (record.pathname, record.lineno, type(error)), time.monotonic()
        with self._lock:
            if now < self._quiet_until.get(kind, now):
                return False
            self._quiet_until[kind] = now + SECONDS_BETWEEN_REPEATS
        if error:
            record.msg = f"{record.getMessage().rstrip('.')}: {type(error).__name__}: {error}"
            record.args = record.exc_info = None
        return True
