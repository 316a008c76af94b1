"""Outlines as lists of complex numbers: add to move one, multiply to turn or scale it. Y points down."""

import cmath
from collections.abc import Iterable
from itertools import pairwise

Shape = list[complex]


def turn(turns: float) -> complex:
    return cmath.rect(1, turns * cmath.tau)


def placed(shape: Iterable[complex], at: complex = 0, scale: complex = 1) -> Shape:
    return [point * scale + at for point in shape]


def stretched(shape: Shape, x: float, y: float) -> Shape:
    return [complex(point.real * x, point.imag * y) for point in shape]


def arc(radius: float, start: float, end: float) -> Shape:
    steps = max(2, round(abs(end - start) * 72))
    return [radius * turn(start + (end - start) * step / steps) for step in range(steps + 1)]


UNIT_CIRCLE = arc(1, 0, 1)[:-1]


def circle(radius: float, at: complex = 0) -> Shape:
    return placed(UNIT_CIRCLE, at, radius)


def oval(width: float, height: float, at: complex = 0) -> Shape:
    return placed(stretched(circle(1), width, height), at)


def band(inner: float, outer: float, start: float, end: float) -> Shape:
    return arc(outer, start, end) + arc(inner, end, start)


def polygon(sides: int, radius: float, start: float = 0) -> Shape:
    return [radius * turn(start + side / sides) for side in range(sides)]


def star(points: int, outer: float, inner: float, start: float = 0) -> Shape:
    return [(inner if step % 2 else outer) * turn(start + step / points / 2) for step in range(2 * points)]


def box(left: float, right: float, half_height: float, y: float = 0) -> Shape:
    return placed(symmetric([complex(left, half_height), complex(right, half_height)]), y * 1j)


def mirrored(shape: Shape) -> Shape:
    return [point.conjugate() for point in shape]


def pair(shape: Shape) -> list[Shape]:
    return [shape, mirrored(shape)]


def symmetric(half: Shape) -> Shape:
    """Closes an outline with its mirror image in the x axis."""
    return half + mirrored(half)[::-1]


def around(count: int, shape: Shape, start: float = 0) -> list[Shape]:
    return [placed(shape, scale=turn(start + step / count)) for step in range(count)]


def sector(count: int, corners: list[tuple[float, float]]) -> Shape:
    """Corners are (share of one in `count` sectors, radius). The edges between them curve round the centre."""
    return [
        (radius + (next_radius - radius) * step / 6) * turn((share + (next_share - share) * step / 6) / count)
        for (share, radius), (next_share, next_radius) in pairwise([*corners, corners[0]])
        for step in range(6)
    ]


def rounded(shape: Shape, cut: float = 0.25) -> Shape:
    """Cuts the corners off, again and again. A corner given twice stays sharp."""
    for share in (cut, 0.25, 0.25):
        shape = [a + (b - a) * t for a, b in pairwise([*shape, shape[0]]) for t in (share, 1 - share)]
    return shape
