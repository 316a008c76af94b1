import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.bouts import Content
from battle.lab.fields import Varied
from battle.lab.sampling import SUMMARY_COLUMNS, Result, Run, cells, duels_for, extend
from battle.lab.studies.base import Table, bounded, read_share
from battle.lab.studies.varying import VaryingStudy
from workshop.catalogue import Library
from workshop.specs import Invalid
from workshop.writing import Change

SCAN_POINTS = 9
SCAN_DUELS = 300
MOST_STEPS = 40
# Within this much of the target the score is taken to follow a straight line.
NEAR = 0.03


class Point(NamedTuple):
    value: float
    score: float
    margin: float
    duels: int


class Solve(VaryingStudy):
    """The value of one field that gives a build a target score, confirmed on seeds that the search never used."""

    key = "solve"
    label = _("Solve")
    question = _("Which value gives the score that I want?")
    icon = "tuning"

    target: Annotated[float, bounded(read_share, 0, 1)] = 0.5
    precision: Annotated[float, bounded(read_share, 0.002, 0.2)] = Field(0.01, description="How near the target.")

    def prepare(self, library: Library) -> Content:
        return self.settle(library, numeric=True)[0]

    def run(self, content: Content) -> Run[Result]:
        return _Search(self, Varied.at(content.draft, self.vary)).run()

    def table(self, result: Result) -> Table:
        rows = [[point["stage"], point["value"], *cells(point)] for point in result["points"]]
        return [["stage", self.vary, *SUMMARY_COLUMNS], *rows]

    def change(self, result: Result, choice: int, content: Content) -> Change:
        if result["value"] is None:
            raise Invalid(gettext("No value reached the target, so there is nothing to apply."))
        return self.setting(result["value"], content)


@dataclass
class _Search:
    """Scans the range, brackets the target, then averages the roots that samples near it imply."""

    study: Solve
    varied: Varied
    tried: list[Result] = field(default_factory=list)
    rounds: int = 0

    def run(self) -> Run[Result]:
        low, high = self.study.ends(self.varied)
        yield from self._measure("current", [self.varied.value], SCAN_DUELS * 5)
        scan = yield from self._measure("scan", self.varied.spaced(low, high, SCAN_POINTS), SCAN_DUELS)
        if not self._crossings(scan):
            # A short sample may have missed a crossing by luck.
            doubtful = [point.value for point in sorted(scan, key=self._miss)[:3] if self._is_near(point)]
            closer = yield from self._measure("search", doubtful, self._confirming_duels // 2)
            scan = sorted([*closer, *(point for point in scan if point.value not in doubtful)])
        if crossings := self._crossings(scan):
            place = min(crossings, key=lambda at: abs((scan[at].value + scan[at + 1].value) / 2 - self.varied.value))
            return (yield from self._close_in(scan, place))
        closest = min(scan, key=lambda point: (self._miss(point), abs(point.value - self.varied.value)))
        return self._report("solved" if (yield from self._confirm(closest.value)) else "out_of_range")

    def _close_in(self, scan: list[Point], place: int) -> Run[Result]:
        left = next((point for point in scan[place::-1] if not self._is_near(point)), scan[0])
        right = next((point for point in scan[place + 1 :] if not self._is_near(point)), scan[-1])
        if (left.score - self.study.target) * (right.score - self.study.target) > 0:
            left, right = scan[place : place + 2]
        near: list[Point] = []
        duels, wanted, confirmations = SCAN_DUELS * 2, self._confirming_duels * 2, 0
        for _step in range(MOST_STEPS):
            value = self._root(left, right, near)
            stuck = any(value == end.value and not self._is_near(end) for end in (left, right))
            if stuck or sum(point.duels for point in near) >= wanted:
                if (yield from self._confirm(value)):
                    return self._report("solved")
                if stuck or (confirmations := confirmations + 1) == 2:
                    return self._report("jumps")
                point = self._point(self.tried[-1])
            else:
                [point] = yield from self._measure("search", [value], duels)
            if self._is_near(point):
                near.append(point)
                duels = max(SCAN_DUELS, min(duels * 3, wanted - sum(point.duels for point in near)))
            elif left.value < point.value < right.value:
                on_left = (point.score > self.study.target) == (left.score > right.score)
                left, right = (point, right) if on_left else (left, point)
                near = [point for point in near if left.value < point.value < right.value]
        return self._report("solved" if (yield from self._confirm(self._root(left, right, near))) else "jumps")

    def _root(self, left: Point, right: Point, near: list[Point]) -> float:
        width = right.value - left.value
        slope = (right.score - left.score) / width or math.inf
        if near:
            implied = sum((point.value + (self.study.target - point.score) / slope) * point.duels for point in near)
            root = implied / sum(point.duels for point in near)
        else:
            # Staying off the ends makes the bracket shrink even where the curve bends.
            root = left.value + width * min(0.8, max(0.2, (self.study.target - left.score) / slope / width))
        # As few decimals as leave the score where it is.
        step = min(self.study.precision / 4 / abs(slope), width / 4) or width / 4
        digits = min(math.ceil(-math.log10(step)), 6)
        return min(right.value, max(left.value, self.varied.rounded(root, digits)))

    def _confirm(self, value: float) -> Run[bool]:
        [point] = yield from self._measure("confirmation", [value], self._confirming_duels)
        return self._miss(point) <= self.study.precision + point.margin / 2

    def _measure(self, stage: str, values: list[float], duels: int) -> Run[list[Point]]:
        """Each call has seeds of its own."""
        self.rounds += 1
        reseeded = self.study.model_copy(update={"seed": self.study.seed_for(f"round {self.rounds}")})
        series = [reseeded.series_at(self.varied, value) for value in values]
        spent = sum(point["duels"] for point in self.tried) + duels * len(values)
        later = 0 if stage == "confirmation" else max(self._confirming_duels * 3.7 - spent, self._confirming_duels)
        yield from extend([(one, duels) for one in series], self._report(None) if self.tried else None, int(later))
        measured = [
            {"stage": stage, "value": value, **one.summary()} for value, one in zip(values, series, strict=True)
        ]
        self.tried += measured
        return [self._point(summary) for summary in measured]

    def _report(self, outcome: str | None) -> Result:
        last = self.tried[-1] if outcome else None
        return {
            "outcome": outcome,
            "value": last["value"] if last and outcome == "solved" else None,
            "current": self.tried[0],
            "confirmation": last,
            "points": list(self.tried),
        }

    @property
    def _confirming_duels(self) -> int:
        return max(duels_for(self.study.precision), SCAN_DUELS)

    @staticmethod
    def _point(summary: Result) -> Point:
        score = summary["score"]
        return Point(summary["value"], score["value"], (score["high"] - score["low"]) / 2, summary["duels"])

    def _miss(self, point: Point) -> float:
        return abs(point.score - self.study.target)

    def _is_near(self, point: Point) -> bool:
        return self._miss(point) <= max(NEAR, point.margin * 1.5)

    def _crossings(self, scan: list[Point]) -> list[int]:
        above = [point.score > self.study.target for point in scan]
        return [place for place, (left, right) in enumerate(pairwise(above)) if left != right]
