"""Weapons point right. A blade's form follows its control, reach and arc; a gun's follows its shots."""

from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import DARK, GOLD, IRON, PALETTE, STEEL, WHITE, Colour, hue_of, shade
from workshop.art.drawing.recipes import tinting_painter
from workshop.art.drawing.shapes import Shape, box, circle, oval, pair, placed, rounded, star, stretched, symmetric
from workshop.content.catalogue import Entry
from workshop.specs.enums import AimMode, HitControl, WeaponKind

ASPECTS = range(2, 7)


class Strip:
    """A canvas on which x runs from 0 at the root to 1 at the tip."""

    def __init__(self, aspect: int, colour: Colour) -> None:
        self.canvas, self.colour = Canvas(aspect=aspect), colour
        self.length = 2 * aspect

    def fitted(self, shape: Shape) -> Shape:
        return placed(stretched(shape, self.length, 1), -self.length / 2)

    def solid(self, colour: Colour, *shapes: Shape) -> None:
        self.canvas.solid(colour, *map(self.fitted, shapes))

    def light(self, *shapes: Shape) -> None:
        self.canvas.flat(shade(self.colour, 0.55), *map(self.fitted, shapes))

    def gem(self, radius: float, x: float) -> None:
        self.canvas.gem(shade(self.colour, 0.2), radius, *self.fitted([x]))


def _sword(strip: Strip) -> None:
    strip.solid(STEEL, symmetric([0.15 + 0.55j, 0.3 + 0.6j, 0.34 + 0.78j, 0.8 + 0.7j, 1]))
    strip.solid(strip.colour, symmetric([0.15 + 0.26j, 0.7 + 0.22j, 0.82]))


def _sabre(strip: Strip) -> None:
    edge = [0.15 - 0.4j, 0.15 - 0.4j, 0.6 + 0.1j, 1 - 1j, 1 - 1j, 0.9 + 0.5j, 0.6 + 1.15j, 0.15 + 0.5j, 0.15 + 0.5j]
    strip.solid(STEEL, rounded(edge))
    strip.solid(strip.colour, rounded([0.15 - 0.4j, 0.6, 0.9 - 0.6j, 0.9 - 0.6j, 0.6 + 0.55j, 0.15 + 0.1j]))


def _whip(strip: Strip) -> None:
    for link in reversed(range(6)):
        barb = symmetric([0.02, -0.02 + (1 - link * 0.06) * 1j, 0.1 + 0.35j, 0.18])
        strip.solid(strip.colour if link % 2 == 0 else STEEL, placed(barb, 0.2 + link * 0.124))


def _scythe(strip: Strip) -> None:
    strip.solid(IRON, box(0.1, 0.62, 0.22))
    hook = [
        0.4 - 1j,
        0.4 - 1j,
        0.8 - 1.1j,
        0.96 - 0.2j,
        1 + 1j,
        1 + 1j,
        0.82,
        0.6 + 0.1j,
        0.5 + 0.7j,
        0.5 + 0.7j,
        0.52 - 0.3j,
    ]
    strip.solid(shade(strip.colour, 0.25), rounded(hook))
    strip.gem(0.3, 0.56)


def _maul(strip: Strip) -> None:
    strip.solid(IRON, box(0.1, 0.9, 0.17))
    strip.solid(STEEL, symmetric([0.9 + 0.25j, 1]), rounded(box(0.54, 0.94, 1), 0.08))
    strip.solid(strip.colour, rounded(box(0.5, 0.96, 0.62), 0.08))
    strip.solid(GOLD, symmetric([0.62, 0.73 + 0.42j, 0.84]))


def _fan(strip: Strip) -> None:
    for spread in (1, 0.5, 0):
        leaf = [0.14, 0.8 - 0.14 * spread + (spread * 0.75 + 0.25) * 1j, 1 - 0.14 * spread**2 + spread * 0.85j]
        leaf.append(0.86 + (spread * 0.7 - 0.25) * 1j)
        strip.solid(shade(strip.colour, 0.45 if spread == 0.5 else 0), *pair(leaf))
    strip.light(symmetric([0.4, 0.82 + 0.07j, 0.9]))


BLADES = (_sword, _sabre, _whip, _scythe, _maul, _fan)
BLADE_OF_CONTROL = {HitControl.SLOW: _scythe, HitControl.STUN: _maul, HitControl.KNOCKBACK: _fan}


