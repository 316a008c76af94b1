"""Keeps apart the processes of one site. A lock ends with its process, however that ends.

Each lock is a file in the home. Several homes may share one PostgreSQL database, so there it is taken in that too.
"""

import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection, connections
from filelock import ReadWriteLock, Timeout

from workshop.specs import Invalid

# A worker outlives its server by a moment.
SECONDS_TO_STOP = 2
IN_USE = "This site is running, or another command is using it. Stop every `serve` and `worker` first."


@contextmanager
def sharing_the_site() -> Iterator[None]:
    """Waits for a restore to end."""
    with _file("site").read_lock(), _in_database("site", "pg_advisory_lock_shared"):
        yield


@contextmanager
def alone_on_the_site() -> Iterator[None]:
    """Raises Invalid."""
    try:
        held = _file("site").acquire_write(SECONDS_TO_STOP)
    except Timeout:
        raise Invalid(IN_USE) from None
    with held, _in_database("site", "pg_try_advisory_lock"):
        yield


@contextmanager
def turn_to_set_up() -> Iterator[None]:
    with _file("setup").write_lock(), _in_database("setup", "pg_advisory_lock"):
        yield


def _file(name: str) -> ReadWriteLock:
    return ReadWriteLock(settings.HOME / f"{name}.lock", is_singleton=False)


@contextmanager
def _in_database(name: str, function: str) -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    # On a connection of its own, because the usual one is closed and opened again as the process goes on.
    with closing(connections.create_connection("default")) as holder:
        with holder.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [zlib.crc32(f"spinforge {name}".encode())])
            if cursor.fetchone() == (False,):
                raise Invalid(IN_USE)
        yield
