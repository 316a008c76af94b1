"""Where Cyber Top keeps each field."""

from functools import cache
from typing import Any

from workshop.art import ArtSlot, asset_path
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS, Kind
from workshop.exchange.assets import GameAssets
from workshop.store.starter import starter_changes

FORMAT = "cybertop"
WHEEL, WEAPON, SCREW, BUILD, MAP = (KINDS[key] for key in ("wheel", "weapon", "screw", "build", "map"))
TUNING = KINDS["tuning"]
SLOT_NAMES = {WHEEL: "top", WEAPON: "weapon", KINDS["shaft"]: "shaft", KINDS["chassis"]: "chassis", SCREW: "screw"}
TABLE_OF = {**dict.fromkeys(SLOT_NAMES, "parts"), BUILD: "builds", MAP: "maps"}

SPEC_FIELDS = {
    WHEEL: ("name", "spin_hp_max", "radius", "move_speed", "accel", "control_reduction", "sprite_path"),
    WEAPON: ("name", "kind", "sprite_path", "projectile_sprite_path"),
    KINDS["shaft"]: ("name", "stability", "spin_efficiency"),
    KINDS["chassis"]: (
        "name",
        "move_speed_add",
        "move_speed_mul",
        "accel_add",
        "accel_mul",
        "radius_add",
        "radius_mul",
    ),
    SCREW: ("name", "hooks"),
}
BLOCKS = {
    "passive": ("spin_hp_max_add", "control_reduction", "damage_out_mult", "damage_in_mult"),
    "melee": (
        *("base_damage", "hit_cooldown", "max_hits_per_rotation", "hitbox_radius", "hitbox_angle", "hit_control"),
        *("spin_rate_multiplier", "blade_len", "blade_thick"),
    ),
    "ranged": (
        *("projectile_damage", "fire_rate", "burst_count", "spread_angle", "knockback_distance", "projectile_radius"),
        *("control_duration", "lifetime", "projectile_speed", "aim_mode", "spin_rate_multiplier"),
        *("barrel_len", "barrel_thick"),
    ),
}
PATH_FIELDS = ("sprite_path", "projectile_sprite_path")
CONTROL_KEYS = {"Stun": ("duration",), "Slow": ("duration", "ratio"), "Knockback": ("distance",)}
BUILD_PARTS = ("top_id", "weapon_id", "shaft_id", "chassis_id", "screw_id")
WEAPON_KINDS = {"Melee": "Melee", "Sword": "Melee", "Ranged": "Ranged", "Bow": "Ranged", "Gun": "Ranged"}
OLD_IDS = {f"default_{slot}": f"standard_{slot}" for slot in ("shaft", "chassis", "screw")}
BUILT_IN_IDS = {
    WHEEL: ("default_top",),
    WEAPON: ("basic_blade", "basic_blaster"),
    **{KINDS[slot]: (f"standard_{slot}",) for slot in ("shaft", "chassis", "screw")},
    BUILD: ("default_blade", "default_blaster"),
    MAP: ("default_arena",),
}

IGNORED_FIELDS = (
    *("accel", "accel_add", "accel_mul", "control_reduction", "max_hits_per_rotation", "hit_control"),
    *("knockback_distance", "control_duration", "hooks"),
)
"""Stored by the game, but without effect in its battles."""

SHARED_TUNING = (
    *("wall_bounce_damping", "top_collisions_restitution", "spin_drain_idle_per_sec", "collision_damage_k"),
    *("wall_damage_k", "max_speed", "melee_speed_scale_k", "obstacle_damage", "spin_visual_k"),
)
GAME_TUNING = {
    "dt": 0.016666668,
    "pixels_per_unit": 30.0,
    "aim_arrow_len_px": 60.0,
    "aim_arrow_thickness_px": 4.0,
    "aim_arrow_offset_px": 40.0,
    "arena_radius": 12.0,
    "spin_drain_on_wall_hit": 0.5,
    "spin_drain_on_top_hit": 1.0,
    "size_damage_k": 0.0,
    "size_radius_ref": 1.0,
    "input_accel": 25.0,
    "aim_speed": 3.0,
}
"""The fields of tuning.ron that are the game's alone, with its defaults."""


def game_path(kind: Kind, entry: Entry, slot: ArtSlot) -> str:
    """The game lets only wheels and weapons name a path of their own."""
    own = slot.path_field in SPEC_FIELDS[kind]
    return asset_path(kind.key, entry, slot.field) if own else slot.conventional_path(entry["id"])


CYBERTOP_ASSETS = GameAssets(SLOT_NAMES, game_path, has_sheets=False)


def travelling_fields(kind: Kind) -> set[str]:
    """Sprites and sounds travel as files."""
    if kind not in SLOT_NAMES:
        return {"id", "name", *BUILD_PARTS, "arena_radius", "placements"}
    controls = (f"hit_control_{key}" for keys in CONTROL_KEYS.values() for key in keys)
    blocks = (name for names in BLOCKS.values() for name in names)
    return {"id", "sprite", "projectile_sprite", "fire_sound", "hit_sound", *SPEC_FIELDS[kind], *blocks, *controls}


def weapon_kind(raw: Any) -> str | None:
    return WEAPON_KINDS.get(raw) if isinstance(raw, str) else None


@cache
def built_in_parts() -> dict[tuple[Kind, str], Entry]:
    """The parts that the game has without a row. Our starter content holds them unchanged."""
    return {
        (KINDS[change.kind], change.values["id"]): {**KINDS[change.kind].defaults, **change.values}
        for change in starter_changes()
        if KINDS[change.kind] in SLOT_NAMES and change.values["id"] in BUILT_IN_IDS[KINDS[change.kind]]
    }
