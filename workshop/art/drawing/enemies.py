"""Enemies are clockwork insects that face right, with one body plan to a type."""

from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import DARK, GOLD, HUES, INK, IRON, PALETTE, RED, STEEL, YELLOW, hue_of, shade
from workshop.art.drawing.recipes import painter
from workshop.art.drawing.shapes import around, band, circle, oval, pair, placed, rounded, star, stretched, symmetric
from workshop.content.catalogue import Entry
from workshop.specs.enums import EnemyType

GIRTHS = (0.56, 0.26, 0.74, 0.36, 0.56, 0.5)
LEGS = (
    [0.2, 0.42 + 0.66j, 0.7 + 0.76j],
    [0, -0.02 + 0.76j, 0.1 + 0.93j],
    [-0.2, -0.5 + 0.68j, -0.76 + 0.78j],
)
WING = rounded([0.3, 0.3, 0.2 + 0.6j, -0.45 + 1.1j, -0.85 + 0.85j, -0.4 + 0.3j])
FANG = rounded([0.6 + 0.3j, 0.9 + 0.34j, 1 + 0.06j, 1 + 0.06j, 0.8 + 0.16j, 0.6 + 0.08j])
ANTLER = [0.45 + 0.3j, 0.72 + 0.58j, 0.95 + 0.45j, 1 + 0.12j, 0.88 + 0.32j, 0.8 + 0.2j, 0.74 + 0.34j, 0.6 + 0.14j]


def enemy_recipe(entry: Entry) -> str:
    return enemy.recipe(hue_of(entry["id"]), entry["type"], entry["armor"] > 0, 1 + entry["contact_damage"] * 1.5)


@painter(HUES, range(len(EnemyType)), range(2), range(1, 4))
def enemy(hue: int, plan: int, armoured: int, spots: int) -> Canvas:
    canvas, colour, girth = Canvas(), PALETTE[hue], GIRTHS[plan]
    flies = plan in (EnemyType.FAST, EnemyType.ELITE)
    if plan == EnemyType.BOSS:
        canvas.solid(GOLD, *around(12, [0.5 - 0.17j, 1, 0.5 + 0.17j], 1 / 24))
        canvas.solid(shade(colour, -0.45), circle(0.74))
    if flies:
        canvas.solid(STEEL, symmetric([-1, -0.6 + 0.14j]))
    else:
        legs = [side for leg in LEGS for side in pair(leg)]
        canvas.line(INK, 0.14, *legs)
        canvas.line(STEEL if plan == EnemyType.BOSS else shade(IRON, 0.2), 0.09, *legs)
    canvas.solid(GOLD if plan >= EnemyType.MINI_BOSS else STEEL, *pair(ANTLER if plan >= EnemyType.MINI_BOSS else FANG))
    canvas.solid(IRON, oval(0.28, 0.2 + girth / 4, 0.48))
    canvas.gem(PALETTE[YELLOW if hue <= 1 else RED], 0.085, 0.58 + 0.16j, 0.58 - 0.16j)
    shell = placed(stretched(band(0, 1, 0, 0.5), 0.6, girth), -0.2)
    if flies:
        canvas.solid(colour, oval(0.56, girth, -0.2))
        canvas.flat(DARK, *(oval(0.05, girth * 0.8, -0.52 + 0.2 * spot) for spot in range(spots + 1)))
        for wing in (WING, stretched(WING, 0.35, 0.85))[: 1 + (plan == EnemyType.ELITE)]:
            canvas.flat(shade(colour, 0.7), *pair(wing), opacity=0.6)
            canvas.line(shade(colour, 0.8), 0.025, *pair(wing + wing[:1]))
    else:
        canvas.solid(colour, *pair(placed(shell, 0.02j)))
        marks = [circle(0.075, complex(-0.12 - 0.22 * spot, girth * (0.58 - 0.11 * spot))) for spot in range(spots)]
        canvas.solid(STEEL if armoured else DARK, *(side for mark in marks for side in pair(mark)))
    collar = rounded(symmetric([0.02, 0.05 + girth * 1.05j, 0.34 + girth * 0.8j, 0.44 + 0.1j]), 0.15)
    canvas.solid(STEEL if armoured else shade(colour, -0.3), collar)
    if plan >= EnemyType.ELITE:
        canvas.solid(GOLD, placed(star(plan + 1, 0.22, 0.12), 0.2))
        canvas.gem(colour, 0.07, 0.2)
    return canvas