def weapon_recipe(entry: Entry) -> str:
    hue = hue_of(entry["id"])
    if entry["kind"] == WeaponKind.MELEE:
        plain = _whip if entry["hitbox_radius"] >= 3.2 else _sabre if entry["hitbox_angle"] >= 1.3 else _sword
        form = BLADES.index(BLADE_OF_CONTROL.get(entry["hit_control"], plain))
        return blade.recipe(hue, entry["blade_len"] / max(entry["blade_thick"], 0.01), form)
    muzzle = 1 if entry["projectile_speed"] >= 30 else 2 if entry["projectile_radius"] >= 0.6 else 0
    aspect, seeks = entry["barrel_len"] / max(entry["barrel_thick"], 0.01), entry["aim_mode"] == AimMode.SEEK_NEAREST
    return gun.recipe(hue, aspect, muzzle, entry["burst_count"], entry["fire_rate"], seeks)


@tinting_painter(ASPECTS, range(len(BLADES)))
def blade(colour: Colour, aspect: int, form: int) -> Canvas:
    strip = Strip(aspect, colour)
    BLADES[form](strip)
    guard = min(1, aspect / 5)
    strip.solid(IRON, box(0, 0.15, 0.4 * guard))
    strip.solid(
        GOLD, symmetric([0.1 + 0.3j * guard, 0.16 + 1j * guard, 0.22 + 0.9j * guard, 0.19 + 0.4j * guard, 0.23])
    )
    strip.gem(0.3 * guard, 0.155)
    return strip.canvas


@tinting_painter(ASPECTS, range(3), range(1, 4), range(1, 5), range(2))
def gun(colour: Colour, aspect: int, muzzle: int, barrels: int, vents: int, seeks: int) -> Canvas:
    strip = Strip(aspect, colour)
    if muzzle == 1:
        strip.light(box(0.3, 0.92, 0.14))
        strip.solid(STEEL, *pair([0.3 + 0.25j, 1 + 0.25j, 0.9 + 0.68j, 0.3 + 0.75j]))
        strip.solid(strip.colour, box(0.58, 0.62, 0.9), box(0.72, 0.76, 0.9))
    elif muzzle == 2:
        strip.solid(STEEL, symmetric([0.3 + 0.5j, 0.68 + 0.5j, 0.92 + 0.92j]))
        strip.solid(GOLD, rounded(box(0.88, 1, 1), 0.1), box(0.6, 0.66, 0.62))
    else:
        rows = [(row - (barrels - 1) / 2) * 1.8 / barrels for row in range(barrels)]
        half = min(0.42, 0.66 / barrels)
        strip.solid(STEEL, *(box(0.3, 0.95, half, y) for y in rows))
        strip.solid(shade(strip.colour, 0.2), *(box(0.86, 1, half * 1.3, y) for y in rows))
    strip.solid(DARK, box(0, 0.2, 0.6))
    strip.solid(strip.colour, rounded(symmetric([0.06 + 0.7j, 0.14 + 1j, 0.42 + 1j, 0.54 + 0.55j]), 0.12))
    slits = [box(0.16 + vent * 0.07, 0.2 + vent * 0.07, 0.14, 0.66) for vent in range(vents)]
    strip.canvas.flat(DARK, *(strip.fitted(side) for slit in slits for side in pair(slit)))
    strip.solid(DARK, rounded(box(0.14, 0.46, 0.26), 0.15))
    if seeks:
        strip.canvas.gem(PALETTE[0], 0.42, *strip.fitted([0.3]))
    else:
        strip.light(box(0.18, 0.42, 0.1))
    return strip.canvas


def shot_recipe(entry: Entry) -> str:
    return shot.recipe(hue_of(entry["id"]), entry["projectile_speed"] / 14 - 0.6, entry["control_duration"] > 0)


@tinting_painter(range(3), range(2))
def shot(colour: Colour, pace: int, stuns: int) -> Canvas:
    """Faster shots are slimmer."""
    canvas, girth = Canvas(), (0.78, 0.52, 0.3)[pace]
    body = rounded(symmetric([-0.92, -0.92, 0.05 + girth * 1.1j, 0.8 + girth * 0.8j])) if pace else circle(girth)
    canvas.glow(colour, body, spread=0.08)
    if stuns:
        canvas.flat(shade(colour, 0.6), placed(star(4, 0.85, 0.14, 0.125), 0.25))
    canvas.flat(colour, body)
    canvas.flat(shade(colour, 0.55), placed(body, 0.1, 0.75))
    canvas.flat(WHITE, oval(0.34, girth * 0.5, 0.16 + 0.1 * pace))
    return canvas
