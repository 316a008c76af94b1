import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import Table, bounded, read_share
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.roots import Point, Root, find_root, straight_reach
from battle.lab.studies.tools.sampling import are_alike, duels_for, extend
from battle.lab.studies.varying import VaryingStudy
from workshop.content.catalogue import Library
from workshop.specs import Invalid

SCAN_POINTS = 9
SCAN_DUELS = 300
MOST_HALVINGS = 30
# The samples that home in on the root, as shares of the confirmation's.
REFINEMENTS = (0.3, 0.6, 0.9)


class Solve(VaryingStudy):
    """The value of one field that gives a build a target score, confirmed on seeds that the search never used."""

    key = "solve"
    label = _("Solve")
    question = _("Which value gives the score that I want?")
    icon = "tuning"

    target: Annotated[float, bounded(read_share, 0, 1)] = 0.5
    precision: Annotated[float, bounded(read_share, 0.002, 0.2)] = Field(
        default=0.01, description="How near the target."
    )

    def prepare(self, library: Library) -> Content:
        return self.settle(library, numeric=True)[0]

    def run(self, content: Content) -> Run[Result]:
        return _Search(self, Varied.at(content.draft, self.vary)).run()

    def table(self, result: Result, content: Content) -> Table:
        stages = ["stage", *(point["stage"] for point in result["points"])]
        return [[stage, *row] for stage, row in zip(stages, self.point_table(result["points"], content), strict=True)]

    def finding(self, result: Result, choice: int) -> Any:
        if outcome_of(result) != "solved":
            raise Invalid(gettext("No value reached the target, so there is nothing to apply."))
        return result["value"]


def outcome_of(result: Result) -> str | None:
    """Reports of format 1, which lack `stopped`, say `solved` even where the field did nothing."""
    scan = [point for point in result["points"] if point["stage"] == "scan"]
    outcome: str | None = result["outcome"]
    is_doubted = outcome and "stopped" not in result["current"] and are_alike(scan)
    return (
        "no_effect" if is_doubted and scan[0]["value"] <= result["current"]["value"] <= scan[-1]["value"] else outcome
    )


@dataclass
class _Search:
    """Scans the range for a crossing, then samples ever more at the root of a curve fitted through that stretch."""

    study: Solve
    varied: Varied
    tried: list[Result] = field(default_factory=list)
    rounds: int = 0

    def run(self) -> Run[Result]:
        low, high = self.study.ends(self.varied)
        [current] = yield from self._measure("current", [self.varied.value], SCAN_DUELS * 5)
        scan = yield from self._measure("scan", self.varied.spaced(low, high, SCAN_POINTS), SCAN_DUELS)
        if are_alike(self.tried[1:]):
            # Today's value may lie outside a range in which nothing happens.
            values = sorted({low, self.varied.value, high})
            yield from self._measure("search", values, SCAN_DUELS * 5)
            if are_alike(self.tried[-len(values) :]):
                return self._report("no_effect")
        if low <= current.value <= high and all(map(self._is_doubtful, [current, *scan])):
            # On so flat a curve any crossing is luck, and no reason to leave a value that will do.
            [point] = yield from self._measure("confirmation", [current.value], self._confirming_duels)
            if self._miss(point) <= self.study.precision:
                return self._report("solved")
        if not self._crossings(scan):
            # A short sample may have missed a crossing by luck.
            doubtful = [point.value for point in sorted(scan, key=self._miss)[:3] if self._is_doubtful(point)]
            closer = yield from self._measure("search", doubtful, self._confirming_duels // 2)
            scan = sorted([*closer, *(point for point in scan if point.value not in doubtful)])
        if crossings := self._crossings(scan):
            place = min(crossings, key=lambda at: abs((scan[at].value + scan[at + 1].value) / 2 - self.varied.value))
            return (yield from self._home_in(self._stretch(scan, place)))
        closest = min(scan, key=lambda point: (self._miss(point), abs(point.value - self.varied.value)))
        [point] = yield from self._measure("confirmation", [closest.value], self._confirming_duels)
        return self._report("solved" if self._confirms(point) else "out_of_range")

    def _stretch(self, scan: list[Point], place: int) -> list[Point]:
        """The scan around a crossing, out to points that are surely on either side of the target."""
        first = next((at for at in range(place, 0, -1) if not self._is_doubtful(scan[at])), 0)
        last = next((at for at in range(place + 1, len(scan)) if not self._is_doubtful(scan[at])), len(scan) - 1)
        if self._crossings([scan[first], scan[last]]) or all(map(self._is_doubtful, scan)):
            return scan[first : last + 1]
        # The curve turns back, so take one flank.
        return scan[first : place + 2] if not self._is_doubtful(scan[first]) else scan[place : last + 1]

    def _home_in(self, points: list[Point]) -> Run[Result]:
        direction = 1 if points[-1].score > points[0].score else -1

        def root() -> Root:
            found = find_root(points, direction, self.study.target)
            return found._replace(value=self._neat(found, points))

        for _halving in range(MOST_HALVINGS):
            if not root().is_rough or any(point.value == root().value for point in points):
                break
            points += yield from self._measure("search", [root().value], SCAN_DUELS)
        if (found := root()).slope:
            # A sample on each side pins the slope down.
            offset = straight_reach(self.study.target) * 0.6 / found.slope
            sides = (found.value - offset, found.value + offset)
            flanks = [self._neat(found._replace(value=value), points) for value in sides]
            points += yield from self._measure("search", flanks, math.ceil(self._confirming_duels * 0.15))
        for share in REFINEMENTS:
            points += yield from self._measure("search", [root().value], math.ceil(self._confirming_duels * share))
        # One confirmation in fifty fails by luck alone, so a near miss gets a second one.
        for _attempt in range(2):
            points += yield from self._measure("confirmation", [root().value], self._confirming_duels)
            if self._confirms(points[-1]):
                return self._report("solved")
            if self._miss(points[-1]) > self.study.precision * 3:
                break
        clear = [point for point in points if self._miss(point) > point.noise]
        return self._report("jumps" if self._crossings(clear) else "out_of_range")

    def _neat(self, root: Root, stretch: list[Point]) -> float:
        """With as few decimals as leave the score where it is."""
        digits = min(6, math.ceil(math.log10(root.slope * 4 / self.study.precision))) if root.slope else None
        return min(max(stretch).value, max(min(stretch).value, self.varied.rounded(root.value, digits)))

    def _confirms(self, point: Point) -> bool:
        """The allowance covers the confirmation's own error."""
        return self._miss(point) <= self.study.precision * 1.5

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
        return [Point(one["value"], one["score"]["value"], one["duels"]) for one in measured]

    def _report(self, outcome: str | None) -> Result:
        last = self.tried[-1] if outcome else None
        # A stopped duel scored a half, and might have gone either way.
        if last and last["stopped"] / 2 > last["duels"] * self.study.precision:
            outcome = "stopped"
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

    def _miss(self, point: Point) -> float:
        return abs(point.score - self.study.target)

    def _is_doubtful(self, point: Point) -> bool:
        return self._miss(point) <= max(point.noise, self.study.precision * 2)

    def _crossings(self, scan: list[Point]) -> list[int]:
        above = [point.score > self.study.target for point in scan]
        return [place for place, (left, right) in enumerate(pairwise(above)) if left != right]
