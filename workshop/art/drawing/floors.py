"""A floor for each look. They stay dark and quiet, so that a fight reads clearly on them."""

import math
from collections.abc import Callable, Iterator

from workshop.art.drawing.colours import GOLD, INK, WHITE, rgb, shade
from workshop.art.drawing.emblems import EMBLEMS
from workshop.art.drawing.ground import Ground, hoop
from workshop.art.drawing.shapes import (
    Shape,
    arc,
    around,
    band,
    box,
    circle,
    placed,
    polygon,
    rounded,
    star,
    symmetric,
    turn,
)
from workshop.specs.enums import ArenaLook, DamageType

LEAF = rounded(symmetric([-1, -1, -0.1 + 0.6j, 1, 1]))


def _closed(shape: Shape) -> Shape:
    return shape + shape[:1]


def _cells(ground: Ground, size: float, unevenness: float = 0) -> Iterator[tuple[complex, Shape]]:
    """A honeycomb's centres and outlines. Neighbours share their corners, however far those are moved."""
    corners: dict[tuple[int, int], complex] = {}

    def moved(corner: complex) -> complex:
        key = round(corner.real / size * 2), round(corner.imag / size * 2 / math.sqrt(3))
        return corners.setdefault(key, corner + next(ground.scattered(1, far=unevenness * size)))

    reach = range(-round(0.8 / size), round(0.8 / size) + 1)
    for centre in ((across * turn(1 / 12) + down * 1j) * size * math.sqrt(3) for across in reach for down in reach):
        if abs(centre) < 1 + size:
            yield centre, list(map(moved, placed(polygon(6, size), centre)))


def _shrunk(shape: Shape, share: float) -> Shape:
    centre = sum(shape) / len(shape)
    return [centre + (point - centre) * share for point in shape]


def _spiral(start: float, near: float = 0.02, far: float = 1.05) -> Shape:
    radii = (near + (far - near) * (step / 90) ** 1.5 for step in range(91))
    return [radius * turn(start + 0.27 * math.log(radius + 0.05)) for radius in radii]


def stadium(ground: Ground) -> None:
    light = rgb("#7fb4ff")
    ground.wash(*map(rgb, ("#24334f", "#1b263c", "#111827")))
    for _centre, plate in _cells(ground, 0.085):
        ground.fill(light, ground.chance.uniform(0.01, 0.06), _shrunk(plate, 0.95))
    ground.fill(rgb("#1a2740"), 0.85, hoop(0.25))
    for radius in (0.25, 0.6, 0.92):
        ground.hoop(light, 0.05, radius - 0.014, radius + 0.014)
        ground.hoop(light, 0.3, radius - 0.002, radius + 0.002)
    ground.fill(light, 0.14, *around(6, band(0.62, 0.645, -0.05, 0.05)), *around(4, [0, 0.2, 0.045 + 0.045j]))
    ground.fill(light, 0.07, *around(4, [0, 0.2, 0.045 - 0.045j]))
    ground.line(light, 0.3, 0.004, *around(72, [0.975, 1]), *around(12, [0.92, 0.975]))


def garden(ground: Ground) -> None:
    sand, moss = rgb("#4b4739"), rgb("#2f4a2d")

    def rake(*furrows: Shape) -> None:
        ground.line(INK, 0.24, 0.009, *furrows)
        ground.line(WHITE, 0.09, 0.005, *(placed(furrow, 0.007j) for furrow in furrows))

    ground.wash(sand, sand)
    waves = [x / 50 + 0.012j * math.sin(x / 4) for x in range(-50, 51)]
    rake(*(placed(waves, row * 0.036j) for row in range(-28, 29)))
    for centre, rings in ((0.62 - 0.52j, 7), (-0.66 + 0.42j, 8), (0.4 + 0.72j, 5), (-0.42 - 0.7j, 4), (0, 10)):
        ground.fill(sand, 1, hoop((rings + 0.5) * 0.036, centre))
        rake(*(hoop(ring * 0.036, centre) for ring in range(1, rings + 1)))
    for bank in (0.05, 0.33, 0.56, 0.8):
        for spot in ground.scattered(60, far=0.15):
            at = (1 + spot.real * 0.6) * turn(bank + spot.imag * 0.35)
            ground.fill(shade(moss, ground.chance.uniform(-0.25, 0.06)), 1, circle(0.03, at))
    for spot in ground.scattered(46, 0.3):
        ground.fill(rgb("#e9a0b4"), 0.5, placed(LEAF, spot, 0.012 * turn(ground.chance.random())))


