"""An action is drawn as what it puts in the arena. Other cards are tokens, with one outline to a type."""

import math

from workshop.art.drawing import colours
from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import DARK, GOLD, HUES, INK, PALETTE, STEEL, WHITE, hue_of, shade
from workshop.art.drawing.emblems import EMBLEMS, GLYPHS, MISSILES
from workshop.art.drawing.recipes import painter
from workshop.art.drawing.shapes import around, band, circle, oval, pair, placed, polygon, rounded, star, stretched
from workshop.content.catalogue import Entry
from workshop.specs.enums import ActionKind, DamageType, Element, LogicOp, SpellType, TriggerOn

PHYSICAL, FIRE, ICE, LIGHTNING, POISON, ARCANE, WATER = ELEMENTS = range(7)
ELEMENT_HUES = (colours.STONE, colours.ORANGE, colours.ICE, colours.YELLOW, colours.LIME, colours.VIOLET, colours.BLUE)
TAGGED = {
    Element.FIRE: FIRE,
    Element.ICE: ICE,
    Element.LIGHTNING: LIGHTNING,
    Element.POISON: POISON,
    Element.WATER: WATER,
}
FRAMES = (polygon(6, 1.04, 0.25), polygon(4, 1.08), polygon(4, 1.22, 0.125))
# Each modifier's field, with the value that changes nothing, and the glyph and colour that stand for it.
EFFECTS = (
    ("damage_add", 0, "plus", colours.RED),
    ("damage_mul", 1, "times", colours.RED),
    ("speed_mul", 1, "chevrons", colours.TEAL),
    ("radius_mul", 1, "grow", colours.GREEN),
    ("lifetime_mul", 1, "hourglass", colours.INDIGO),
    ("count_add", 0, "fork", colours.PINK),
    ("multicast", 0, "rings", colours.VIOLET),
)
TRIGGER_GLYPHS = {TriggerOn.HIT: "burst", TriggerOn.EXPIRE: "hourglass", TriggerOn.TIMER: "clock"}
LOGIC_GLYPHS = {
    LogicOp.EVERY_N_SHOTS: "tally",
    LogicOp.IF_HP_BELOW: "heart",
    LogicOp.IF_ENEMY_NEARBY: "target",
    LogicOp.LOOP: "loop",
}
GLYPH_NAMES = list(GLYPHS)


def spell_recipe(entry: Entry) -> str:
    tagged = next((TAGGED[tag] for tag in entry["element_tags"] if tag in TAGGED), None)
    if entry["type"] == SpellType.ACTION:
        return _action_recipe(entry, entry["damage_type"] if tagged is None else tagged)
    if entry["type"] == SpellType.MODIFIER:
        if (element := entry["set_damage_type"]) is not None:
            return infusion.recipe(element)
        _field, _neutral, glyph, hue = max(EFFECTS, key=lambda effect: abs(entry[effect[0]] - effect[1]))
    elif entry["type"] == SpellType.TRIGGER:
        glyph, hue = TRIGGER_GLYPHS[entry["trigger_on"]], colours.YELLOW
    else:
        glyph, hue = LOGIC_GLYPHS[entry["logic_op"]], colours.TEAL
    return token.recipe(hue if tagged is None else ELEMENT_HUES[tagged], entry["type"] - 1, GLYPH_NAMES.index(glyph))


def _action_recipe(entry: Entry, element: int) -> str:
    hue = hue_of(entry["id"]) if element == DamageType.PHYSICAL else ELEMENT_HUES[element]
    if entry["action_kind"] == ActionKind.ZONE:
        return zone.recipe(hue, element, 3 + 2 / entry["interval"])
    if entry["action_kind"] == ActionKind.SUMMON:
        return summon.recipe(hue, element, entry["speed"] >= 10)
    girth, power = entry["radius"] / 0.2 - 1.4, math.log2(1 + entry["damage"]) - 1.2
    return missile.recipe(hue, element, girth, power, entry["pierce"] > 0)


