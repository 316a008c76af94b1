"""Each item's share of the mix, the best build in which it acts, and what it adds."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from battle.lab.jobs.rounds import Result, Run
from battle.lab.studies.searching.converging import refitter
from battle.lab.studies.searching.expedition import Expedition
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.proving import Mix, emptied
from battle.lab.studies.searching.search import Search
from battle.lab.studies.searching.stock import Item, Stock
from battle.lab.studies.tools.sampling import ENDS, weighted_sum
from battle.lab.studies.tools.showing import Showing
from workshop.content.loadouts import PART_SLOTS, Loadout

MOST_ITEMS = 240
HOSTS = 3
HOPELESS, CLEARLY_ALIVE, SECOND_LOOKS = 0.25, 0.44, 12


def acting_part(expedition: Expedition, mix: Mix) -> Run[Mix]:
    """The mix without the cards that only ride along. A search of nothing but its start takes them out."""
    found = yield from expedition.search([expedition.search_for(mix, [one]) for one, _share in mix])
    return [(finds[0], share) for finds, (_one, share) in zip(found, mix, strict=True)]


def items_to_study(pool: Pool) -> list[Item]:
    """All of them. Of very many, those that searches chose most, and then others from all over the stock."""
    every = list(pool.stock.entries)
    if len(every) <= MOST_ITEMS:
        return every
    chosen = Counter(item for loadout in pool.finds for item in dict.fromkeys(loadout.items))
    leading = (item for loadout in pool.contenders for item in loadout.items)
    order = chain(
        leading, (item for item, _count in chosen.most_common(MOST_ITEMS // 2)), every[:: len(every) // MOST_ITEMS]
    )
    return list(dict.fromkeys(order))[:MOST_ITEMS]


def breed_for(pool: Pool, mix: Mix, items: Sequence[Item]) -> Run[dict[Item, Loadout]]:
    """For each, a build in which it acts: bred from the leading builds and the finds that hold it."""
    expedition, hosts = pool.expedition, pool.champions()[: pool.expedition.scaled(HOSTS)]

    def search_for(item: Item) -> Search:
        starts = [*_holders(pool, item), *hosts]
        if item[0] in PART_SLOTS:
            return refitter(expedition, mix, starts, item)
        return expedition.search_for(mix, starts, item, generations=expedition.scaled(1, 0))

    found = yield from expedition.search(list(map(search_for, items)))
    bred = {item: finds[0] for item, finds in zip(items, found, strict=True) if finds}
    yield from pool.add(bred.values())
    return bred


def _holders(pool: Pool, item: Item) -> list[Loadout]:
    return [one for one in [*pool.contenders, *reversed(pool.finds)] if item in one.items][:HOSTS]


def champions_of(
    pool: Pool, mix: Mix, acting: Sequence[Loadout], items: Sequence[Item], bred: dict[Item, Loadout]
) -> Run[dict[Item, Loadout]]:
    """For each item, the best build known in which it acts. In `acting` every card does."""
    stock, ways = pool.stock, {}
    for item in items:
        if item[0] in PART_SLOTS:
            fitted = [host.with_item(*item) for host in pool.champions()[:HOSTS]]
            ways[item] = [_affordable(stock, one, item) for one in [*_holders(pool, item)[:1], *fitted]]
            ways[item] += [bred[item]] if item in bred else []
        else:
            own = [bred[item], bred[item]._replace(parts=mix[0][0].parts)] if item in bred else []
            ways[item] = [*(one for one in acting if item in one.items), *own]
    legal = {item: [one for one in builds if item in one.items and stock.allows(one)] for item, builds in ways.items()}
    best, standings = yield from _strongest_of_each(pool.expedition, mix, legal, 96)
    doubtful = [item for item, one in best.items() if HOPELESS < standings[one].score < CLEARLY_ALIVE]
    doubtful.sort(key=lambda item: -standings[best[item]].score)
    chosen = doubtful[: pool.expedition.scaled(SECOND_LOOKS)]
    return best | (yield from _second_look(pool, mix, {item: best[item] for item in chosen}))


def _second_look(pool: Pool, mix: Mix, champions: dict[Item, Loadout]) -> Run[dict[Item, Loadout]]:
    """A longer search, before an item is called dead by a few points."""
    expedition, hosts = pool.expedition, [one for one, _share in mix[:HOSTS]]
    work = {"generations": expedition.scaled(6), "refit": expedition.scaled(4)}
    found = yield from expedition.search(
        [expedition.search_for(mix, [one, *hosts], item, **work) for item, one in champions.items()]
    )
    rivals = {item: [one, *finds] for (item, one), finds in zip(champions.items(), found, strict=True)}
    best, _standings = yield from _strongest_of_each(expedition, mix, rivals, 240)
    return best


def _strongest_of_each(
    expedition: Expedition, mix: Mix, ways: dict[Item, list[Loadout]], duels: int
) -> Run[tuple[dict[Item, Loadout], dict[Loadout, Showing]]]:
    standings = yield from expedition.scores(mix, chain.from_iterable(ways.values()), duels)
    best = {item: max(builds, key=lambda one: standings[one].strength) for item, builds in ways.items() if builds}
    return best, standings


def _affordable(stock: Stock, loadout: Loadout, kept: Item) -> Loadout:
    """With its other parts given up, the dearest first, and then its deck, until it fits the budget."""
    others = [part for part in zip(PART_SLOTS, loadout.parts, strict=True) if part != kept]
    for kind, _key in sorted(others, key=lambda part: -stock.entries[part]["point_cost"]):
        if not stock.allows(loadout):
            loadout = loadout.with_item(kind, stock.ids[kind][0])
    return loadout if stock.allows(loadout) else Loadout(loadout.parts)


def without(loadout: Loadout, item: Item) -> Loadout:
    """A build that does not pay for that core or card."""
    kind, key = item
    if kind == "core":
        return Loadout(loadout.parts)
    return emptied(loadout, [slot for slot, card in enumerate(loadout.deck) if card == key])


def gains_of(
    pool: Pool, mix: Mix, champions: dict[Item, Loadout]
) -> Run[tuple[dict[Item, Result], dict[Item, Showing]]]:
    """The score against the mix that each item adds to its best build, and how that build does on new seeds.

    A part is compared with the cheapest of its kind, and a core or card with its absence.
    """
    cheapest = dict(pool.stock.cheapest.items)
    pairs = {
        item: (one, one.with_item(item[0], cheapest[item[0]]) if item[0] in PART_SLOTS else without(one, item))
        for item, one in champions.items()
    }
    standings = yield from pool.expedition.scores(mix, chain.from_iterable(pairs.values()), 600)
    gains = {
        item: _difference(standings[held], standings[bare]) if held != bare else dict.fromkeys(ENDS, 0.0)
        for item, (held, bare) in pairs.items()
    }
    return gains, {item: standings[one] for item, one in champions.items()}


def _difference(one: Showing, other: Showing) -> Result:
    return weighted_sum([(one.estimate, 1), (other.estimate, -1)])


def on_plain_top(expedition: Expedition, items: Sequence[Item]) -> Run[dict[Item, Result]]:
    """What a newcomer gets for a part: the score of the cheapest build with it against the same build without."""
    plain = expedition.stock.cheapest
    fitted = {item: plain.with_item(*item) for item in items if item[0] in PART_SLOTS and item not in plain.items}
    standings = yield from expedition.scores([(plain, 1)], fitted.values(), 960)
    return {item: standings[loadout].estimate for item, loadout in fitted.items()}
