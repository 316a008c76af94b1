"""How players would find the meta: search for what beats the mix, add it, and solve the mix again."""

from collections.abc import Iterable, Sequence
from itertools import chain, cycle, islice

from battle.lab.jobs.rounds import Run
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.search import Search
from battle.lab.studies.searching.stock import Item
from workshop.content.loadouts import Loadout

MOST_CORES = 8
LEADING_CORES = 3
LEADERS = 16
TOLERANCE = 0.01
"""Scores this near are beyond what the duels can tell apart, so such builds share the mix."""


def even_mix(loadouts: Sequence[Loadout]) -> Mix:
    return [(loadout, 1 / len(loadouts)) for loadout in loadouts]


def start_pool(pool: Pool, known: Iterable[Loadout], house: Iterable[Loadout]) -> Run[Mix]:
    """Gives the yardstick: some ordinary builds."""
    yield from pool.add([pool.stock.cheapest, *known])
    return even_mix(list(house)[:LEADERS] or [pool.stock.cheapest])


def cores_of(pool: Pool, turn: int, *, leading_only: bool = False) -> list[Item | None]:
    """The niche of each search in a round. Of many cores, the leading ones and others in turn. None is no niche."""
    cores = pool.stock.ids["core"] if pool.stock.ids["spell"] else []
    leading = list(dict.fromkeys(one.core for one in pool.contenders if one.core))[:LEADING_CORES]
    if leading_only and leading:
        cores = leading * 2
    elif len(cores) > MOST_CORES:
        others = MOST_CORES - len(leading)
        cores = [*leading, *islice(cycle(cores), turn * others, (turn + 1) * others)]
    return [("core", core) for core in cores] or [None, None]


def _work(pool: Pool, fresh: int) -> dict[str, int]:
    return {"fresh": pool.expedition.scaled(fresh), "generations": pool.expedition.scaled(12), "finds": 2}


def strangers(pool: Pool, mix: Mix, niches: Iterable[Item | None]) -> list[Search]:
    """Searches that know nothing of what has been found but the mix that they fight."""
    work = _work(pool, 1000)
    return [pool.expedition.search_for(mix, (), niche, **work) for niche in niches]


def heirs(pool: Pool, mix: Mix, niches: Iterable[Item | None]) -> list[Search]:
    """Searches that start from the best of every archetype, and so carry a trick from one core to another."""
    work = _work(pool, 200)
    return [pool.expedition.search_for(mix, pool.champions(), niche, **work) for niche in niches]


def polishers(pool: Pool, mix: Mix, count: int) -> list[Search]:
    """Searches near the best of each leading archetype, and near the next best builds."""
    count = min(count, pool.expedition.scaled(count * 2, 2))
    starts = list(dict.fromkeys([*pool.champions()[: count - 1], *pool.contenders]))[:count]
    work = {"generations": pool.expedition.scaled(3), "polish": pool.expedition.scaled(768, 48)}
    return [pool.expedition.search_for(mix, [start], **work) for start in starts]


def finds_of(pool: Pool, searches: Sequence[Search]) -> Run[list[Loadout]]:
    return list(chain.from_iterable((yield from pool.expedition.search(searches))))


def explore(pool: Pool, searches: Sequence[Search]) -> Run[None]:
    """Each deck found also gets the parts of the leader, since parts bred against other opponents can hide it."""
    found = yield from finds_of(pool, searches)
    refitted = [one._replace(parts=leader.parts) for leader in pool.contenders[:1] for one in found[::2]]
    yield from pool.add([*found, *refitted])
    pool.expedition.so_far = pool.expedition.report(pool.mix(0.03))


def polish(pool: Pool, count: int = 6, duels: int = 192) -> Run[None]:
    yield from pool.add((yield from finds_of(pool, polishers(pool, pool.mix(0.025), count))))
    yield from pool.sharpen(duels, LEADERS)


def settle(pool: Pool, duels: int = 768) -> Run[Mix]:
    yield from pool.sharpen(duels, LEADERS)
    return pool.mix(TOLERANCE, LEADERS)


def converge(pool: Pool, yardstick: Mix) -> Run[None]:
    """Against a yardstick of ordinary builds, raw power shows with little noise. Against the mix, counters show."""
    for turn, (kind, leading_only) in enumerate([(strangers, False), (heirs, False), (strangers, True)]):
        yield from explore(pool, kind(pool, yardstick, cores_of(pool, turn * 2, leading_only=leading_only)))
        if turn:
            yield from polish(pool)
        # A soft mix keeps weaker archetypes in the field, so that what is found beats more than the one leader.
        niches = cores_of(pool, turn * 2 + 1, leading_only=turn > 0)
        yield from explore(pool, (heirs if turn == 2 else strangers)(pool, pool.mix(0.06), niches))
    yield from polish(pool)
