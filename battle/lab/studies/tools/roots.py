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


class _Fitted(NamedTuple):
    point: Point
    level: float


def straight_reach(target: float) -> float:
    """How far from the target a straight line describes the score. Near 0 and 1 it bends sooner."""
    return max(0.03, 0.4 * target * (1 - target))


def find_root(points: Iterable[Point], direction: int, target: float) -> Root:
    """Where the curve never gets there, this lies toward the end that comes closest."""
    reach = straight_reach(target)
    fit = _monotone(sorted(points, key=lambda point: point.value * direction))
    under = [point for point in fit if point.level < target]
    over = fit[len(under) :]
    if under and over and (gap := over[0].level - under[-1].level) > reach:
        start, width = under[-1], over[0].point.value - under[-1].point.value
        # Staying off the ends makes the gap shrink however the curve bends.
        share = min(0.8, max(0.2, (target - start.level) / gap))
        return Root(start.point.value + width * share, gap / abs(width), is_rough=True)
    straddling = [*under[-1:], *over[:1]]
    local = [fitted.point for fitted in fit if abs(fitted.level - target) <= reach or fitted in straddling]
    low, high = min(local).value, max(local).value
    middle = reduce(_merged, local)
    if (slope := _slope(local, middle) * direction) <= 0:
        return Root(middle.value, 0)
    return Root(min(high, max(low, middle.value + direction * (target - middle.score) / slope)), slope)


def _monotone(points: Sequence[Point]) -> list[_Fitted]:
    """Isotonic regression: where the score falls from one point to the next it is noise, and they share their mean."""
    blocks: list[tuple[Point, list[Point]]] = []
    for point in points:
        mean, members = point, [point]
        while blocks and (blocks[-1][0].score > mean.score or blocks[-1][1][-1].value == members[0].value):
            earlier_mean, earlier = blocks.pop()
            mean, members = _merged(earlier_mean, mean), earlier + members
        blocks.append((mean, members))
    return [_Fitted(point, mean.score) for mean, members in blocks for point in members]


def _merged(one: Point, other: Point) -> Point:
    duels = one.duels + other.duels
    value, score = (own + (theirs - own) * other.duels / duels for own, theirs in zip(one[:2], other[:2], strict=True))
    return Point(value, score, duels)


def _slope(points: Sequence[Point], middle: Point) -> float:
    """By least squares, weighted by duels."""
    spread = math.fsum(point.duels * (point.value - middle.value) ** 2 for point in points)
    rise = math.fsum(point.duels * (point.value - middle.value) * (point.score - middle.score) for point in points)
    return rise / spread if spread else 0
