"""What the simulated players' lives say about the content."""

from collections.abc import Mapping, Sequence

from accounts.models.resources import Resource
from battle.game.shop.items import Item
from battle.lab.jobs.rounds import Result
from battle.lab.studies.forecast.career import COINS, items_of
from battle.lab.studies.forecast.living import SimulatedPlayer
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import is_free
from workshop.specs.enums import Counter

UNPURSUED = (Counter.FRIENDS, Counter.BUILDS_COPIED, Counter.BUILDS_SHARED)
"""Simulated players do not work towards these, so their goals are not called out of reach."""


def findings_of(catalogue: Catalogue, players: Mapping[str, Sequence[SimulatedPlayer]]) -> Result:
    items = items_of(catalogue)
    locked = [item for item in items if not is_free(item.entry, 1)]
    habits = {name: _median_life(group, locked) for name, group in players.items()}
    everyone = [player for group in players.values() for player in group]
    earned = {name for player in everyone for day in player.days for name, amount in day["income"].items() if amount}
    priced = {item.entry["price_resource"] for item in locked if item.entry["price"]}
    met = {uid for player in everyone for uid in player.career.goals_met}
    regular = habits["regular"]
    return {
        "days": regular["days"],
        "unlocks": regular["unlocks"],
        "items": len(items),
        "habits": habits,
        "out_of_reach": {
            "items": {
                item.path: "level" if item.entry["unlock_level"] > regular["days"][-1]["level"] else "price"
                for item in locked
                if regular["unlocks"][item.path] is None
            },
            "goals": [
                f"{kind}.{goal['id']}"
                for kind in ("quest", "achievement")
                for goal in catalogue.every(kind)
                if goal["uid"] not in met and goal["counter"] not in UNPURSUED
            ],
            "resources": _beyond(priced, earned),
        },
        "no_use": _beyond(earned, priced),
        "last_level": max((item.entry["unlock_level"] for item in items), default=1),
    }


def _beyond(resources: set[str], others: set[str]) -> list[str]:
    """Either coin can be exchanged for the other."""
    others = others.union(COINS) if others.intersection(COINS) else others
    return [name for name in Resource.values if name in resources - others]


def _median_life(players: Sequence[SimulatedPlayer], locked: Sequence[Item]) -> Result:
    """One player's whole life rather than the median of each figure, so that its figures add up."""
    ranked = sorted(players, key=lambda player: (sum(day["owned"] for day in player.days), player.career.xp))
    median = ranked[len(ranked) // 2]
    top_level = max((item.entry["unlock_level"] for item in locked), default=1)
    return {
        "first_day": median.first_day.isoformat(),
        "days": median.days,
        "unlocks": {item.path: median.unlocks.get(item.path) for item in locked},
        "fighters": median.fighters,
        "first_purchase_on": min(
            (median.unlocks[item.path] for item in locked if item.entry["price"] and item.path in median.unlocks),
            default=None,
        ),
        "last_level_on": next((day["day"] for day in median.days if day["level"] >= top_level), None),
        "owns_all_on": None if median.career.lacking else max(median.unlocks.values(), default=1),
    }
