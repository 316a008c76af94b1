"""The final mix. An item is in most of it only if no build without that item does as well."""

from collections.abc import Sequence
from itertools import islice

from battle.lab.jobs.rounds import Run
from battle.lab.studies.searching.breeding import reorderings
from battle.lab.studies.searching.converging import finds_of, polisher, refitter
from battle.lab.studies.searching.pool import Pool, grouped
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.search import Search
from battle.lab.studies.searching.stock import Item
from workshop.content.archetypes import Archetype
from workshop.content.loadouts import PART_SLOTS, Loadout

DUELS = 480
SLACK, DUELS_FOR_SLACK = 0.015, 360
"""So many duels cannot tell scores this near apart, so the mix may give up this much to be more varied."""
POPULAR = 0.5
FEWEST_BUILDS, MOST_SHARE = 5, 0.6
"""An open meta has this many effective builds, and no item in more of its mix than this."""
FIRST_LEADERS = 10
ANSWERED = 0.528
SHORTLIST = 60
REFITS = 6
REFITTED, REORDERED, MOST_PARTS = 10, 24, 60
STYLE_PARTS = ("wheel", "weapon", "screw")
MOST_NEWCOMERS = 6
NEAR = 0.43
"""A build that scores less against the mix will get no share of it."""
CLOSE = 0.46
"""A leader that scores less against the mix is not worth more duels."""


def shares_of(mix: Mix) -> dict[Item, float]:
    shares: dict[Item, float] = {}
    for loadout, share in mix:
        for item in dict.fromkeys(loadout.items):
            shares[item] = min(1, shares.get(item, 0) + share)
    return shares


def effective_builds(mix: Mix) -> float:
    return 1 / sum(share * share for _loadout, share in mix)


def settle(pool: Pool, duels: int = DUELS) -> Run[Mix]:
    yield from pool.sharpen(duels // 3, FIRST_LEADERS + 4)
    pool.leaders, pool.challengers = [], []
    # Those that are far behind can neither be in the mix nor beat it.
    mix = yield from _with_leaders(pool, pool.within(pool.contenders[:FIRST_LEADERS], 0.1), duels)
    return (yield from answer(pool, mix, duels))


def answer(pool: Pool, mix: Mix, duels: int = DUELS) -> Run[Mix]:
    """Searches for answers to this very mix, and solves it again with them."""
    known = yield from _best_known(pool, mix)
    found = yield from finds_of(pool, _answers(pool, mix, known))
    pool.finds |= dict.fromkeys(found)
    ahead = yield from _ahead_of(pool, mix, [*known[:12], *found])
    return (yield from _with_leaders(pool, list(ahead), duels)) if ahead else mix


def withstand(pool: Pool, mix: Mix, turns: int) -> Run[Mix]:
    """Each new mix has other answers, so this gives only one that has been tried: the one that stood up best."""
    tried = []
    for turn in range(turns + 1):
        known = yield from _best_known(pool, mix)
        near = yield from pool.expedition.strongest(mix, _a_step_from(pool, known), 24, 432, first=48)
        ahead = yield from _ahead_of(pool, mix, [*known[:12], *near])
        tried.append((lead := max(ahead.values(), default=0.5), mix))
        if lead < ANSWERED or turn == turns:
            break
        mix = yield from _with_leaders(pool, list(ahead), DUELS)
    return min(tried, key=lambda trial: trial[0])[1]


def _best_known(pool: Pool, mix: Mix) -> Run[list[Loadout]]:
    ranked = yield from pool.expedition.strongest(mix, pool.finds, SHORTLIST, 144, first=48)
    return _one_of_each_style(pool, ranked)


def _one_of_each_style(pool: Pool, ranked: list[Loadout]) -> list[Loadout]:
    """Near copies would crowd out the rest."""

    def style(loadout: Loadout) -> tuple[Item, ...]:
        return *pool.stock.archetype(loadout), *(part for part in loadout.items if part[0] in STYLE_PARTS)

    return [kin[0] for kin in grouped(ranked, style)]


def _ahead_of(pool: Pool, mix: Mix, rivals: list[Loadout]) -> Run[dict[Loadout, float]]:
    """The scores of the few best, if they beat the mix."""
    ranked = yield from pool.expedition.strongest(mix, rivals, len(rivals), 480)
    standings = yield from pool.expedition.scores(mix, _one_of_each_style(pool, ranked)[:MOST_NEWCOMERS], 1500)
    pool.finds |= dict.fromkeys(standings)
    return {one: standing.score for one, standing in standings.items() if standing.score > 0.5}


def _answers(pool: Pool, mix: Mix, ranked: list[Loadout]) -> list[Search]:
    """Near the leading archetypes, and around each wheel and weapon that does well in one."""
    expedition, stock = pool.expedition, pool.stock
    sets: dict[tuple[Archetype, Item], list[Loadout]] = {}
    for one in ranked:
        for part in one.items[:2]:
            sets.setdefault((stock.archetype(one), part), []).append(one)
    archetypes = grouped([*ranked, *pool.contenders], stock.archetype)
    return [
        *(polisher(expedition, mix, members[:4]) for members in archetypes[:3]),
        *(
            refitter(expedition, mix, members[:3], part)
            for (_archetype, part), members in islice(sets.items(), expedition.scaled(REFITS))
        ),
    ]


def _a_step_from(pool: Pool, ranked: list[Loadout]) -> list[Loadout]:
    """One other part, or one card moved. Such a step gains a few points, which a search's few duels overlook."""
    stock, held = pool.stock, [item for one in pool.contenders for item in one.items]
    parts = [item for item in dict.fromkeys([*held, *stock.entries]) if item[0] in PART_SLOTS][:MOST_PARTS]
    swaps = (one.with_item(*part) for one in ranked[: pool.expedition.scaled(REFITTED)] for part in parts)
    moves = (moved for one in ranked[: pool.expedition.scaled(REORDERED)] for moved in reorderings(one))
    return list(filter(stock.allows, dict.fromkeys([*swaps, *moves])))


def open_up(pool: Pool, mix: Mix, turns: int, duels: int = DUELS) -> Run[Mix]:
    """Finds share many items just by their descent, so each popular one has to beat the best builds without it."""
    for turn in range(turns):
        popular = _held_by_more_than(MOST_SHARE if turn else POPULAR, mix, pool)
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
    pool.leaders += [one for one in newcomers if one not in pool.leaders]
    yield from pool.meet(pool.leaders, duels // 4)
    yield from pool.add(newcomers)
    # In fewer duels, luck alone would put one of several equal builds ahead.
    slack = SLACK * min(max(1, (DUELS_FOR_SLACK / pool.expedition.scaled(duels)) ** 0.5), 2)
    mix = pool.final_mix(slack)
    # Solving picks the builds that were lucky, so those fight more and the mix is solved again.
    for _pass in range(4):
        if not (yield from pool.face(mix, duels * 10, CLOSE)):
            break
        mix = pool.final_mix(slack)
    return mix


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
    return list(dict.fromkeys([*best, *ranked]))[:MOST_NEWCOMERS]
