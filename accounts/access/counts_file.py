"""Rate limits' counts in a small file of the home, for the processes of one machine to share without Redis.

It is apart from the database so that counting never waits for a writer. The methods are those of `limits`' storages.
"""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LONGEST_WAIT = 2
SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS counts (key TEXT PRIMARY KEY, used INTEGER, ends REAL) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS ending ON counts (ends);
"""


class CountsFile:
    """Raises sqlite3.Error."""

    def __init__(self, path: Path) -> None:
        self._path, self._turn = path, threading.Lock()
        self._open: sqlite3.Connection | None = None

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self._writing() as counts:
            return _add(counts, key, amount, time.time() + expiry)

    def get_expiry(self, key: str) -> float:
        with self._writing() as counts:
            row = counts.execute("SELECT ends FROM counts WHERE key = ?", [key]).fetchone()
        return float(row[0]) if row else time.time()

    def acquire_sliding_window_entry(self, key: str, limit: int, expiry: int, amount: int = 1) -> bool:
        """The last window counts for as much of it as lies within `expiry` seconds of now."""
        window, passed = divmod(time.time(), expiry)
        last, this = f"{key}/{window - 1:.0f}", f"{key}/{window:.0f}"
        with self._writing() as counts:
            used = dict(counts.execute("SELECT key, used FROM counts WHERE key IN (?, ?)", [last, this]))
            if int(used.get(last, 0) * (1 - passed / expiry)) + used.get(this, 0) + amount > limit:
                return False
            _add(counts, this, amount, (window + 2) * expiry)
        return True

    def clear(self, key: str) -> None:
        with self._writing() as counts:
            counts.execute("DELETE FROM counts WHERE key = ?", [key])

    def reset(self) -> None:
        with self._writing() as counts:
            counts.execute("DELETE FROM counts")

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._turn:
            if self._open is None:
                opened = sqlite3.connect(
                    self._path, timeout=LONGEST_WAIT, isolation_level=None, check_same_thread=False
                )
                opened.executescript(SCHEMA)
                self._open = opened
            with self._open as counts:
                counts.execute("BEGIN IMMEDIATE")
                counts.execute("DELETE FROM counts WHERE ends <= ?", [time.time()])
                yield counts


def _add(counts: sqlite3.Connection, key: str, amount: int, ends: float) -> int:
    adding = "INSERT INTO counts VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE SET used = used + excluded.used"
    counts.execute(adding, [key, amount, ends])
    return int(counts.execute("SELECT used FROM counts WHERE key = ?", [key]).fetchone()[0])
