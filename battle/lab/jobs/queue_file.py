"""The queue of a site without Redis."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from huey.storage import SqliteStorage

from workshop.store.damage import Damaged, check_structure


class QueueFile(SqliteStorage):  # type: ignore[misc]
    """Starts again empty when it is damaged. A worker then sends the lost chunks again."""

    def initialize_schema(self) -> None:
        with FileLock(f"{self.filename}.lock"):
            try:
                check_structure(Path(self.filename))
            except Damaged:
                for ending in ("-wal", "-shm", ""):
                    Path(self.filename + ending).unlink(missing_ok=True)
            # A plain one makes the tables, so that a failure here does not lead back to this method.
            SqliteStorage(self.name, self.filename, timeout=self._timeout)

    @contextmanager
    def db(self, *args: Any, **kwargs: Any) -> Iterator[sqlite3.Cursor]:
        try:
            with super().db(*args, **kwargs) as cursor:
                yield cursor
        except sqlite3.DatabaseError:
            self.close()
            self.initialize_schema()
            raise