@painter(HUES, ELEMENTS, range(3), range(3), range(2))
def missile(hue: int, element: int, girth: int, power: int, pierces: int) -> Canvas:
    canvas, colour = Canvas(), PALETTE[hue]
    body = stretched(MISSILES[element], 0.9, (0.75, 0.92, 1.08)[girth])
    canvas.glow(colour, body, spread=0.07)
    if power:
        sparks = [-0.55 + 0.66j, 0.05 + 0.8j][:power]
        canvas.flat(shade(colour, 0.5), *(side for at in sparks for side in pair(placed(star(4, 0.19, 0.05), at))))
    if pierces:
        canvas.solid(shade(colour, 0.7), [1, 0.42 + 0.62j, 0.72, 0.42 - 0.62j])
    canvas.solid(colour, body)
    canvas.flat(shade(colour, 0.5), placed(body, 0.14, 0.62))
    canvas.flat(WHITE, placed(body, 0.24, 0.3), opacity=0.9)
    return canvas


@painter(HUES, ELEMENTS, range(4, 10))
def zone(hue: int, element: int, pulses: int) -> Canvas:
    canvas, colour = Canvas(), PALETTE[hue]
    canvas.flat(colour, circle(1), opacity=0.22)
    canvas.flat(colour, band(0.93, 1, 0, 1), *around(pulses, band(0.8, 0.85, 0.2 / pulses, 0.8 / pulses)))
    canvas.flat(shade(colour, 0.5), *around(pulses, placed(star(4, 0.12, 0.05), 0.82)))
    canvas.glow(colour, circle(0.4), spread=0.16)
    canvas.solid(shade(colour, 0.3), placed(EMBLEMS[element], scale=0.6))
    return canvas


@painter(HUES, ELEMENTS, range(2))
def summon(hue: int, element: int, winged: int) -> Canvas:
    canvas, colour = Canvas(), PALETTE[hue]
    limb = (
        rounded([0.3 + 0.3j, 1 + 0.3j, 0.85, 1.05 - 0.6j, 1.05 - 0.6j, 0.3 - 0.1j])
        if winged
        else oval(0.24, 0.2, 0.42 + 0.78j)
    )
    canvas.solid(shade(colour, 0.6 if winged else -0.3), limb, stretched(limb, -1, 1))
    canvas.solid(shade(colour, 0.4), placed(EMBLEMS[element], -0.58j, 0.42))
    canvas.solid(colour, oval(0.7, 0.62, 0.26j))
    canvas.flat(
        INK, oval(0.11, 0.17, 0.27 + 0.22j), oval(0.11, 0.17, -0.27 + 0.22j), placed(band(0, 0.13, 0, 0.5), 0.48j)
    )
    canvas.flat(WHITE, circle(0.05, 0.25 + 0.15j), circle(0.05, -0.29 + 0.15j))
    return canvas


def _frame(hue: int, outline: int) -> Canvas:
    canvas, shape = Canvas(), rounded(FRAMES[outline], 0.1)
    canvas.solid((PALETTE[hue], GOLD, STEEL)[outline], shape)
    canvas.solid(DARK, placed(shape, scale=0.82), sunken=True)
    canvas.glow(shade(PALETTE[hue], -0.45), circle(0.4), spread=0.12)
    return canvas


@painter(HUES, range(len(FRAMES)), range(len(GLYPHS)))
def token(hue: int, outline: int, glyph: int) -> Canvas:
    canvas = _frame(hue, outline)
    strokes = [placed(stroke, scale=0.38 if outline == 1 else 0.46) for stroke in GLYPHS[GLYPH_NAMES[glyph]]]
    canvas.line(INK, 0.2, *strokes)
    canvas.line(shade(PALETTE[hue], 0.6), 0.13, *strokes)
    return canvas


@painter(ELEMENTS)
def infusion(element: int) -> Canvas:
    canvas = _frame(ELEMENT_HUES[element], 0)
    canvas.solid(shade(PALETTE[ELEMENT_HUES[element]], 0.3), placed(EMBLEMS[element], scale=0.58))
    return canvas
