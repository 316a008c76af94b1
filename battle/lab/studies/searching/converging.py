"""How players would find the meta: search for what beats the mix, add it, and solve the mix again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, cycle, islice
from typing import Any

from battle.lab.jobs.rounds import Run
from battle.lab.studies.searching.expedition import Expedition
from battle.lab.studies.searching.pool import Pool, grouped
from battle.lab.studies.searching.proving import Mix, even_mix
from battle.lab.studies.searching.search import Search
from battle.lab.studies.searching.stock import Item
from workshop.content.loadouts import Loadout

MOST_CORES = 8
LEADING_CORES = 3
FOR_COUNTERS = (1, 0, 2, 1, 0, 1, 0)
"""Places among the leading cores."""
LEADERS = 16
FOLLOW_UPS = 5


def start_pool(pool: Pool, known: Iterable[Loadout], house: Iterable[Loadout]) -> Run[Mix]:
    """Gives the yardstick: some ordinary builds."""
    yield from pool.add([pool.stock.cheapest, *known])
    return even_mix(list(house)[:LEADERS] or [pool.stock.cheapest])


def cores_of(pool: Pool, turn: int) -> list[Item | None]:
    """The niche of each search in a round. Of many cores, the leading ones and others in turn. None is no niche."""
    cores = pool.stock.ids["core"] if pool.stock.ids["spell"] else []
    if len(cores) > MOST_CORES:
        leading = _leading(pool)
        others = MOST_CORES - len(leading)
        cores = [*leading, *islice(cycle(cores), turn * others, (turn + 1) * others)]
    return [("core", core) for core in cores] or [None, None]


def leading_cores(pool: Pool, count: int, order: Sequence[int] = range(LEADING_CORES)) -> list[Item | None]:
    """A search misses a given narrow deck more often than not, so the cores that matter get several."""
    niches: list[Item | None] = [("core", core) for core in _leading(pool)] or [None]
    return [niches[place % len(niches)] for place in islice(cycle(order), pool.expedition.scaled(count))]


def _leading(pool: Pool) -> list[str]:
    """One deck may lead on several cores, so those that lead with an action of their own come first."""
    ranked = [*dict(pool.mix(0.03)), *pool.contenders]
    firsts = [members[0] for members in grouped(ranked, lambda one: pool.stock.family(one)[1:])]
    return list(dict.fromkeys(one.core for one in [*firsts, *ranked] if one.core))[:LEADING_CORES]


def _work(pool: Pool, fresh: int) -> dict[str, Any]:
    return {"fresh": pool.expedition.scaled(fresh), "generations": pool.expedition.scaled(12), "finds": 2}


def strangers(pool: Pool, mix: Mix, niches: Iterable[Item | None]) -> list[Search]:
    """Searches that know nothing of what has been found but the mix that they fight."""
    work = _work(pool, 1000)
    return [pool.expedition.search_for(mix, (), niche, **work) for niche in niches]


def wanderers(pool: Pool, mix: Mix, niches: Iterable[Item | None]) -> list[Search]:
    """Long strangers, for the counter that is several cards away from anything strong."""
    scaled = pool.expedition.scaled
    work = {"fresh": scaled(1000), "generations": scaled(36), "refit": scaled(4), "finds": 4}
    return [pool.expedition.search_for(mix, (), niche, is_wide=True, **work) for niche in niches]


def imitators(pool: Pool, mix: Mix, niches: Iterable[Item | None]) -> list[Search]:
    """Searches that build the best known decks of a core again, from other cards."""
    scaled, champions = pool.expedition.scaled, pool.champions()
    work = {"recasts": scaled(1000), "generations": scaled(36), "refit": scaled(6), "finds": 3}
    return [
        pool.expedition.search_for(
            mix, [one for one in champions if niche in (None, *one.items)][:4] or champions, niche, is_wide=True, **work
        )
        for niche in niches
    ]


def heirs(pool: Pool, mix: Mix, niches: Iterable[Item | None]) -> list[Search]:
    """Searches that start from the best of every family, and so carry a trick from one core to another."""
    work = _work(pool, 200)
    return [pool.expedition.search_for(mix, pool.champions(), niche, **work) for niche in niches]


def polisher(expedition: Expedition, mix: Mix, starts: Sequence[Loadout]) -> Search:
    """A careful search near its starts."""
    scaled = expedition.scaled
    return expedition.search_for(
        mix, starts, None, generations=scaled(3), refit=scaled(12), polish=scaled(256, 16), care=2
    )


def refitter(expedition: Expedition, mix: Mix, starts: Sequence[Loadout], part: Item) -> Search:
    """The best parts to go with one. Parts work in sets, so a search that holds none finds only the likeliest set."""
    return expedition.search_for(mix, starts, part, refit=expedition.scaled(7))


def polishers(pool: Pool, mix: Mix, count: int) -> list[Search]:
    count = min(count, pool.expedition.scaled(count * 2, 2))
    return [polisher(pool.expedition, mix, members[:6]) for members in pool.archetypes()[:count]]


def finds_of(pool: Pool, searches: Sequence[Search]) -> Run[list[Loadout]]:
    return list(chain.from_iterable((yield from pool.expedition.search(searches))))


def explore(pool: Pool, searches: Sequence[Search]) -> Run[None]:
    """Each deck found also gets the parts of the leader, since parts bred against other opponents can hide it."""
    found = yield from finds_of(pool, searches)
    refitted = [one._replace(parts=leader.parts) for leader in pool.contenders[:1] for one in found[::2]]
    yield from pool.add([*found, *refitted])
    pool.expedition.so_far = pool.expedition.report(pool.mix(0.03))


def follow_up(pool: Pool, mix: Mix) -> Run[None]:
    """A short search from the best of each archetype. A deck that wins one duel in ten may be a card from the lead."""
    expedition, scaled = pool.expedition, pool.expedition.scaled
    standings = yield from expedition.scores(mix, pool.finds, 72)
    archetypes = grouped(sorted(standings, key=lambda one: standings[one].strength, reverse=True), pool.stock.archetype)
    open_ones = [
        kin
        for place, kin in enumerate(archetypes)
        if pool.followed.isdisjoint(kin[:2]) and not any(_is_like(kin[0], other[0]) for other in archetypes[:place])
    ]
    # A core that has one strong deck often has another, whose first sketches rank far down.
    on_leading_core = [kin for kin in open_ones[scaled(FOLLOW_UPS) :] if kin[0].core == mix[0][0].core]
    leads = [*open_ones[: scaled(FOLLOW_UPS)], *on_leading_core[: scaled(FOLLOW_UPS)]]
    pool.followed.update(kin[0] for kin in leads)
    work = {"generations": scaled(10), "refit": scaled(6), "polish": scaled(192, 16)}
    searches = [expedition.search_for(mix, kin[:3], None, **work) for kin in leads]
    yield from pool.add((yield from finds_of(pool, searches)))


def _is_like(one: Loadout, stronger: Loadout) -> bool:
    """A search from such a deck would only climb back to the stronger one."""
    is_same_core = bool(one.core) and one.core == stronger.core
    return is_same_core and (Counter(one.deck) - Counter(stronger.deck)).total() <= len(one.deck) // 4


def hunt(pool: Pool, from_scratch: int) -> Run[None]:
    """Some counters lead only once the mix holds the obvious ones."""
    mix = pool.mix(0.025)
    searches = [
        *wanderers(pool, mix, leading_cores(pool, from_scratch, FOR_COUNTERS)),
        *imitators(pool, mix, leading_cores(pool, 2, FOR_COUNTERS)),
    ]
    yield from explore(pool, searches)
    yield from follow_up(pool, mix)


def polish(pool: Pool, count: int = 4) -> Run[None]:
    yield from pool.add((yield from finds_of(pool, polishers(pool, pool.mix(0.025), count))))
    yield from pool.sharpen(120, LEADERS)


def converge(pool: Pool, yardstick: Mix) -> Run[None]:
    """Against a yardstick of ordinary builds, raw power shows with little noise. Against the mix, counters show."""
    yield from explore(pool, strangers(pool, yardstick, cores_of(pool, 0)))
    yield from explore(pool, heirs(pool, yardstick, cores_of(pool, 1)))
    yield from explore(pool, strangers(pool, yardstick, leading_cores(pool, 6)))
    yield from polish(pool, 3)
    # A soft mix keeps weaker archetypes in the field, so that what is found beats more than the one leader.
    yield from explore(pool, strangers(pool, pool.mix(0.06), cores_of(pool, 2)))
    yield from explore(pool, heirs(pool, pool.mix(0.06), leading_cores(pool, 3)))
