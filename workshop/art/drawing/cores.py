"""A core shows its slots, laid out and wired as the deck is read. Its feature sets the colour."""

import math

from workshop.art.drawing import colours
from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import DARK, GOLD, PALETTE, STEEL, shade
from workshop.art.drawing.recipes import painter
from workshop.art.drawing.shapes import around, box, circle, placed, polygon, rounded, star
from workshop.content.catalogue import Entry
from workshop.specs.enums import Topology
from workshop.specs.references import DECK_SLOTS

FEATURE_HUES = (colours.BLUE, colours.YELLOW, colours.TEAL, colours.VIOLET, colours.RED, colours.LIME)
SLOT_COUNTS = range(1, DECK_SLOTS + 1)


def core_recipe(entry: Entry) -> str:
    columns = entry["columns"] if entry["topology"] == Topology.MATRIX else math.ceil(math.sqrt(entry["slots"]))
    return core.recipe(entry["feature"], entry["topology"], entry["slots"], min(columns, entry["slots"]))


@painter(range(len(FEATURE_HUES)), range(len(Topology)), SLOT_COUNTS, SLOT_COUNTS)
def core(feature: int, topology: int, slots: int, columns: int) -> Canvas:
    canvas, colour = Canvas(), PALETTE[FEATURE_HUES[feature]]
    rows = math.ceil(slots / columns)
    pitch = min(0.56, 1.16 / max(rows, columns))
    grid = [
        [complex(column - (columns - 1) / 2, row - (rows - 1) / 2) * pitch for column in range(columns)]
        for row in range(rows)
    ]
    if topology == Topology.CIRCUIT:
        plate, sockets, pitch = circle(0.9), polygon(slots, 0.5, -0.25), min(0.45, 3 / slots)
        pins, wires = [star(12, 1, 0.8)], [sockets + sockets[:1]]
    elif topology == Topology.MATRIX:
        plate, sockets = rounded(box(-0.84, 0.84, 0.84), 0.08), [point for row in grid for point in row][:slots]
        pins, wires = [pin for y in (-0.45, -0.15, 0.15, 0.45) for pin in around(4, box(0.7, 1, 0.07, y))], grid
    else:
        plate = rounded(polygon(8, 0.95, 1 / 16), 0.08)
        sockets = [point for number, row in enumerate(grid) for point in row[:: -1 if number % 2 else 1]][:slots]
        pins, wires = around(4, box(0.7, 1, 0.2)), [sockets]
    canvas.solid(GOLD, *pins)
    canvas.solid(STEEL, plate)
    canvas.solid(DARK, placed(plate, scale=0.87), sunken=True)
    canvas.glow(shade(colour, -0.3), *(circle(pitch * 0.45, socket) for socket in sockets))
    canvas.line(shade(colour, 0.4), pitch * 0.16, *wires)
    canvas.gem(colour, pitch * 0.34, *sockets)
    return canvas
