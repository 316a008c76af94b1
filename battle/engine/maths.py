"""Trigonometry and random numbers from basic arithmetic, which gives the same bits on every machine."""

import math

from battle.engine.constants import HALF, ONE, TAU, TINY, ZERO
from battle.engine.jit import inlined
from battle.engine.layout import f32, u64
from battle.engine.state import Progress

QUARTERS_PER_RADIAN = f32(2 / math.pi)
# A quarter turn in two parts: the first multiplies exactly.
QUARTER_HIGH, QUARTER_LOW = f32(1.5703125), f32(math.pi / 2 - 1.5703125)
SIN_3, SIN_5, SIN_7, SIN_9 = (f32((-1) ** n / math.factorial(2 * n + 1)) for n in range(1, 5))
COS_2, COS_4, COS_6, COS_8 = (f32((-1) ** n / math.factorial(2 * n)) for n in range(1, 5))

# SplitMix64.
GAMMA, MIX_1, MIX_2 = u64(0x9E3779B97F4A7C15), u64(0xBF58476D1CE4E5B9), u64(0x94D049BB133111EB)


@inlined
def direction(angle: float) -> tuple[float, float]:
    """The cosine and sine of an angle above -4π."""
    quarters = int(angle * QUARTERS_PER_RADIAN + f32(8.5)) - 8
    x = angle - f32(quarters) * QUARTER_HIGH - f32(quarters) * QUARTER_LOW
    x2 = x * x
    x4 = x2 * x2
    sine = x + x * x2 * ((SIN_3 + x2 * SIN_5) + x4 * (SIN_7 + x2 * SIN_9))
    cosine = ONE + x2 * ((COS_2 + x2 * COS_4) + x4 * (COS_6 + x2 * COS_8))
    across = -sine if quarters & 1 else cosine
    up = cosine if quarters & 1 else sine
    sign = -ONE if quarters & 2 else ONE
    return across * sign, up * sign


@inlined
def unit(x: float, y: float) -> tuple[float, float, float]:
    """A vector's direction and length. One too short to have a direction points right."""
    length = math.sqrt(x * x + y * y)
    if length < TINY:
        return ONE, ZERO, length
    return x / length, y / length, length


@inlined
def fanned(x: float, y: float, spread: float, place: int, count: int) -> tuple[float, float]:
    """One of `count` directions evenly spaced about (x, y). A single one takes the fan's first edge."""
    cosine, sine = direction(spread * (f32(place) / f32(max(count - 1, 1)) - HALF))
    return x * cosine - y * sine, x * sine + y * cosine


@inlined
def mixed(bits: int) -> int:
    bits = (bits ^ (bits >> u64(30))) * MIX_1
    bits = (bits ^ (bits >> u64(27))) * MIX_2
    return bits ^ (bits >> u64(31))


@inlined
def random_share(now: Progress) -> float:
    """Uniform from 0 up to 1."""
    now.random += GAMMA
    return f32(mixed(now.random) >> u64(40)) * f32(2.0**-24)


@inlined
def random_direction(now: Progress) -> tuple[float, float]:
    return direction(random_share(now) * TAU)
