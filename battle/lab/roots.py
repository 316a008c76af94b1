"""Where a noisy curve that only rises, or only falls, meets a target."""

import math
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple


class Point(NamedTuple):
    value: float
    score: float
    duels: int

    @property
    def noise(self) -> float:
        """Three standard errors, at any score."""
        return 1.5 / math.sqrt(self.duels)


class Root(NamedTuple):
    value: float
    slope: float
    """The change in score for one unit of the value, thereabouts. Never negative."""
    is_rough: bool = False


def straight_reach(target: float) -> float:
    """How far from the target a straight line describes the score. Near 0 and 1 it bends sooner."""
    return max(0.03, 0.4 * target * (1 - target))


def find_root(points: Iterable[Point], direction: int, target: float) -> Root:
    """Where the curve never gets there, this lies toward the end that comes closest."""
    points, reach = sorted(points), straight_reach(target)
    fit = _monotone(points, direction)[::direction]
    under = [point for point in fit if point.score < target]
    over = fit[len(under) :]
    if under and over and (gap := over[0].score - under[-1].score) > reach:
        start, width = under[-1], over[0].value - under[-1].value
        # Staying off the ends makes the gap shrink however the curve bends.
        share = min(0.8, max(0.2, (target - start.score) / gap))
        return Root(start.value + width * share, gap / abs(width), is_rough=True)
    inner = [*under[-1:], *over[:1], *(point for point in fit if abs(point.score - target) <= reach)]
    low, high = min(inner).value, max(inner).value
    local = [point for point in points if low <= point.value <= high] or inner
    middle = reduce(_merged, local)
    if (slope := _slope(local, middle) * direction) <= 0:
        return Root(middle.value, 0)
    return Root(min(high, max(low, middle.value + direction * (target - middle.score) / slope)), slope)


def _monotone(points: Sequence[Point], direction: int) -> list[Point]:
    """Centred isotonic regression: neighbours that go the wrong way can only be noise, and merge into their mean."""
    fit: list[Point] = []
    for point in points:
        while fit and (fit[-1].value == point.value or (point.score - fit[-1].score) * direction < 0):
            point = _merged(fit.pop(), point)
        fit.append(point)
    return fit


def _merged(one: Point, other: Point) -> Point:
    duels = one.duels + other.duels
    value, score = (own + (theirs - own) * other.duels / duels for own, theirs in zip(one[:2], other[:2], strict=True))
    return Point(value, score, duels)


def _slope(points: Sequence[Point], middle: Point) -> float:
    """By least squares, weighted by duels."""
    spread = math.fsum(point.duels * (point.value - middle.value) ** 2 for point in points)
    rise = math.fsum(point.duels * (point.value - middle.value) * (point.score - middle.score) for point in points)
    return rise / spread if spread else 0
