"""Two builds, row by row."""

from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from battle.game.builds.details import LoadoutDetails
from battle.game.shop.items import Item
from workshop.content.kinds import KINDS, PART_KINDS


@dataclass(frozen=True)
class StatRow:
    label: StrOrPromise
    unit: StrOrPromise
    cells: list[tuple[float, bool]]
    """Each side's value, and whether it is the better."""


def stat_rows(a: LoadoutDetails, b: LoadoutDetails) -> list[StatRow]:
    rows, others = [], b.stats
    for left, right in ((stat, others[name]) for name, stat in a.stats.items() if name in others):
        lead = (left.value - right.value) * left.better
        rows.append(StatRow(left.label, left.unit, [(left.value, lead > 0), (right.value, lead < 0)]))
    return rows


def item_rows(*sides: LoadoutDetails) -> list[tuple[StrOrPromise, list[list[Item]]]]:
    rows = [
        (KINDS[kind].label, [[item for item in side.items if item.kind_key == kind] for side in sides])
        for kind in (*PART_KINDS, "core")
    ]
    return [
        (label, cells)
        for label, cells in [*rows, (KINDS["spell"].plural, [side.cards for side in sides])]
        if any(cells)
    ]
