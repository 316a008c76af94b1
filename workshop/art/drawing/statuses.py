"""A status is a round badge. The game's eight each have their own; any other shows its strongest effect."""

from workshop.art.drawing import colours
from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import HUES, PALETTE, hue_of, shade
from workshop.art.drawing.emblems import EMBLEMS, GLYPHS
from workshop.art.drawing.recipes import painter
from workshop.art.drawing.shapes import circle, placed
from workshop.content.catalogue import Entry

SIGNS = ("burst", "hourglass", "target", "heart", "chevrons", "plus")
BURST, HOURGLASS, TARGET, HEART, CHEVRONS, PLUS = range(len(EMBLEMS), len(EMBLEMS) + len(SIGNS))
BLAZE, SNOWFLAKE, FLASK, DROP = 1, 2, 4, 6
BY_INDEX = {
    1: (colours.ORANGE, BLAZE),
    2: (colours.ICE, SNOWFLAKE),
    3: (colours.LIME, FLASK),
    4: (colours.BLUE, DROP),
    5: (colours.WOOD, DROP),
    6: (colours.YELLOW, BURST),
    7: (colours.PINK, CHEVRONS),
    8: (colours.RED, TARGET),
}


def status_recipe(entry: Entry) -> str:
    effects = {
        BURST: entry["stops_attacks"],
        entry["damage_type"]: entry["damage_per_second"],
        HOURGLASS: min(entry["move_factor"], entry["fire_rate_factor"]) < 1,
        TARGET: entry["damage_taken_mul"] > 1,
        HEART: entry["damage_taken_mul"] < 1,
        CHEVRONS: max(entry["move_factor"], entry["fire_rate_factor"]) > 1,
    }
    own = hue_of(entry["id"]), next(filter(effects.get, effects), PLUS)
    return status.recipe(*BY_INDEX.get(entry["index"], own))


@painter(HUES, range(PLUS + 1))
def status(hue: int, sign: int) -> Canvas:
    canvas, colour = Canvas(), PALETTE[hue]
    canvas.solid(colour, circle(0.96))
    canvas.solid(shade(colour, -0.72), circle(0.8), sunken=True)
    if sign < len(EMBLEMS):
        canvas.solid(shade(colour, 0.2), placed(EMBLEMS[sign], scale=0.56))
    else:
        paths = GLYPHS[SIGNS[sign - len(EMBLEMS)]]
        canvas.line(shade(colour, 0.3), 0.13, *(placed(path, scale=0.5) for path in paths))
    return canvas