def speedway(ground: Ground) -> None:
    comet = rgb("#ffb454")
    ground.wash(*map(rgb, ("#34363f", "#30323a", "#25262d")))
    for spot in ground.scattered(2500, 0.36):
        ground.fill(ground.chance.choice((WHITE, INK, INK)), 0.1, placed(polygon(4, 0.004), spot))
    for _ in range(26):
        radius, start = ground.chance.uniform(0.45, 0.92), ground.chance.random()
        ground.line(INK, 0.2, 0.009, *(placed(arc(radius + gap, start, start + 0.12), 0.03) for gap in (0, 0.022)))
    for radius in (0.57, 0.76):
        ground.fill(WHITE, 0.3, *around(round(radius * 42), band(radius - 0.004, radius + 0.004, 0, 0.011 / radius)))
    ground.hoop(GOLD, 0.5, 0.945, 0.953)
    squares = (complex(column, row) * 0.03 for column in (-1, 0, 1) for row in range(13, 32) if (column + row) % 2)
    ground.fill(WHITE, 0.16, *(placed(box(-0.015, 0.015, 0.015), square) for square in squares))
    ground.fill(rgb("#1d2440"), 1, hoop(0.37))
    ground.hoop(GOLD, 0.35, 0.366, 0.374)
    ground.fill(WHITE, 0.3, *(placed(star(4, 0.012, 0.004), spot) for spot in ground.scattered(22, 0.12, 0.33)))
    for length in (0.28, 0.18, 0.08):
        tail = [*placed(arc(0.035 + length / 6, -0.28, 0.28), 0.12), -length]
        ground.fill(comet, 0.17, placed(tail, scale=turn(-0.1)))


def whirlpool(ground: Ground) -> None:
    foam = rgb("#9fe8f0")
    ground.wash(*map(rgb, ("#030a17", "#0a2a45", "#0e3d58", "#10495f", "#11505f")))
    for arm in range(6):
        for width in (0.03, 0.06, 0.1):
            ground.fill(INK, 0.11, _spiral(arm / 6) + _spiral(arm / 6 + width)[::-1])
        ground.fill(foam, 0.1, _spiral(arm / 6, 0.08) + _spiral(arm / 6 - 0.012, 0.08)[::-1])
    for _ in range(90):
        near, start = ground.chance.uniform(0.12, 0.95), ground.chance.random()
        crest = _spiral(start, near, near * 1.22)
        ground.fill(foam, 0.2, crest + [point * (1 + min(i, 90 - i) / 3000) for i, point in enumerate(crest)][::-1])
    for spot in ground.scattered(120, 0.6):
        ground.line(foam, 0.22, 0.002, _closed(circle(ground.chance.uniform(0.003, 0.011), spot)))


def crucible(ground: Ground) -> None:
    ground.wash(*map(rgb, ("#8a3214", "#5e2012", "#40160f", "#5a1c10", "#d8601c")))
    for centre, slab in _cells(ground, 0.125, 0.42):
        heat = abs(abs(centre) - 0.52) * 2
        stone = shade(rgb("#33262a"), ground.chance.uniform(-0.3, 0.02))
        ground.fill(rgb("#4a1a12"), 0.8, rounded(_shrunk(slab, 0.98 - 0.05 * heat), 0.1))
        ground.fill(stone, 1, rounded(_shrunk(slab, 0.93 - 0.09 * heat), 0.1))
        ground.fill(WHITE, 0.035, rounded(placed(_shrunk(slab, 0.6), -0.008 - 0.012j), 0.1))
    for spot in ground.scattered(70):
        ground.fill(rgb("#ffb054"), ground.chance.uniform(0.2, 0.6), circle(0.0035, spot))


