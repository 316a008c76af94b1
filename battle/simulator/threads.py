"""Many battles, shared among threads."""

import math
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from battle.engine import constants as c
from battle.simulator.packed import KernelOutput, PackedBattle
from battle.simulator.results import Results, results_of

CORES = os.cpu_count() or 1
# Each caller fights too, so a busy pool slows it but cannot stall it.
HELPERS = ThreadPoolExecutor(thread_name_prefix="fights")
LARGEST_PIECE, SMALLEST_PIECE = 1024, 16
WORK_BETWEEN_CHECKS = 10_000_000


def pieces(count: int, threads: int) -> Iterator[range]:
    """Ever smaller ranges, so that the threads finish together."""
    start = 0
    while start < count:
        share = count if threads == 1 else (count - start) // (2 * threads)
        end = min(count, start + max(SMALLEST_PIECE, min(share, LARGEST_PIECE)))
        yield range(start, end)
        start = end


def share_out(count: int, threads: int | None, play: Callable[[range], int], seconds: float | None = None) -> None:
    """Has `play` called until it has done every number below `count`. Each call says how many of its range it did.

    `threads` defaults to every core. After `seconds` only the very first call may still start.
    """
    threads = threads or CORES
    deadline = math.inf if seconds is None else time.monotonic() + seconds
    ranges = list(pieces(count, threads))
    waiting = iter(ranges)

    def play_pieces() -> None:
        nonlocal deadline
        try:
            for piece in waiting:
                start = piece.start
                while start < piece.stop:
                    if start and time.monotonic() > deadline:
                        return
                    start += play(range(start, piece.stop))
        except BaseException:
            deadline = -math.inf
            raise

    helpers = [HELPERS.submit(play_pieces) for _helper in range(min(threads, len(ranges)) - 1)]
    play_pieces()
    for helper in helpers:
        if not helper.cancel():
            helper.result()


def run_battles(
    packed: PackedBattle,
    count: int,
    seed: int,
    first: int,
    threads: int | None,
    seconds: float | None,
    *,
    curves: bool = False,
) -> Results:
    if count < 1:
        raise ValueError("There must be at least one battle.")
    samples = c.TIME_LIMIT // c.SAMPLE_TICKS + 1 if curves else 0
    work = 2**62 if seconds is None else WORK_BETWEEN_CHECKS
    finished: dict[int, KernelOutput] = {}

    def play(piece: range) -> int:
        finished[piece.start] = packed.play(seed, first + piece.start, len(piece), work=work, samples=samples)
        return len(finished[piece.start].results)

    share_out(count, threads, play, seconds)
    outputs, done = [], 0
    while done in finished:
        outputs.append(finished[done])
        done += len(outputs[-1].results)
    return results_of(packed, outputs)
