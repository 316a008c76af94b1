"""Keeps a server from holding on to the most memory that each of its threads ever needed."""

import ctypes
import platform
import time
from threading import Thread

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
MEGABYTE = 1024 * 1024
SECONDS_BETWEEN_TRIMS = 1


def give_memory_back() -> None:
    """Left to itself, glibc gives each thread a heap, and keeps freed blocks of up to 32 MB in it."""
    if platform.libc_ver()[0] != "glibc":
        return
    glibc = ctypes.CDLL(None)
    glibc.mallopt(M_ARENA_MAX, 1)
    glibc.mallopt(M_MMAP_THRESHOLD, MEGABYTE)
    glibc.mallopt(M_TRIM_THRESHOLD, 4 * MEGABYTE)
    Thread(target=_keep_trimming, args=[glibc], daemon=True).start()


def _keep_trimming(glibc: ctypes.CDLL) -> None:
    """Only this frees the gaps in the middle of the heap."""
    while True:
        time.sleep(SECONDS_BETWEEN_TRIMS)
        glibc.malloc_trim(0)
