"""Keeps a server's threads from each holding on to the most memory that they ever needed."""

import ctypes
import platform

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
MEGABYTE = 1024 * 1024


def give_memory_back() -> None:
    """Left to itself, glibc gives each thread a heap, and keeps freed blocks of up to 32 MB in it."""
    if platform.libc_ver()[0] == "glibc":
        set_option = ctypes.CDLL(None).mallopt
        set_option(M_MMAP_THRESHOLD, MEGABYTE)
        set_option(M_TRIM_THRESHOLD, 4 * MEGABYTE)
        set_option(M_ARENA_MAX, 1)
