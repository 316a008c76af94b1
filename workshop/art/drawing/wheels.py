"""Fast wheels get swept blades and slow ones armour. More spin HP means more blades."""

from bisect import bisect

from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import DARK, GOLD, IRON, STEEL, Colour, hue_of, pick, shade
from workshop.art.drawing.recipes import tinting_painter
from workshop.art.drawing.shapes import around, band, circle, placed, polygon, rounded, sector, star, turn
from workshop.content.catalogue import Entry

# Each is one blade's corners, from the slowest wheel to the fastest.
BLADES = (
    [(0.05, 0.6), (0.05, 0.86), (0.22, 1), (0.78, 1), (0.95, 0.86), (0.95, 0.6)],
    [(0.1, 0.55), (0.02, 0.72), (0.12, 0.86), (0.5, 1), (0.88, 0.86), (0.98, 0.72), (0.9, 0.55)],
    [(0, 0.6), (0.12, 0.9), (0.3, 0.8), (0.5, 1), (0.7, 0.8), (0.88, 0.9), (1, 0.6)],
    [(0.2, 0.6), (0.25, 0.8), (-0.03, 0.88), (0.25, 1), (0.65, 1), (0.87, 0.88), (0.7, 0.8), (0.75, 0.6)],
    [(0, 0.6), (0.05, 0.84), (0.45, 0.97), (0.92, 1), (0.8, 0.84), (0.9, 0.6)],
    [(-0.2, 0.55), (0.05, 0.8), (0.45, 0.94), (0.5, 0.86), (0.95, 1), (0.72, 0.74), (0.72, 0.55)],
    [(-0.25, 0.5), (-0.05, 0.76), (0.4, 0.94), (1.05, 1), (0.72, 0.86), (0.58, 0.7), (0.6, 0.5)],
    [(-0.1, 0.5), (0, 0.8), (0.3, 0.95), (0.95, 1), (0.62, 0.88), (0.84, 0.82), (0.52, 0.74), (0.68, 0.64), (0.5, 0.5)],
)  # fmt: skip
SPEED_STEPS = (8.25, 8.75, 9.25, 9.75, 10.75, 12, 13.5)


def wheel_recipe(entry: Entry) -> str:
    blade, count = bisect(SPEED_STEPS, entry["move_speed"]), 6 + (entry["spin_hp_max"] - 100) / 8
    return wheel.recipe(hue_of(entry["id"]), blade, count, pick(entry["id"], 3), entry["control_reduction"] > 0)


@tinting_painter(range(len(BLADES)), range(3, 11), range(3), range(2))
def wheel(colour: Colour, blade: int, count: int, pattern: int, riveted: int) -> Canvas:
    canvas = Canvas()
    outline = sector(count, BLADES[blade])
    canvas.solid(DARK, circle(0.84))
    canvas.solid(STEEL, *around(count, outline))
    canvas.solid(colour, *around(count, placed(outline, scale=0.89)))
    canvas.solid(DARK, circle(0.62))
    inlay = (
        band(0.48, 0.56, 0.1 / count, 0.75 / count),
        sector(count, [(0, 0.44), (0.4, 0.58), (0.95, 0.58), (0.55, 0.44)]),
        placed(rounded(polygon(4, 0.11), 0.1), 0.52 * turn(0.5 / count), turn(0.5 / count)),
    )[pattern]
    canvas.glow(colour, *around(count, inlay), spread=0.04)
    canvas.flat(shade(colour, 0.6), *around(count, inlay))
    if riveted:
        canvas.gem(GOLD, 0.045, *polygon(count, 0.72, 0.5 / count))
    canvas.solid(IRON, circle(0.42))
    canvas.solid(DARK, circle(0.34), sunken=True)
    canvas.solid(colour, star(count, 0.29, 0.17, 0.5 / count))
    canvas.gem(STEEL, 0.1, 0)
    return canvas
