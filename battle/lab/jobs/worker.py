import logging
import os
import sys
import time
from threading import Thread

from django.db import close_old_connections

from battle.lab.jobs.chunks import renew_leases
from battle.lab.jobs.interpreters import close_idle
from battle.lab.jobs.queue import held, huey, resend_lost

HEARTBEAT_SECONDS = 1
IDLE_SECONDS = 30
LOWEST_PRIORITY = 19

logger = logging.getLogger(__name__)


def run_worker(threads: int, *, until_stdin_closes: bool = False) -> None:
    if sys.platform != "win32":
        os.nice(LOWEST_PRIORITY)
    if until_stdin_closes:
        Thread(target=_exit_with_stdin, daemon=True).start()
    Thread(target=_keep_chunks_moving, daemon=True).start()
    huey.create_consumer(workers=threads, periodic=False, initial_delay=0.005, max_delay=0.1).run()


def _exit_with_stdin() -> None:
    """However a parent ends, its end of the pipe closes. Leases make it safe to stop in the middle of a chunk."""
    while os.read(sys.stdin.fileno(), 1024):
        pass
    os._exit(0)


def _keep_chunks_moving() -> None:
    while True:
        try:
            close_old_connections()
            renew_leases(held.copy())
            resend_lost()
        except Exception:
            logger.exception("The database or the queue cannot be reached")
        close_idle(IDLE_SECONDS)
        time.sleep(HEARTBEAT_SECONDS)
