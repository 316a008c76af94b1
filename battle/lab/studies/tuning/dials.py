"""For each item, the one number by which to make it weaker or stronger, and how much that number does."""

import math
from dataclasses import dataclass, replace

from battle.lab.jobs.rounds import Run
from battle.lab.studies.searching.expedition import Expedition
from battle.lab.studies.searching.measuring import Measure
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.stock import Item
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.ownership import own_copy
from battle.lab.studies.tools.showing import Showing
from battle.lab.studies.tuning.levers import STRUCTURE, Lever
from battle.lab.studies.tuning.worksheet import Worksheet
from workshop.content.kinds import KINDS
from workshop.content.loadouts import Loadout
from workshop.specs import Number

PROBES = (0.3, 1.0)
PROBE_DUELS = 480
FAINTEST = 0.4
"""In log odds. A probe that does less might be chance."""
FARTHEST, LONGEST_STEP = math.log(3), 0.4


@dataclass
class Dial:
    lever: Lever
    slope: float
    """The log odds that a build gains for one position."""
    evenness: float
    """Low where going the other way gains little. That is a cliff, such as mana that no longer pays for a deck."""
    position: float = 0
    too_strong_at: float = 0

    @property
    def handiness(self) -> float:
        """Beyond some point a steeper number is no better, and the more ordinary one wins, or one that has moved."""
        return min(abs(self.slope), 4) * self.evenness / self.lever.price**2 * (3 if self.position else 1)

    @property
    def end(self) -> float:
        """The weakest position. A bonus may shrink to nothing, but does not become a penalty."""
        ends = [*self.lever.ends, -FARTHEST, FARTHEST, self.lever.turning_point or 0]
        return min((end for end in ends if end * self.slope < 0), key=abs, default=0)

    def turn(self, odds: float, *, is_too_strong: bool) -> None:
        """Changes a build's log odds by about that much, and never makes the item stronger than it began."""
        position = self.position + min(max(odds / self.slope, -LONGEST_STEP), LONGEST_STEP)
        if is_too_strong:
            self.too_strong_at = self.position
        else:
            # A slope that was measured in a rout is too flat, and would give everything back.
            position = (min if self.slope > 0 else max)(position, (self.position + self.too_strong_at) / 2)
        self.position = min(position, self.end, key=abs) if position * self.slope < 0 else 0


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
    today = yield from expedition.scores(mix, holders.values(), PROBE_DUELS * 2)
    for reach in PROBES:
        numbers = [
            (item, lever := Lever(one, [0], []), lever.position(sheet.values.get(one.path, one.value)))
            for item in holders
            if item not in dials
            for one in numbers_of(sheet, item)
        ]
        ends = [[lever.rounded(at + way, reach / 5) for way in (-reach, reach)] for _item, lever, at in numbers]
        trials = [
            _trial(expedition, mix, holders[item], lever.varied.path, value)
            for (item, lever, _at), values in zip(numbers, ends, strict=True)
            for value in values
        ]
        odds = iter(log_odds(*standings.values()) for standings in (yield from expedition.measure(trials)))
        for (item, lever, at), values in zip(numbers, ends, strict=True):
            probes = [(next(odds) - log_odds(today[holders[item]]), lever.position(one) - at) for one in values]
            if dial := _dial_from(lever, at, probes):
                dials[item] = max(dials.get(item, dial), dial, key=lambda one: one.handiness)
    return dials


def _dial_from(lever: Lever, at: float, probes: list[tuple[float, float]]) -> Dial | None:
    """From what a step each way gained. None unless the number can weaken the build further."""
    (loss, way), (gain, _other_way) = sorted(probes)
    if loss >= -FAINTEST or not way or at * way < 0:
        return None
    dial = Dial(lever, loss / way, min(max(0.25, -2 * gain / loss), 1), at, at)
    return dial if abs(at) < abs(dial.end) * 0.95 else None


def _trial(expedition: Expedition, mix: Mix, holder: Loadout, path: str, value: float) -> Measure:
    """The number changes for that build alone, or else the builds of the mix would change with it."""
    library = expedition.stock.library
    *records, (_kind, _id, build) = own_copy(library, {**holder.values, "id": ""}, Varied.at(library, path), value)
    conditions = replace(expedition.conditions, edits=[*expedition.conditions.edits, *records])
    return replace(expedition.trial(mix, [Loadout.of(build)], PROBE_DUELS), conditions=conditions)
