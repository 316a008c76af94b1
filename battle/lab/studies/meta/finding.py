"""The whole search for the meta, from the content's own builds to a judged mix."""

from battle.lab.jobs.rounds import Run
from battle.lab.studies.meta.items import breed_for, items_to_study
from battle.lab.studies.meta.judging import Judgement, settle_and_judge
from battle.lab.studies.searching import converging
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.stock import Item
from battle.lab.studies.searching.study import house_builds
from workshop.content.loadouts import PART_SLOTS, Loadout

USUAL_DUELS = 3_400_000


def find_meta(pool: Pool) -> Run[tuple[Judgement, dict[Item, Loadout]]]:
    """Also gives a build that was bred for each item."""
    library = pool.stock.library
    yardstick = yield from converging.start_pool(pool, map(Loadout.of, library.every("build")), house_builds(library))
    yield from converging.converge(pool, yardstick)
    studied = items_to_study(pool)
    parts = [item for item in studied if item[0] in PART_SLOTS]
    # Breeding for each item also explores, so it comes before the mix is final.
    bred = yield from breed_for(pool, pool.mix(0.03), [item for item in studied if item not in parts])
    yield from converging.hunt(pool, from_scratch=6, imitating=2)
    yield from converging.specialise(pool)
    yield from converging.hunt(pool, from_scratch=6, imitating=2)
    yield from converging.polish(pool, 3)
    bred |= yield from breed_for(pool, pool.mix(0.02), parts)
    return (yield from settle_and_judge(pool)), bred
