"""Each item's share of the mix, the best build in which it acts, and what it adds."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from battle.lab.jobs.rounds import Result, Run
from battle.lab.studies.searching.expedition import Expedition
from battle.lab.studies.searching.measuring import Standing
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.proving import Mix, emptied
from battle.lab.studies.searching.stock import Item
from battle.lab.studies.tools.sampling import weighted_sum
from workshop.content.loadouts import PART_SLOTS, Loadout

MOST_ITEMS = 240
HOSTS = 5


def acting_part(expedition: Expedition, mix: Mix) -> Run[Mix]:
    """The mix without the cards that only ride along. A search of nothing but its start takes them out."""
    found = yield from expedition.search([expedition.search_for(mix, [one]) for one, _share in mix])
    return [(finds[0], share) for finds, (_one, share) in zip(found, mix, strict=True)]


def shares_of(acting: Mix) -> dict[Item, float]:
    shares: dict[Item, float] = {}
    for loadout, share in acting:
        for item in dict.fromkeys(loadout.items):
            shares[item] = min(1, shares.get(item, 0) + share)
    return shares


def effective_builds(mix: Mix) -> float:
    return 1 / sum(share * share for _loadout, share in mix)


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


def champions_of(
    pool: Pool, mix: Mix, items: Sequence[Item], generations: int, known: dict[Item, Loadout]
) -> Run[dict[Item, Loadout]]:
    """For each item the best build found in which it acts: put into the leading builds, or already in some find."""
    expedition, searches = pool.expedition, []
    leaders = list(dict.fromkeys([mix[0][0], *pool.champions()]))
    for item in items:
        holders = [one for one in [*pool.contenders, *reversed(pool.finds)] if item in one.items][:HOSTS]
        hosts = leaders[: HOSTS if item[0] != "spell" or generations else 1]
        starts = list(dict.fromkeys([*filter(None, [known.get(item)]), *holders, *hosts]))
        searches.append(
            expedition.search_for(mix, starts, item, generations=0 if item[0] in PART_SLOTS else generations)
        )
    found = yield from expedition.search(searches)
    return {item: finds[0] for item, finds in zip(items, found, strict=True) if finds}


def without(loadout: Loadout, item: Item) -> Loadout:
    """A build that does not pay for that core or card."""
    kind, key = item
    if kind == "core":
        return Loadout(loadout.parts)
    return emptied(loadout, [slot for slot, card in enumerate(loadout.deck) if card == key])


def gains_of(expedition: Expedition, mix: Mix, champions: dict[Item, Loadout]) -> Run[dict[Item, Result]]:
    """Score against the mix that an item adds.

    A part is compared with the cheapest of its kind in the builds of the mix, and a core or card with its absence in
    its own best build.
    """
    cheapest = expedition.stock.cheapest.items
    parts = list(dict.fromkeys([*cheapest, *(item for item in champions if item[0] in PART_SLOTS)]))
    hosts = [(one, share / sum(share for _one, share in mix[:HOSTS])) for one, share in mix[:HOSTS]]
    others = {item: (one, without(one, item)) for item, one in champions.items() if item[0] not in PART_SLOTS}
    trials = [
        *(expedition.trial(mix, [one.with_item(*part) for part in parts], round(2000 * share)) for one, share in hosts),
        expedition.trial(mix, chain.from_iterable(others.values()), 480),
    ]
    *in_hosts, alone = yield from expedition.measure(trials)

    def among_hosts(part: Item) -> Standing:
        total = Standing()
        for (host, _share), standings in zip(hosts, in_hosts, strict=True):
            total = total.plus(standings[host.with_item(*part)])
        return total

    gains = {item: _difference(alone[held], alone[bare]) for item, (held, bare) in others.items()}
    for part in parts:
        base = (part[0], dict(cheapest)[part[0]])
        gains[part] = (
            _difference(among_hosts(part), among_hosts(base))
            if part != base
            else dict.fromkeys(("value", "low", "high"), 0.0)
        )
    return gains


def _difference(one: Standing, other: Standing) -> Result:
    return weighted_sum([(one.estimate, 1), (other.estimate, -1)])


def on_plain_top(expedition: Expedition, items: Sequence[Item]) -> Run[dict[Item, Result]]:
    """What a newcomer gets for a part: the score of the cheapest build with it against the same build without."""
    plain = expedition.stock.cheapest
    fitted = {item: plain.with_item(*item) for item in items if item[0] in PART_SLOTS and item not in plain.items}
    standings = yield from expedition.scores([(plain, 1)], fitted.values(), 960)
    return {item: standings[loadout].estimate for item, loadout in fitted.items()}
