"""Turns what items add into the points that they should cost."""

from battle.lab.jobs.rounds import Result
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.stock import Item, Stock
from workshop.content.loadouts import PART_SLOTS

LEAST_WORTH = 0.25
"""Of a whole build. Where items add less than this, their small gains are not blown up to fill the budget."""
SLACK = 1.5


def for_one_copy(gain: Result, copies: int) -> Result:
    return {end: value / copies for end, value in gain.items()}


def points_for_a_win(stock: Stock, mix: Mix, gains: dict[Item, Result]) -> float:
    """The rate at which the builds of the mix would just use up the budget, if each item cost what it adds."""
    worth = sum(share * max(0, gains[item]["value"]) for one, share in mix for item in one.items if item in gains)
    return (stock.budget - stock.cheapest.points(stock.library)) / max(worth, LEAST_WORTH)


def priced(stock: Stock, item: Item, gain: Result, rate: float) -> Result:
    """Its `suggested_cost`, and whether today's is `cheap` or `dear` by more than chance and rounding explain."""
    kind, cost = item[0], stock.entries[item]["point_cost"]
    base = stock.entries[kind, stock.ids[kind][0]]["point_cost"] if kind in PART_SLOTS else 0
    low, fair, high = (base + max(0, gain[end]) * rate for end in ("low", "value", "high"))
    verdict = "cheap" if low > cost * SLACK + 1 else "dear" if high * SLACK + 1 < cost else None
    return {"suggested_cost": min(round(fair), stock.budget), "outlier": verdict}
