"""Gets the simulator ready for `serve`."""

from concurrent.futures import ThreadPoolExecutor, wait

from tqdm import tqdm

from battle.simulator import warm_up


def is_compiled() -> bool:
    from battle.engine.battles import VARIANTS
    from battle.engine.jit import cache_folder

    return len({file.parent for file in cache_folder().glob("*/*.nbc")}) == len(VARIANTS)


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
