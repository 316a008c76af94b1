"""The final mix. An item is in most of it only if no build without that item does as well."""

from collections.abc import Iterable, Sequence

from battle.lab.jobs.rounds import Run
from battle.lab.studies.searching.converging import finds_of
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.search import Search
from battle.lab.studies.searching.stock import Item
from workshop.content.loadouts import PART_SLOTS, Loadout

SLACK = 0.015
"""The duels cannot tell scores this near apart, so the mix may give up this much to be more varied."""
POPULAR = 0.5
BEST_LEADERS = 12
MOST_LEADERS = 20


def shares_of(mix: Mix) -> dict[Item, float]:
    shares: dict[Item, float] = {}
    for loadout, share in mix:
        for item in dict.fromkeys(loadout.items):
            shares[item] = min(1, shares.get(item, 0) + share)
    return shares


def popular_in(mix: Mix) -> list[Item]:
    return [item for item, share in shares_of(mix).items() if share > POPULAR]


def challenge(pool: Pool, mix: Mix) -> Run[None]:
    """Searches without each popular item, and without all popular parts. Finds share much just by their descent."""
    expedition, popular = pool.expedition, popular_in(mix)

    def lacking(items: Sequence[Item], starts: Iterable[Loadout], **work: int) -> Search:
        others = [one for one in pool.contenders if not set(items) & set(one.items)][:3]
        return expedition.search_for(mix, [*starts, *others], None, lacking=items, **work)

    parts, leader = [item for item in popular if item[0] in PART_SLOTS], [mix[0][0]]
    searches = [
        *(lacking([part], leader, care=8) for part in parts),
        *(lacking([item], leader, care=2, generations=expedition.scaled(3)) for item in popular if item not in parts),
    ]
    if len(parts) > 1:
        polish = expedition.scaled(384, 16)
        searches += [lacking(parts, [one], care=4, polish=polish) for one in pool.champions()[:2]]
    pool.challengers = yield from finds_of(pool, searches)
    yield from pool.add(pool.challengers)


def settle(pool: Pool, duels: int = 600) -> Run[Mix]:
    yield from pool.recall(pool.mix(SLACK))
    yield from pool.sharpen(duels // 3, MOST_LEADERS)
    leaders = pool.contenders[:BEST_LEADERS]
    popular = set(popular_in(pool.mix(SLACK)))
    others = sorted(pool.contenders[BEST_LEADERS : MOST_LEADERS + 4], key=lambda one: len(popular & set(one.items)))
    leaders += others[: MOST_LEADERS - BEST_LEADERS]
    # Those that are far behind can neither be in the mix nor beat it.
    leaders = pool.within(leaders, 0.1)
    yield from pool.meet(leaders, duels)
    return pool.final_mix(leaders, SLACK)
