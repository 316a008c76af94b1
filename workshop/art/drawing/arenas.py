"""A map's look picks its floor, its rim and its obstacles. The other items look the same on every map."""

import re

from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import GOLD, INK, STEEL, WHITE, pick, rgb, shade
from workshop.art.drawing.floors import FLOORS, LEAF
from workshop.art.drawing.ground import SIDES, Ground
from workshop.art.drawing.recipes import painter
from workshop.art.drawing.shapes import around, band, box, circle, placed, polygon, rounded, star, turn
from workshop.content.catalogue import Entry
from workshop.specs.enums import ArenaLook, MapItem

RIM_HOLE = 0.93
"""The floor's share of the rim's width."""
ITEM_COLOURS: dict[str, str] = {
    MapItem.OBSTACLE: "#c3ccdc",
    MapItem.GRAVITY_DEVICE: "#b98cff",
    MapItem.SPEED_BOOST: "#45dfc0",
    MapItem.DAMAGE_BOOST: "#ff6a6a",
}
# An id with one of these words takes that look; any other takes one by its hash.
WORDS = {
    ArenaLook.STADIUM: "default standard basic stadium training",
    ArenaLook.GARDEN: "garden stone zen sand desert dune dojo",
    ArenaLook.SPEEDWAY: "speedway comet race track circuit road",
    ArenaLook.WHIRLPOOL: "whirlpool maelstrom water sea ocean tide vortex",
    ArenaLook.CRUCIBLE: "crucible ember lava fire forge volcano furnace",
    ArenaLook.TEMPLE: "temple pinball palace shrine arcane",
    ArenaLook.GLACIER: "glacier ice frost frozen snow winter",
    ArenaLook.GROVE: "grove forest moss wood meadow jungle",
}
LOOK_OF_WORD = {word: look for look, words in WORDS.items() for word in words.split()}
LOOKS, SIZES = range(len(ArenaLook)), range(len(SIDES))
# The wall's colour, its trim's, and how many blocks it is built of.
WALLS: dict[int, tuple[str, str, int]] = {
    ArenaLook.STADIUM: ("#39455e", "#8cc2ff", 24),
    ArenaLook.GARDEN: ("#5d4029", "#c9a86a", 20),
    ArenaLook.SPEEDWAY: ("#c4c8d0", "#cf3542", 72),
    ArenaLook.WHIRLPOOL: ("#2c5a62", "#d9b25f", 16),
    ArenaLook.CRUCIBLE: ("#352b2e", "#ff8a33", 30),
    ArenaLook.TEMPLE: ("#b3862f", "#ff74b1", 16),
    ArenaLook.GLACIER: ("#86b6d2", "#eaf8ff", 40),
    ArenaLook.GROVE: ("#1f3d22", "#5da04b", 1),
}


def look_of(entry: Entry) -> int:
    if entry["look"] is not None:
        return int(entry["look"])
    words = re.findall("[a-z]+", entry["id"].lower())
    return next((LOOK_OF_WORD[word] for word in words if word in LOOK_OF_WORD), pick(entry["id"], len(LOOKS)))


def floor_recipe(entry: Entry, *, small: bool = False) -> str:
    return floor.recipe(look_of(entry), not small)


def rim_recipe(entry: Entry, *, small: bool = False) -> str:
    return rim.recipe(look_of(entry), not small)


def obstacle_recipe(entry: Entry) -> str:
    return obstacle.recipe(look_of(entry))


@painter(LOOKS, SIZES)
def floor(look: int, size: int) -> Ground:
    ground = Ground(SIDES[size])
    FLOORS[look](ground)
    for step in range(1, 7):
        ground.hoop(INK, 0.08, 1 - 0.002 * step**2, 1.01)
    ground.cut(0, 1)
    return ground