def temple(ground: Ground) -> None:
    ground.wash(*map(rgb, ("#3f2657", "#321e49", "#221533")))
    for row in range(5):
        inner, outer = 0.5 + row * 0.085, 0.585 + row * 0.085
        ground.fill(INK, 0.22, *around(16, band(inner, outer, 0, 1 / 32), row / 32))
    for reach, start, colour in ((0.5, 0, "#47245c"), (0.39, 1 / 24, "#562860"), (0.27, 0, "#622d5e")):
        petals = around(12, placed(LEAF, reach * 0.66, reach * 0.34), start)
        ground.fill(rgb(colour), 1, *petals)
        ground.line(GOLD, 0.3, 0.003, *map(_closed, petals))
    ground.fill(rgb("#2a1840"), 1, hoop(0.125))
    ground.fill(GOLD, 0.3, star(8, 0.1, 0.045), *around(32, placed(polygon(4, 0.02), 0.962)))
    for radius in (0.125, 0.5, 0.515, 0.925):
        ground.hoop(GOLD, 0.4, radius - 0.002, radius + 0.002)


def glacier(ground: Ground) -> None:
    frost = rgb("#cfeeff")
    ground.wash(*map(rgb, ("#15344d", "#1a3e57", "#2a566f")))
    for centre, floe in _cells(ground, 0.2, 0.5):
        peak = centre + next(ground.scattered(1, far=0.08))
        for corner, following in zip(floe, floe[1:] + floe[:1], strict=True):
            facet = [peak, corner, following]
            ground.fill(ground.chance.choice((frost, INK)), ground.chance.uniform(0, 0.11), facet)
        ground.line(frost, 0.13, 0.003, _closed(floe))
    ground.fill(frost, 0.13, placed(EMBLEMS[DamageType.ICE], scale=0.3))
    for near in (0.96, 0.99):
        ground.fill(frost, 0.1, *(circle(0.05, spot) for spot in ground.scattered(110, near, near + 0.05)))


def grove(ground: Ground) -> None:
    grass, wood = rgb("#25452b"), rgb("#433725")
    ground.wash(shade(grass, 0.04), grass, shade(grass, -0.3))
    for spot in ground.scattered(150):
        patch = circle(ground.chance.uniform(0.04, 0.13), spot)
        ground.fill(ground.chance.choice((rgb("#6fa04a"), INK)), 0.055, patch)
    for spot in ground.scattered(320):
        ground.line(rgb("#8cc45e"), 0.22, 0.003, placed([-0.01 - 0.016j, 0, -0.024j, 0, 0.011 - 0.015j], spot))
    trunk = [point * (1 + 0.03 * math.sin(step * math.tau / 36)) for step, point in enumerate(hoop(0.33))]
    ground.fill(shade(wood, -0.4), 0.7, placed(trunk, scale=1.07))
    ground.fill(wood, 1, trunk)
    ground.line(INK, 0.25, 0.005, *(placed(trunk, scale=ring / 10) for ring in range(1, 10)))
    for spot in ground.scattered(60, 0.55):
        colour = rgb(ground.chance.choice(("#c98a3a", "#a85a32", "#7fa845")))
        ground.fill(colour, 0.45, placed(LEAF, spot, 0.022 * turn(ground.chance.random())))


FLOORS: dict[int, Callable[[Ground], None]] = {
    ArenaLook.STADIUM: stadium,
    ArenaLook.GARDEN: garden,
    ArenaLook.SPEEDWAY: speedway,
    ArenaLook.WHIRLPOOL: whirlpool,
    ArenaLook.CRUCIBLE: crucible,
    ArenaLook.TEMPLE: temple,
    ArenaLook.GLACIER: glacier,
    ArenaLook.GROVE: grove,
}
