"""Getting the kernel ready before anybody waits for it."""

from collections.abc import Callable

from battle.simulator.dummy import ARENA
from battle.simulator.packed import PackedBattle
from workshop.content.catalogue import Catalogue, Library
from workshop.content.kinds import KINDS
from workshop.content.loadouts import PART_SLOTS

LEAN_SHARE = 30


def warm_up(progress: Callable[[int, int], object] = lambda done, total: None) -> None:
    """Loads both variants from the disk cache, or compiles them. Reports each new percent done, out of 100."""
    from battle.engine.progress import watching_compilation

    reported = -1

    def reach(percent: float) -> None:
        nonlocal reported
        if int(percent) > reported:
            reported = int(percent)
            progress(reported, 100)

    def load(start: int, end: int, *, full: bool) -> None:
        with watching_compilation(lambda share: reach(start + (end - start) * share)):
            PackedBattle(library, [build, build], ARENA, full=full).play(seed=0, first=0, count=1)
        reach(end)

    build = {**KINDS["build"].defaults, "id": "warm_up"}
    library: Library = Catalogue({})
    for kind, slot in PART_SLOTS.items():
        library = library.with_entry(kind, {"id": build[slot]})
    reach(0)
    load(0, LEAN_SHARE, full=False)
    load(LEAN_SHARE, 100, full=True)
