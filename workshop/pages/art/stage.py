"""Lays a sprite over its hitbox, in a drawing that runs from -1000 to 1000 each way."""

import math
from dataclasses import dataclass

from workshop.art.assembly import DIAMETERS, WEAPON_OVERLAP, weapon_size
from workshop.art.drawing.arenas import RIM_HOLE
from workshop.art.pictures import is_pixelated, sprite_url
from workshop.content.catalogue import Library
from workshop.content.kinds import KINDS
from workshop.pages.art.places import ArtPlace
from workshop.specs.enums import SpellType, WeaponKind
from workshop.store.renames import present_id

FILLED = 900


@dataclass(frozen=True)
class Picture:
    url: str
    x: int
    width: int
    height: int
    classes: str

    @property
    def y(self) -> int:
        return -self.height // 2


@dataclass(frozen=True)
class Fitting:
    pictures: list[Picture]
    hitbox: str
    """An SVG path; empty for a card that never enters the arena."""
    width: float
    height: float
    """The size at which the game draws the sprite, in metres."""


def stage_of(library: Library, place: ArtPlace) -> Fitting:
    kind, field, entry = place.slot.kind, place.slot.field, place.entry
    if kind in ("map", "core", "status"):
        return _without_hitbox(place)
    on_a_top = field == "sprite" and kind in ("weapon", "shaft", "chassis", "screw")
    wheel = KINDS["wheel"].defaults
    if on_a_top:
        wheel = library.get("wheel", present_id(library, "wheel", KINDS["build"].defaults["top_id"])) or wheel
    radius = max(0.01, wheel["radius"] if on_a_top else entry["projectile_radius" if kind == "weapon" else "radius"])
    width = height = 2 * radius * DIAMETERS.get(kind, 1)
    left, reach, arc = -width / 2, 0.0, 0.0
    if on_a_top and kind == "weapon":
        (width, height), left = weapon_size(entry), radius * (1 - WEAPON_OVERLAP)
        if entry["kind"] == WeaponKind.MELEE:
            reach, arc = radius + entry["hitbox_radius"], entry["hitbox_angle"]
    scale = FILLED / max(radius, reach, left + width, height / 2)
    classes = "pixelated" if is_pixelated(entry, field) else ""
    url = sprite_url(kind, entry, field)
    pictures = [Picture(url, round(left * scale), round(width * scale), round(height * scale), classes)]
    if on_a_top:
        side = round(2 * radius * scale)
        pictures.insert(0, Picture(sprite_url("wheel", wheel), -side // 2, side, side, "faint"))
    hitbox = _sector(reach * scale, arc) if reach else _sector(radius * scale, math.tau)
    is_token = kind == "spell" and entry["type"] != SpellType.ACTION
    return Fitting(pictures, "" if is_token else hitbox, width, height)


def _without_hitbox(place: ArtPlace) -> Fitting:
    """A rim is shown around its floor, and an item on it."""
    kind, field, entry = place.slot.kind, place.slot.field, place.entry

    def square(name: str, share: float) -> Picture:
        half, classes = round(FILLED * share), "pixelated" if is_pixelated(entry, name) else ""
        return Picture(sprite_url(kind, entry, name), -half, 2 * half, 2 * half, classes)

    below = [square("floor_sprite", RIM_HOLE)] if kind == "map" and field != "floor_sprite" else []
    return Fitting([*below, square(field, 1 if field in ("floor_sprite", "rim_sprite") else 0.6)], "", 0, 0)


def _sector(radius: float, angle: float) -> str:
    """Two arcs, since one cannot close a circle."""
    x, y, r = radius * math.cos(angle / 2), radius * math.sin(angle / 2), f"{radius:.0f}"
    start = "M" if angle >= math.tau - 0.001 else "M0 0L"
    return f"{start}{x:.0f} {-y:.0f}A{r} {r} 0 0 1 {r} 0A{r} {r} 0 0 1 {x:.0f} {y:.0f}Z"
