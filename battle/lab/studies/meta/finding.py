"""The whole search for the meta, from the content's own builds to a judged mix."""

from battle.lab.jobs.rounds import Run
from battle.lab.studies.meta.items import breed_for, items_to_study
from battle.lab.studies.meta.judging import Judgement, settle_and_judge
from battle.lab.studies.searching import converging
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.stock import Item
from battle.lab.studies.searching.study import house_builds
from workshop.content.loadouts import Loadout

USUAL_DUELS = 2_200_000


def find_meta(pool: Pool) -> Run[tuple[Judgement, dict[Item, Loadout]]]:
    """Also gives a build that was bred for each core and card."""
    library = pool.stock.library
    yardstick = yield from converging.start_pool(pool, map(Loadout.of, library.every("build")), house_builds(library))
    yield from converging.converge(pool, yardstick)
    # Breeding for each card also explores, so it comes before the mix is final.
    bred = yield from breed_for(pool, pool.mix(0.03), items_to_study(pool))
    yield from pool.add(bred.values())
    yield from converging.specialise(pool)
    # Some counters lead only once the mix holds the obvious ones.
    niches = converging.leading_cores(pool, 8, converging.FOR_COUNTERS)
    yield from converging.explore(pool, converging.wanderers(pool, pool.mix(0.025), niches))
    yield from converging.specialise(pool)
    return (yield from settle_and_judge(pool)), bred
