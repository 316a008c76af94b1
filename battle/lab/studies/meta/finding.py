"""The whole search for the meta, from the content's own builds to a judged mix."""

from battle.lab.jobs.rounds import Run
from battle.lab.studies.meta.items import breed_for, items_to_study
from battle.lab.studies.meta.judging import Judgement, settle_and_judge
from battle.lab.studies.searching.converging import converge, finds_of, polish, specialists, start_pool
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.settling import challenge
from battle.lab.studies.searching.stock import Item
from battle.lab.studies.searching.study import house_builds
from workshop.content.loadouts import Loadout

USUAL_DUELS = 1_500_000


def find_meta(pool: Pool) -> Run[tuple[Judgement, dict[Item, Loadout]]]:
    """Also gives a build that was bred for each core and card."""
    library = pool.stock.library
    yardstick = yield from start_pool(pool, map(Loadout.of, library.every("build")), house_builds(library))
    yield from converge(pool, yardstick)
    # Breeding for each card also explores, so it comes before the mix is final.
    bred = yield from breed_for(pool, pool.mix(0.03), items_to_study(pool))
    yield from pool.add(bred.values())
    yield from pool.add((yield from finds_of(pool, specialists(pool))))
    yield from polish(pool)
    yield from challenge(pool, pool.mix(0.02))
    return (yield from settle_and_judge(pool)), bred
