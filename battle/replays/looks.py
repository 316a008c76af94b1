"""The names, pictures and sounds that a replay keeps for whatever appears in it."""

from collections.abc import Sequence
from typing import Any

from battle.simulator import Source
from battle.simulator.sources import PLAIN_KINDS
from workshop.art.assembly import WEAPON_OVERLAP, discs_of, weapon_size
from workshop.art.maps import ARENA_FIELDS
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import DEFAULT_MAP, KINDS
from workshop.content.stats import parts_of
from workshop.specs.enums import Element, WeaponKind
from workshop.specs.text import NAME_FIELDS

CORE_DIAMETER = 0.4
"""As a share of the top's."""
SOUND_FIELDS = {"fire": "fire_sound", "damage": "hit_sound", "action": "cast_sound"}
"""By the kind of event that plays it."""


def names_of(entry: Entry) -> dict[str, str]:
    return {key: entry.get(key, "") for key in ("id", *NAME_FIELDS)}


class Looks:
    def __init__(self, library: Library, builds: Sequence[Entry]) -> None:
        self.library, self.builds = library, builds
        self.pictures: list[dict[str, Any]] = []
        self.sounds: dict[str, int] = {}
        """Each one's place, by its hash."""
        self._places: dict[tuple[str, str, str], int] = {}

    def picture(self, kind: str, entry: Entry, field: str = "sprite") -> int:
        """The entry is kept whole: it names an uploaded sprite by hash, and a procedural one is drawn from it."""
        place = self._places.setdefault((kind, entry["id"], field), len(self._places))
        if place == len(self.pictures):
            self.pictures.append({"kind": kind, "field": field, "entry": {**entry, "imported": {}}})
        return place

    def arena(self, arena: Entry) -> dict[str, int]:
        """A picture for its floor, its rim and each sort of item that it holds."""
        entry = {**KINDS["map"].defaults, "id": DEFAULT_MAP, **arena, "placements": []}
        shown = {"floor", "rim", *(cell["item"] for cell in arena["placements"])}
        return {name: self.picture("map", entry, field) for name, field in ARENA_FIELDS.items() if name in shown}

    def weapon(self, weapon: Entry) -> dict[str, Any]:
        length, thickness = weapon_size(weapon)
        is_melee = weapon["kind"] == WeaponKind.MELEE
        return {
            "picture": self.picture("weapon", weapon),
            "root": 1 - WEAPON_OVERLAP,
            "length": length,
            "thickness": thickness,
            "reach": weapon["hitbox_radius"] if is_melee else None,
            "arc": weapon["hitbox_angle"] if is_melee else None,
        }

    def top(self, build: Entry) -> dict[str, Any]:
        parts = parts_of(self.library, build)
        core = self.library.entry("core", build["core_id"]) if build["core_id"] else None
        discs = discs_of(parts)
        if core and core["sprite"]:
            parts, discs = {**parts, "core": core}, {**discs, "core": CORE_DIAMETER}
        return {
            "parts": {kind: self.picture(kind, part) for kind, part in parts.items()},
            "layers": [{"part": kind, "diameter": diameter} for kind, diameter in discs.items()],
            "weapon": self.weapon(parts["weapon"]),
            "mana_max": core["mana_max"] if core and any(build["deck"]) else 0,
        }

    def describe(self, source: Source) -> dict[str, Any]:
        side, kind, key = source
        if kind in PLAIN_KINDS:
            return {"side": side, "kind": kind}
        entry = self.builds[side] if kind == "build" else self.library.entry(kind, key)
        return {"side": side, "kind": kind, **names_of(entry), **self._details(kind, entry), **self._sounds(entry)}

    def _sounds(self, entry: Entry) -> dict[str, Any]:
        digests = {event: entry[field] for event, field in SOUND_FIELDS.items() if entry.get(field)}
        places = {event: self.sounds.setdefault(digest, len(self.sounds)) for event, digest in digests.items()}
        return {"sounds": places} if places else {}

    def _details(self, kind: str, entry: Entry) -> dict[str, Any]:
        match kind:
            case "build":
                return self.top(entry)
            case "weapon" if entry["kind"] == WeaponKind.RANGED:
                return {"picture": self.picture(kind, entry, "projectile_sprite")}
            case "spell":
                return {"picture": self.picture(kind, entry), "is_water": Element.WATER in entry["element_tags"]}
            case "enemy":
                weapon = self.weapon(self.library.entry("weapon", entry["weapon_id"])) if entry["weapon_id"] else None
                return {"picture": self.picture(kind, entry), "enemy_type": entry["type"], "weapon": weapon}
            case "trait":
                return {key: entry[key] for key in ("effect", "target", "radius", "damage_type")}
            case "status":
                return {"index": entry["index"], **({"picture": self.picture(kind, entry)} if entry["sprite"] else {})}
        return {}
