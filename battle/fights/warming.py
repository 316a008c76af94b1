"""Getting the kernel ready before anybody waits for it."""

from collections.abc import Callable

from battle.fights.dummy import ARENA
from battle.fights.stage import Stage
from workshop.catalogue import Catalogue, Library
from workshop.kinds import KINDS
from workshop.stats import PART_SLOTS


def warm_up(progress: Callable[[int, int], object] = lambda done, total: None) -> None:
    """Loads both variants from the disk cache, or compiles them. Reports (0, total) first and then each step."""
    build = {**KINDS["build"].defaults, "id": "warm_up"}
    library: Library = Catalogue({})
    for kind, slot in PART_SLOTS.items():
        library = library.with_entry(kind, {"id": build[slot]})
    progress(0, 2)
    for done, full in enumerate((False, True), 1):
        Stage(library, [build, build], ARENA, full=full).play(seed=0, first=0, count=1)
        progress(done, 2)
