"""For each item, the one number by which to make it weaker or stronger, and how much that number does."""

import math
from dataclasses import dataclass, replace

from battle.lab.jobs.rounds import Run
from battle.lab.studies.searching.expedition import Expedition
from battle.lab.studies.searching.measuring import Measure, Showing
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.stock import Item
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.ownership import own_copy
from battle.lab.studies.tuning.levers import STRUCTURE, Lever
from battle.lab.studies.tuning.worksheet import Worksheet
from workshop.content.kinds import KINDS
from workshop.content.loadouts import Loadout
from workshop.specs import Number

PROBES = (0.3, 1.0)
PROBE_DUELS = 480
FAINTEST = 0.6
"""In log odds. A probe that does less might be chance."""
FARTHEST, LONGEST_STEP = math.log(4), 0.4


@dataclass
class Dial:
    lever: Lever
    slope: float
    """The log odds that a build gains for one position."""
    position: float = 0
    too_strong_at: float = 0

    def turn(self, odds: float, *, is_too_strong: bool) -> None:
        """Changes a build's log odds by about that much, and never makes the item stronger than it began."""
        low, high = self.lever.ends
        step = min(max(odds / self.slope, -LONGEST_STEP), LONGEST_STEP)
        position = min(max(self.position + step, low, -FARTHEST), high, FARTHEST)
        if is_too_strong:
            self.too_strong_at = self.position
        else:
            # A slope that was measured in a rout is too flat, and would give everything back.
            position = (min if self.slope > 0 else max)(position, (self.position + self.too_strong_at) / 2)
        self.position = position if position * self.slope < 0 else 0


def log_odds(standing: Showing) -> float:
    """With half a win and half a loss added, so that a rout stays finite."""
    points = standing.score * standing.duels + 0.5
    return math.log(points / (standing.duels + 1 - points))


def numbers_of(sheet: Worksheet, item: Item) -> list[Varied]:
    """Its own and its traits'."""
    entry = sheet.original.entry(*item)
    records = [(item[0], entry), *(("trait", sheet.original.entry("trait", key)) for key in entry["traits"])]
    fields = [Varied(KINDS[kind], one, spec) for kind, one in records for spec in KINDS[kind].specs.values()]
    return [
        one
        for one in fields
        if isinstance(one.spec, Number) and one.acts_in_duels and one.spec.name not in STRUCTURE and sheet.may_move(one)
    ]


def find_dials(
    expedition: Expedition, sheet: Worksheet, mix: Mix, holders: dict[Item, Loadout]
) -> Run[dict[Item, Dial]]:
    """A small probe first. Where a build has far more of something than it needs, only a large one shows."""
    dials: dict[Item, Dial] = {}
    for reach in PROBES:
        levers = [
            (item, Lever(one, [0], [])) for item in holders if item not in dials for one in numbers_of(sheet, item)
        ]
        ends = [[lever.rounded(way, reach / 5) for way in (-reach, reach)] for _item, lever in levers]
        trials = [
            _trial(expedition, mix, holders[item], lever.varied.path, value)
            for (item, lever), values in zip(levers, ends, strict=True)
            for value in values
        ]
        odds = [log_odds(*standings.values()) for standings in (yield from expedition.measure(trials))]
        for (item, lever), (low, high), below, above in zip(levers, ends, odds[::2], odds[1::2], strict=True):
            if abs(above - below) > FAINTEST and low != high:
                dial = Dial(lever, (above - below) / (lever.position(high) - lever.position(low)))
                dials[item] = max(dials.get(item, dial), dial, key=_handiness)
    return dials


def _trial(expedition: Expedition, mix: Mix, holder: Loadout, path: str, value: float) -> Measure:
    """The number changes for that build alone, or else the builds of the mix would change with it."""
    library = expedition.stock.library
    *records, (_kind, _id, build) = own_copy(library, {**holder.values, "id": ""}, Varied.at(library, path), value)
    conditions = replace(expedition.conditions, edits=[*expedition.conditions.edits, *records])
    return replace(expedition.trial(mix, [Loadout.of(build)], PROBE_DUELS), conditions=conditions)


def _handiness(dial: Dial) -> float:
    """Beyond some point a steeper number is no better, and the more ordinary one wins."""
    return min(abs(dial.slope), 6) / dial.lever.price**2