@painter(LOOKS, SIZES)
def rim(look: int, size: int) -> Ground:
    ground, (wall, trim), blocks = Ground(SIDES[size]), map(rgb, WALLS[look][:2]), WALLS[look][2]
    inner, outer = RIM_HOLE, 0.99
    middle = (inner + outer) / 2
    ground.hoop(wall, 1, inner - 0.01, 1)
    for block in around(blocks, band(inner - 0.01, 1, 0, 1 / blocks)):
        ground.fill(INK, ground.chance.uniform(0, 0.16), block)
    ground.line(INK, 0.5, 0.004, *around(blocks, [inner, outer]))
    match look:
        case ArenaLook.STADIUM:
            ground.fill(GOLD, 1, *around(12, band(middle - 0.006, middle + 0.006, 0.008, 0.034)))
        case ArenaLook.GARDEN:
            for radius in (0.945, 0.958, 0.974):
                ground.hoop(INK, 0.25, radius, radius + 0.002)
            ground.fill(trim, 1, *around(blocks, box(inner, outer, 0.009)))
        case ArenaLook.SPEEDWAY:
            ground.fill(trim, 1, *around(blocks // 2, band(inner - 0.01, 1, 0, 1 / blocks)))
        case ArenaLook.WHIRLPOOL:
            for radius, colour in ((0.021, trim), (0.014, rgb("#0e3d58"))):
                ground.fill(colour, 1, *around(blocks, circle(radius, middle), 0.5 / blocks))
        case ArenaLook.CRUCIBLE:
            for width, opacity in ((0.016, 0.25), (0.007, 1)):
                ground.fill(trim, opacity, *around(blocks, band(middle - width, middle + width, 0.009, 0.024)))
        case ArenaLook.TEMPLE:
            ground.fill(shade(wall, 0.35), 1, *around(blocks * 6, placed(polygon(4, 0.013), middle)))
            for radius, colour in ((0.026, shade(wall, -0.5)), (0.018, trim)):
                ground.fill(colour, 1, *around(blocks, circle(radius, middle)))
        case ArenaLook.GLACIER:
            ground.fill(trim, 0.6, *around(blocks * 2, [outer - 0.035j, inner + 0.012j, outer + 0.02j]))
        case ArenaLook.GROVE:
            for spot in ground.scattered(900, inner, outer):
                leaf = placed(LEAF, spot, 0.022 * turn(ground.chance.random()))
                ground.fill(shade(trim, ground.chance.uniform(-0.55, 0.1)), 1, leaf)
    ground.hoop(WHITE, 0.16, inner, inner + 0.012)
    ground.hoop(INK, 0.35, outer - 0.012, 1)
    ground.hoop(shade(trim, 0.3), 0.8, inner - 0.004, inner + 0.004)
    ground.cut(inner, outer)
    return ground


@painter(LOOKS)
def obstacle(look: int) -> Canvas:
    canvas, boulder = Canvas(128), rounded(polygon(7, 1.06, 0.04), 0.15)
    outside, inside = {
        ArenaLook.STADIUM: ((rgb("#7b88a3"), circle(1)), (STEEL, circle(0.68))),
        ArenaLook.GARDEN: ((rgb("#b0aca2"), boulder), (rgb("#d4d0c6"), placed(boulder, -0.1 - 0.14j, 0.52))),
        ArenaLook.SPEEDWAY: ((rgb("#ff9a3c"), circle(1)), (WHITE, circle(0.5))),
        ArenaLook.WHIRLPOOL: ((rgb("#e2b558"), circle(1)), (WHITE, circle(0.48))),
        ArenaLook.CRUCIBLE: ((rgb("#a3949a"), polygon(6, 1)), (rgb("#ffb054"), polygon(6, 0.42))),
        ArenaLook.TEMPLE: ((GOLD, circle(1)), (rgb("#fff0d0"), star(8, 0.68, 0.4))),
        ArenaLook.GLACIER: ((rgb("#b5e4fa"), polygon(6, 1, 0.25)), (WHITE, polygon(3, 0.6, -0.25))),
        ArenaLook.GROVE: ((rgb("#9a6b3c"), boulder), (rgb("#e0bd85"), circle(0.66))),
    }[ArenaLook(look)]
    canvas.solid(*outside)
    canvas.solid(*inside)
    return canvas


@painter()
def gravity() -> Canvas:
    canvas, colour = Canvas(128), rgb(ITEM_COLOURS[MapItem.GRAVITY_DEVICE])
    canvas.solid(colour, circle(1))
    canvas.flat(INK, circle(0.7))
    canvas.flat(colour, *around(3, band(0.42, 0.54, 0, 0.22)))
    canvas.flat(WHITE, circle(0.24))
    return canvas


@painter(range(2))
def boost(is_damage: int) -> Canvas:
    canvas, colour = Canvas(128), rgb(ITEM_COLOURS[MapItem.DAMAGE_BOOST if is_damage else MapItem.SPEED_BOOST])
    plate = rounded(box(-0.96, 0.96, 0.96), 0.12)
    canvas.flat(shade(colour, -0.62), plate, opacity=0.85)
    if is_damage:
        canvas.flat(colour, star(4, 0.8, 0.28))
    else:
        canvas.line(colour, 0.22, *(placed([-0.22 - 0.48j, 0.22, -0.22 + 0.48j], x) for x in (-0.3, 0.3)))
    return canvas
