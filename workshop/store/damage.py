"""Tells a damaged SQLite file from a sound one, and from one that is merely locked or on a full disk."""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from mmap import ACCESS_READ, mmap
from pathlib import Path

from django.db import DatabaseError

# SQLite keeps its locks on the page that holds this byte, and never writes to it.
LOCK_BYTE = 2**30


class Damaged(Exception):
    """Holds what is wrong with the database."""


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Raises Damaged where SQLite finds that it cannot make sense of its file."""
    try:
        yield
    except (sqlite3.DatabaseError, DatabaseError) as error:
        code = getattr(error.__cause__ or error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged(str(error)) from None
        raise


def check_structure(path: Path) -> None:
    """Raises Damaged."""
    with noticing_damage(), closing(sqlite3.connect(path, timeout=60)) as database:
        [finding] = database.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise Damaged(finding.splitlines()[-1])


def check_copy(path: Path) -> None:
    """Raises Damaged. Not for a database in use: reading the file here would release this process's locks on it."""
    if not path.stat().st_size:
        raise Damaged("it is empty")
    check_structure(path)
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as content:
        if page := next(_zeroed_pages(content), None):
            raise Damaged(f"page {page} is blank")


def _zeroed_pages(content: mmap) -> Iterator[int]:
    """SQLite's check cannot see a zeroed page at the end of a long value, such as a release or a replay.

    The offsets are those of https://www.sqlite.org/fileformat.html.
    """
    [size], [trunk] = struct.unpack_from(">H", content, 16), struct.unpack_from(">I", content, 32)
    size = 65536 if size == 1 else size
    unused, blank = {LOCK_BYTE // size + 1}, bytes(size)
    while trunk:
        start = (trunk - 1) * size
        following, count = struct.unpack_from(">II", content, start)
        unused.update([trunk, *struct.unpack_from(f">{count}I", content, start + 8)])
        trunk = following
    for page, start in enumerate(range(0, len(content), size), 1):
        if page not in unused and content[start : start + size] == blank:
            yield page
