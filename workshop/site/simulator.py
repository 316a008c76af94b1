"""Gets the simulator ready for `serve`, and clears away the compiled copies that nobody uses."""

import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from battle.simulator import warm_up

UNUSED_KERNEL_KEPT_SECONDS = 30 * 24 * 3600


def is_compiled() -> bool:
    from battle.engine.battles import VARIANTS
    from battle.engine.jit import cache_folder

    for_this_python = cache_folder().glob(f"*/*.py{sys.version_info.major}{sys.version_info.minor}*.nbc")
    return len({file.parent for file in for_this_python}) == len(VARIANTS)


def load_simulator() -> None:
    """Quiet while the compiled copy merely loads, which takes under a second."""
    counts = "{desc}: {n} of {total} parts done [{elapsed}]"
    with (
        tqdm(desc="Compiling the simulator, once only", bar_format=counts, delay=2, miniters=0) as bar,
        ThreadPoolExecutor(1) as pool,
    ):
        warming = pool.submit(warm_up, lambda done, total: vars(bar).update(n=done, total=total))
        while wait([warming], timeout=2).not_done:
            bar.update(0)
        warming.result()


def _last_used(kernel: Path) -> float:
    """When a site last marked it, or anything read one of its files. Merely listing a folder is no use of it."""
    return max([kernel.stat().st_mtime, *(file.stat().st_atime for file in kernel.glob("*/*"))])


def prune_kernels(**signal: object) -> None:
    """Other versions and checkouts share the cache. A running site reads its kernel once, so it keeps marking it."""
    from battle.engine.jit import cache_folder

    own = cache_folder()
    with suppress(OSError):
        os.utime(own)
    for kernel in own.parent.glob("engine-*"):
        with suppress(OSError):
            if kernel != own and time.time() - _last_used(kernel) > UNUSED_KERNEL_KEPT_SECONDS:
                shutil.rmtree(kernel)
