"""The whole search for the meta, from the content's own builds to a judged mix."""

from battle.lab.jobs.rounds import Run
from battle.lab.studies.meta.items import breed_for, items_to_study
from battle.lab.studies.meta.judging import Judgement, finish_and_judge
from battle.lab.studies.searching import converging
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.settling import settle
from battle.lab.studies.searching.stock import Item
from workshop.content.house import house_loadouts
from workshop.content.loadouts import PART_SLOTS, Loadout

USUAL_DUELS = 3_400_000


def find_meta(pool: Pool) -> Run[tuple[Judgement, dict[Item, Loadout]]]:
    """Also gives a build that was bred for each item."""
    library = pool.stock.library
    yardstick = yield from converging.start_pool(pool, map(Loadout.of, library.every("build")), house_loadouts(library))
    yield from converging.converge(pool, yardstick)
    studied = items_to_study(pool)
    parts = [item for item in studied if item[0] in PART_SLOTS]
    # Breeding for each item also explores, so it comes before the mix is final.
    bred = yield from breed_for(pool, pool.mix(0.03), [item for item in studied if item not in parts])
    yield from converging.hunt(pool, from_scratch=6)
    yield from converging.polish(pool)
    yield from converging.hunt(pool, from_scratch=4)
    mix = yield from settle(pool)
    yield from converging.follow_up(pool, mix)
    bred |= yield from breed_for(pool, mix, parts)
    return (yield from finish_and_judge(pool, mix)), bred
