"""Lays a sprite over its hitbox, in a drawing that runs from -1000 to 1000 each way."""

import math
from dataclasses import dataclass

from workshop.art.assembly import DIAMETERS, WEAPON_OVERLAP, weapon_size
from workshop.art.drawing.arenas import RIM_HOLE
from workshop.art.pictures import is_pixelated, layout_of, sprite_url
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.pages.art.places import ArtPlace
from workshop.specs.enums import ActionKind, SpellType, WeaponKind
from workshop.store.renames import present_id

FILLED = 900


@dataclass(frozen=True)
class Picture:
    url: str
    x: int
    width: int
    height: int
    classes: str
    digest: str = ""
    keeps_shape: bool = False
    """Otherwise it is stretched."""

    @property
    def box(self) -> dict[str, int]:
        """Where the sprite lies once it is fitted."""
        layout, width, height = layout_of(self.digest), float(self.width), float(self.height)
        if self.keeps_shape:
            width, height = (width * side / max(layout.width, layout.height) for side in (layout.width, layout.height))
        right, down = layout.fit.shift(width, height)
        width, height = width * layout.fit.scale, height * layout.fit.scale
        left, top = self.x + (self.width - width) / 2 + right, down - height / 2
        return {"x": round(left), "y": round(top), "width": round(width), "height": round(height)}


@dataclass(frozen=True)
class Fitting:
    pictures: list[Picture]
    hitbox: str
    """An SVG path; empty for a card that never enters the arena."""
    width: float
    height: float
    """The size at which the game draws the sprite, in metres."""

    @property
    def keeps_shape(self) -> bool:
        return self.pictures[-1].keeps_shape


def stage_of(library: Library, place: ArtPlace) -> Fitting:
    kind, field, entry = place.slot.kind, place.slot.field, place.entry
    if kind in ("map", "core", "status"):
        return _without_hitbox(place)
    on_a_top = field == "sprite" and kind in ("weapon", "shaft", "chassis", "screw")
    wheel = KINDS["wheel"].defaults
    if on_a_top:
        wheel = library.get("wheel", present_id(library, "wheel", KINDS["build"].defaults["top_id"])) or wheel
    radius = max(0.01, wheel["radius"] if on_a_top else entry["projectile_radius" if kind == "weapon" else "radius"])
    is_loose = not on_a_top and kind != "wheel"
    width = height = _loose_width(kind, entry, radius) if is_loose else 2 * radius * DIAMETERS.get(kind, 1)
    left, reach, arc = -width / 2, 0.0, 0.0
    if on_a_top and kind == "weapon":
        (width, height), left = weapon_size(entry), radius * (1 - WEAPON_OVERLAP)
        if entry["kind"] == WeaponKind.MELEE:
            reach, arc = radius + entry["hitbox_radius"], entry["hitbox_angle"]
    scale = FILLED / max(radius, reach, left + width, height / 2)
    classes = "pixelated" if is_pixelated(entry, field) else ""
    url = sprite_url(kind, entry, field)
    across, down = round(width * scale), round(height * scale)
    pictures = [Picture(url, round(left * scale), across, down, classes, entry[field], keeps_shape=is_loose)]
    if on_a_top:
        side = round(2 * radius * scale)
        pictures.insert(0, Picture(sprite_url("wheel", wheel), -side // 2, side, side, "faint", wheel["sprite"]))
    hitbox = _sector(reach * scale, arc) if reach else _sector(radius * scale, math.tau)
    is_token = kind == "spell" and entry["type"] != SpellType.ACTION
    return Fitting(pictures, "" if is_token else hitbox, width, height)


def _without_hitbox(place: ArtPlace) -> Fitting:
    """A rim is shown around its floor, and an item on it."""
    kind, field, entry = place.slot.kind, place.slot.field, place.entry

    def square(name: str, share: float) -> Picture:
        half, classes = round(FILLED * share), "pixelated" if is_pixelated(entry, name) else ""
        return Picture(sprite_url(kind, entry, name), -half, 2 * half, 2 * half, classes, entry[name])

    below = [square("floor_sprite", RIM_HOLE)] if kind == "map" and field != "floor_sprite" else []
    return Fitting([*below, square(field, 1 if field in ("floor_sprite", "rim_sprite") else 0.6)], "", 0, 0)


def _loose_width(kind: str, entry: Entry, radius: float) -> float:
    """Of what is no part of a top, as a replay draws it."""
    action = entry["action_kind"] if kind == "spell" and entry["type"] == SpellType.ACTION else None
    if action == ActionKind.ZONE:
        return min(radius, 1.6)
    return 2 * radius if action == ActionKind.SUMMON else 2.2 * radius


def _sector(radius: float, angle: float) -> str:
    """Two arcs, since one cannot close a circle."""
    x, y, r = radius * math.cos(angle / 2), radius * math.sin(angle / 2), f"{radius:.0f}"
    start = "M" if angle >= math.tau - 0.001 else "M0 0L"
    return f"{start}{x:.0f} {-y:.0f}A{r} {r} 0 0 1 {r} 0A{r} {r} 0 0 1 {x:.0f} {y:.0f}Z"
