"""The shaft, the chassis and the screw, seen from above."""

import math

from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import DARK, GOLD, INK, IRON, STEEL, Colour, hue_of, shade
from workshop.art.drawing.recipes import tinting_painter
from workshop.art.drawing.shapes import around, band, box, circle, polygon, rounded, sector, star
from workshop.content.catalogue import Entry

SCREW_HEADS = (polygon(6, 1), star(8, 1, 0.74), polygon(5, 1.04, 0.25), polygon(8, 1, 1 / 16), star(12, 1, 0.86))
SCREW_DRIVES = (
    around(2, box(-0.42, 0.42, 0.1), 1 / 8) + around(2, box(-0.42, 0.42, 0.1), 3 / 8),
    [star(3, 0.52, 0.17, -0.25)],
    [[-0.32 - 0.32j, -0.42j, 0.32 - 0.32j, 0.3 + 0.14j, 0.44j, -0.3 + 0.14j]],
    [polygon(6, 0.36)],
    [star(4, 0.52, 0.17)],
)


def shaft_recipe(entry: Entry) -> str:
    lugs, balls = 3 + 3.2 * math.sqrt(entry["stability"]), 3 + 3 * entry["spin_efficiency"]
    return shaft.recipe(hue_of(entry["id"]), lugs, balls)


@tinting_painter(range(3, 11), range(3, 13))
def shaft(colour: Colour, lugs: int, balls: int) -> Canvas:
    """A bearing: stability adds lugs and widens them, efficiency adds balls."""
    canvas, half = Canvas(128), lugs * 0.035
    lug = sector(lugs, [(-half - 0.16, 0.7), (-half + 0.06, 1), (half - 0.06, 1), (half + 0.16, 0.7)])
    canvas.solid(STEEL, *around(lugs, lug, -0.25))
    canvas.solid(colour, circle(0.82))
    canvas.solid(DARK, circle(0.62), sunken=True)
    canvas.gem(STEEL, 0.11, *polygon(balls, 0.48))
    canvas.solid(colour, circle(0.32))
    canvas.gem(GOLD, 0.15, 0)
    return canvas


def chassis_recipe(entry: Entry) -> str:
    pace = (10 + entry["move_speed_add"]) * entry["move_speed_mul"] - 10
    girth = (1.3 + entry["radius_add"]) * entry["radius_mul"] - 1.3
    thrust = (25 + entry["accel_add"]) * entry["accel_mul"]
    rim = 1 if pace > 0 else 2 if girth > 0 else 3 if girth < 0 else 0
    return chassis.recipe(hue_of(entry["id"]), rim, thrust / 6)


@tinting_painter(range(4), range(3, 9))
def chassis(colour: Colour, rim: int, spokes: int) -> Canvas:
    """A frame with fins if it is fast, plates if it is wide and feet if it is small. Acceleration adds spokes."""
    canvas, count = Canvas(), spokes * (1, 2, 3, 1)[rim]
    piece = (
        [(-0.3, 0.8), (-0.22, 1), (0.22, 1), (0.3, 0.8)],
        [(-0.5, 0.8), (0.1, 0.97), (0.6, 1), (0.3, 0.8)],
        [(-0.44, 0.76), (-0.44, 1), (0.44, 1), (0.44, 0.76)],
        [(-0.26, 0.76), (-0.08, 1), (0.08, 1), (0.26, 0.76)],
    )[rim]
    canvas.solid(shade(DARK, -0.3), circle(0.9))
    canvas.solid(shade(colour, -0.2), *around(count, sector(count, piece)))
    canvas.solid(IRON, circle(0.8))
    canvas.solid(DARK, circle(0.68), sunken=True)
    canvas.flat(colour, *around(spokes, band(0.5, 0.58, 0.25 / spokes, 0.75 / spokes)))
    canvas.solid(STEEL, *around(spokes, [0.12j, 0.78 + 0.06j, 0.78 - 0.06j, -0.12j]))
    canvas.solid(colour, rounded(polygon(spokes * 2, 0.34), 0.1))
    canvas.solid(DARK, circle(0.17), sunken=True)
    return canvas


def screw_recipe(entry: Entry) -> str:
    leanings = [
        0.001,
        entry["damage_out_mult"] - 1,
        1 - entry["damage_in_mult"],
        entry["spin_hp_max_add"] / 100,
        bool(entry["hooks"]),
    ]
    return screw.recipe(hue_of(entry["id"]), leanings.index(max(leanings)))


@tinting_painter(range(len(SCREW_HEADS)))
def screw(colour: Colour, leaning: int) -> Canvas:
    """The head shows what it does most: nothing, attack, defence, spin HP or hooks."""
    canvas = Canvas(128)
    canvas.solid(GOLD if leaning == 4 else STEEL, rounded(SCREW_HEADS[leaning], 0.1))
    canvas.solid(colour, circle(0.66))
    canvas.line(INK, 0.06, *(shape + shape[:1] for shape in SCREW_DRIVES[leaning]))
    canvas.flat(shade(colour, 0.85), *SCREW_DRIVES[leaning])
    return canvas
