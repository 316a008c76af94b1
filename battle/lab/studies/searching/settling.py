"""The final mix. An item is in most of it only if no build without that item does as well."""

from collections.abc import Sequence
from itertools import islice

from battle.lab.jobs.rounds import Run
from battle.lab.studies.searching.converging import finds_of, polisher, refitter
from battle.lab.studies.searching.pool import Pool, grouped
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.search import Search
from battle.lab.studies.searching.stock import Item
from workshop.content.archetypes import Archetype
from workshop.content.loadouts import PART_SLOTS, Loadout

SLACK, DUELS_FOR_SLACK = 0.015, 360
"""So many duels cannot tell scores this near apart, so the mix may give up this much to be more varied."""
POPULAR = 0.5
FEWEST_BUILDS, MOST_SHARE = 5, 0.6
"""An open meta has this many effective builds, and no item in more of its mix than this."""
FIRST_LEADERS = 10
ANSWERED = 0.528
SHORTLIST = 60
REFITS = 8
MOST_CHALLENGERS = 6
NEAR = 0.43
"""A build that scores less against the mix will get no share of it."""


def shares_of(mix: Mix) -> dict[Item, float]:
    shares: dict[Item, float] = {}
    for loadout, share in mix:
        for item in dict.fromkeys(loadout.items):
            shares[item] = min(1, shares.get(item, 0) + share)
    return shares


def effective_builds(mix: Mix) -> float:
    return 1 / sum(share * share for _loadout, share in mix)


def settle(pool: Pool, duels: int = 480, challenges: int = 3, answers: int = 3) -> Run[Mix]:
    yield from pool.sharpen(duels // 3, FIRST_LEADERS + 4)
    pool.leaders, pool.challengers = [], []
    # Those that are far behind can neither be in the mix nor beat it.
    mix = yield from _with_leaders(pool, pool.within(pool.contenders[:FIRST_LEADERS], 0.1), duels)
    mix = yield from withstand(pool, mix, duels, answers)
    return (yield from open_up(pool, mix, duels, challenges, POPULAR))


def withstand(pool: Pool, mix: Mix, duels: int = 480, turns: int = 3) -> Run[Mix]:
    """Adds the best answers to this very mix until none is left. A slightly different mix has other answers."""
    expedition = pool.expedition
    known = yield from expedition.strongest(mix, pool.finds, SHORTLIST, 72)
    for _turn in range(turns):
        ranked = yield from expedition.strongest(mix, [*known, *pool.leaders], 24, 96)
        found = yield from finds_of(pool, _answers(pool, mix, ranked))
        pool.finds |= dict.fromkeys(found)
        known += found
        best = yield from expedition.strongest(
            mix, [one for one in [*found, *ranked[:6]] if one not in pool.leaders], 5, 288
        )
        standings = yield from expedition.scores(mix, best, 1200)
        ahead = sorted(
            (one for one in best if standings[one].score > 0.5 + SLACK), key=lambda one: -standings[one].score
        )
        if ahead:
            mix = yield from _with_leaders(pool, ahead[:3], duels)
        if not ahead or standings[ahead[0]].score < ANSWERED:
            break
    return mix


def _answers(pool: Pool, mix: Mix, ranked: list[Loadout]) -> list[Search]:
    """Near the leading archetypes, and around each wheel and weapon that does well in one."""
    expedition, stock = pool.expedition, pool.stock
    sets: dict[tuple[Archetype, Item], list[Loadout]] = {}
    for one in ranked:
        for part in one.items[:2]:
            sets.setdefault((stock.archetype(one), part), []).append(one)
    return [
        *(polisher(expedition, mix, members[:4]) for members in grouped(ranked, stock.archetype)[:3]),
        *(
            refitter(expedition, mix, members[:3], part)
            for (_archetype, part), members in islice(sets.items(), expedition.scaled(REFITS))
        ),
    ]


def open_up(pool: Pool, mix: Mix, duels: int = 480, turns: int = 2, least: float = MOST_SHARE) -> Run[Mix]:
    """Finds share many items just by their descent, so each popular one has to beat the best builds without it."""
    for turn in range(turns):
        popular = _held_by_more_than(MOST_SHARE if turn else least, mix, pool)
        if not popular and effective_builds(mix) < FEWEST_BUILDS:
            popular = [item for item in _held_by_more_than(0, mix[:1], pool) if item[0] in PART_SLOTS]
        found = yield from finds_of(pool, _challenges(pool, mix, popular))
        pool.challengers += found
        pool.finds |= dict.fromkeys(found)
        standings = yield from pool.expedition.scores(mix, [one for one in found if one not in pool.leaders], 360)
        near = sorted((one for one in standings if standings[one].score > NEAR), key=lambda one: -standings[one].score)
        if not near:
            break
        mix = yield from _with_leaders(pool, _some_without_each(near, popular), duels)
        # Once one item has stood its challenge the meta is narrow, whatever becomes of the others.
        unrivalled = set(popular).intersection(*(one.items for one in near))
        if unrivalled.intersection(_held_by_more_than(MOST_SHARE, mix, pool)):
            break
    return mix


def _with_leaders(pool: Pool, newcomers: list[Loadout], duels: int) -> Run[Mix]:
    """A leader stays when it loses its share, since the mix must go on withstanding it."""
    pool.leaders += newcomers
    yield from pool.meet(pool.leaders, duels)
    yield from pool.add(newcomers)
    # In fewer duels, luck alone would put one of several equal builds ahead.
    return pool.final_mix(SLACK * min(max(1, (DUELS_FOR_SLACK / pool.expedition.scaled(duels)) ** 0.5), 2))


def _held_by_more_than(least: float, mix: Mix, pool: Pool) -> list[Item]:
    return [item for item, share in shares_of(mix).items() if share > least and pool.stock.has_other_than(item)]


def _challenges(pool: Pool, mix: Mix, popular: Sequence[Item]) -> list[Search]:
    """Each archetype has its own place in the mix, so each tries to do without an item, and without all the parts."""
    expedition, parts = pool.expedition, [item for item in popular if item[0] in PART_SLOTS]
    searches = []
    for items in [*([item] for item in popular), *([parts] if len(parts) > 1 else [])]:
        holders = [one for one, _share in mix if set(items) & set(one.items)]
        if items[0] in parts:
            for kin in grouped(holders, pool.stock.archetype)[:2]:
                searches.append(expedition.search_for(mix, kin[:2], lacking=items, refit=expedition.scaled(8)))
        else:
            others = [one for one in pool.contenders if not set(items) & set(one.items)]
            work = {"care": 2, "generations": expedition.scaled(3), "finds": 2}
            searches.append(expedition.search_for(mix, [*holders[:3], *others[:3]], None, lacking=items, **work))
    return searches


def _some_without_each(ranked: list[Loadout], items: Sequence[Item]) -> list[Loadout]:
    best = [one for item in items for one in [one for one in ranked if item not in one.items][:1]]
    return list(dict.fromkeys([*best, *ranked]))[:MOST_CHALLENGERS]
