"""The outlines that spells are made of, each within the unit square."""

from workshop.art.drawing.shapes import Shape, arc, around, pair, placed, rounded, star, stretched, symmetric, turn

_ROCK: Shape = [-0.9 - 0.1j, -0.5 - 0.55j, 0.3 - 0.62j, 0.95 - 0.15j, 0.75 + 0.45j, 0.1 + 0.62j, -0.65 + 0.45j]
_FLAME = rounded(symmetric([-1.05, -1.05, -0.3 + 0.2j, -0.7 + 0.55j, -0.7 + 0.55j, 0.1 + 0.55j, 0.6 + 0.68j, 1 + 0.3j]))
_SHARD = symmetric([-1, -0.55 + 0.2j, -0.7 + 0.52j, -0.25 + 0.34j, 0.1 + 0.5j, 1.05])
_BOLT: Shape = [-1.05 - 0.3j, 0.05 - 0.12j, -0.1 - 0.62j, 1.05 + 0.3j, -0.05 + 0.12j, 0.1 + 0.62j]
_FANG = rounded([1.05 + 0.3j, 1.05 + 0.3j, 0.4 - 0.6j, -0.9 - 0.6j, -0.6 - 0.05j, -1 + 0.6j, -0.3 + 0.45j, 0.3])
_DROP = rounded(symmetric([-1.05, -1.05, -0.2 + 0.4j, 0.5 + 0.75j, 1 + 0.35j]))
_BLAZE = rounded(
    [
        -0.05 - 1.05j,
        -0.05 - 1.05j,
        0.45 - 0.55j,
        0.35 - 0.1j,
        0.68 - 0.35j,
        0.68 - 0.35j,
        0.85 + 0.5j,
        0.35 + 1j,
        -0.45 + 1j,
        -0.9 + 0.35j,
        -0.5 - 0.2j,
        -0.1 - 0.5j,
    ]
)
_FLASK = rounded(symmetric([-0.95 + 0.38j, -0.72 + 0.38j, -0.72 + 0.22j, -0.2 + 0.22j, 0.85 + 0.95j]), 0.12)
_SNOWFLAKE = [
    point for arm in around(6, [0.3 - 0.1j, 0.62 - 0.26j, 1, 0.62 + 0.26j, 0.3 + 0.1j], 0.25) for point in arm
]

# Both are in order of damage type, then water.
MISSILES = (_ROCK, _FLAME, _SHARD, _BOLT, _FANG, stretched(star(4, 1, 0.36), 1.08, 0.8), _DROP)
EMBLEMS = (
    star(7, 1, 0.6, -0.25),
    _BLAZE,
    _SNOWFLAKE,
    placed(_BOLT, scale=turn(0.26)),
    placed(_FLASK, scale=1j),
    star(4, 1, 0.36),
    placed(_DROP, scale=1j),
)

# Saved recipes hold a glyph's place in this list, so add new ones at the end.
GLYPHS: dict[str, list[Shape]] = {
    "plus": around(4, [0, 0.9]),
    "times": around(4, [0, 1], 0.125),
    "chevrons": [placed([-0.35 - 0.75j, 0.35, -0.35 + 0.75j], x) for x in (-0.4, 0.5)],
    "grow": [*around(4, [0.35 + 0.8j, 0.8 + 0.8j, 0.8 + 0.35j]), arc(0.16, 0, 1)],
    "hourglass": [[-0.55 - 0.8j, 0.55 - 0.8j, -0.55 + 0.8j, 0.55 + 0.8j, -0.55 - 0.8j]],
    "fork": [*pair([-1, -0.2, 0.7 + 0.75j]), *pair([0.1 + 0.85j, 0.75 + 0.8j, 0.8 + 0.25j])],
    "rings": [placed(arc(0.62, 0, 1), x) for x in (-0.42, 0.42)],
    "burst": [*around(8, [0.55, 1]), arc(0.05, 0, 1)],
    "clock": [arc(0.95, 0, 1), [-0.5j, 0, 0.35 + 0.2j]],
    "tally": [[-0.75 + 0.8j, -0.75 + 0.45j], [0.8j, 0], [0.75 + 0.8j, 0.75 - 0.8j]],
    "heart": [[0.95j, *placed(arc(0.5, 0.38, 1), -0.5 - 0.35j), *placed(arc(0.5, 0.5, 1.12), 0.5 - 0.35j), 0.95j]],
    "target": [arc(0.75, 0, 1), *around(4, [0.75, 1.1]), arc(0.06, 0, 1)],
    "loop": [arc(0.85, 0.05, 0.88), [0.1 - 0.4j, 0.72 - 0.42j, 0.85 - 1j]],
}
