"""A whole top seen from above, as layers that pages and Pillow both draw."""

import cmath
import io
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from PIL import Image

from workshop.art.pictures import is_pixelated, layout_of, sprite_png
from workshop.content.catalogue import Entry
from workshop.specs.enums import WeaponKind

WEAPON_TURN = 45
"""Degrees anticlockwise. The diagonal leaves the most room in a square."""
DIAMETERS = {"chassis": 1.08, "wheel": 1.0, "shaft": 0.42, "screw": 0.26}
"""As shares of the wheel's."""
WEAPON_OVERLAP = 0.08


@dataclass(frozen=True)
class Layer:
    """Its centre and size are shares of a square picture's side."""

    kind: str
    entry: Entry
    x: float
    y: float
    width: float
    height: float
    turn: int = 0


def weapon_size(weapon: Entry) -> tuple[float, float]:
    """Length and thickness in metres."""
    part = "blade" if weapon["kind"] == WeaponKind.MELEE else "barrel"
    return weapon[f"{part}_len"], weapon[f"{part}_thick"]


def discs_of(parts: Mapping[str, Entry]) -> dict[str, float]:
    """The round parts that show, from the bottom up, with their diameters. An artist's wheel is the whole body."""
    return {"wheel": DIAMETERS["wheel"]} if parts["wheel"]["sprite"] else DIAMETERS


def layers_of(parts: Mapping[str, Entry]) -> list[Layer]:
    """From the bottom up."""
    chassis = parts["chassis"]
    radius = max(0.01, (parts["wheel"]["radius"] + chassis["radius_add"]) * chassis["radius_mul"])
    length, thickness = weapon_size(parts["weapon"])
    body, root = radius * DIAMETERS["chassis"], radius * (1 - WEAPON_OVERLAP)
    slant = math.cos(math.radians(WEAPON_TURN))
    near, far = max(body, (thickness / 2 - root) * slant), max(body, (root + length + thickness / 2) * slant)
    side = (near + far) * 1.02
    centre = 0.5 - (far - near) / 2 / side
    along = (root + length / 2) * slant / side
    discs = [
        Layer(kind, parts[kind], centre, 1 - centre, 2 * radius * share / side, 2 * radius * share / side)
        for kind, share in discs_of(parts).items()
    ]
    weapon = Layer(
        "weapon", parts["weapon"], centre + along, 1 - centre - along, length / side, thickness / side, WEAPON_TURN
    )
    above = [disc.kind for disc in discs].index("wheel")
    return [_fitted(layer) for layer in (*discs[:above], weapon, *discs[above:])]


def _fitted(layer: Layer) -> Layer:
    fit = layout_of(layer.entry["sprite"]).fit
    shift = complex(*fit.shift(layer.width, layer.height)) * cmath.rect(1, -math.radians(layer.turn))
    x, y = layer.x + shift.real, layer.y + shift.imag
    return replace(layer, x=x, y=y, width=layer.width * fit.scale, height=layer.height * fit.scale)


def top_image(parts: Mapping[str, Entry], size: int) -> Image.Image:
    """Square, on a clear background."""
    picture = Image.new("RGBA", (size, size))
    for layer in layers_of(parts):
        sprite: Image.Image = Image.open(io.BytesIO(sprite_png(layer.kind, layer.entry)))
        scaling = Image.Resampling.NEAREST if is_pixelated(layer.entry) else Image.Resampling.LANCZOS
        sprite = sprite.resize((max(1, round(layer.width * size)), max(1, round(layer.height * size))), scaling)
        sprite = sprite.rotate(layer.turn, Image.Resampling.BICUBIC, expand=True)
        corner = round(layer.x * size - sprite.width / 2), round(layer.y * size - sprite.height / 2)
        picture.alpha_composite(sprite, corner)
    return picture
