"""Tops, enemies, weapons and statuses, packed for the kernel."""

import math
from typing import Any

from battle.engine import constants as c
from battle.simulator.sources import B, Sources
from workshop.content.catalogue import Entry, Library
from workshop.content.stats import effective_stats
from workshop.specs.enums import AimMode, DamageType, EnemyType, HitControl, Stacking, WeaponKind

CONTACT_INTERVAL = 0.5
CONTROL_BY_ENEMY_TYPE: dict[int, float] = {EnemyType.ELITE: 0.75, EnemyType.MINI_BOSS: 0.5, EnemyType.BOSS: 0.25}
NO_CAP = 2**62


def fill(record: Any, **values: Any) -> None:
    for name, value in values.items():
        record[name] = value


def pack_weapon(stats: Any, weapon: Entry, spin_k: float, source: int, hooks: int) -> None:
    packed = stats["weapon"]
    blow = packed["blow"]
    packed["spin"] = spin_k * weapon["spin_rate_multiplier"]
    fill(blow, source=source, hooks=hooks)
    if weapon["kind"] == WeaponKind.RANGED:
        fill(
            packed,
            kind=c.RANGED,
            seeks=weapon["aim_mode"] == AimMode.SEEK_NEAREST,
            fire_rate=weapon["fire_rate"],
            burst=max(1, weapon["burst_count"]),
            spread=weapon["spread_angle"],
            shot_speed=weapon["projectile_speed"],
            shot_radius=weapon["projectile_radius"],
            shot_life=weapon["lifetime"],
        )
        fill(
            blow,
            damage=weapon["projectile_damage"],
            stun=weapon["control_duration"],
            knockback=weapon["knockback_distance"],
        )
        return
    fill(
        packed,
        kind=c.MELEE,
        reach=stats["radius"] + weapon["hitbox_radius"],
        # A full circle must not miss straight behind by a rounding.
        arc_cosine=math.cos(weapon["hitbox_angle"] / 2) if weapon["hitbox_angle"] < 6.283 else -2,
        cooldown=weapon["hit_cooldown"],
        hits_per_turn=weapon["max_hits_per_rotation"] or NO_CAP,
    )
    blow["damage"] = weapon["base_damage"]
    match weapon["hit_control"]:
        case HitControl.STUN:
            blow["stun"] = weapon["hit_control_duration"]
        case HitControl.SLOW:
            fill(blow, slow=weapon["hit_control_duration"], slow_ratio=weapon["hit_control_ratio"])
        case HitControl.KNOCKBACK:
            blow["knockback"] = weapon["hit_control_distance"]


def pack_top(contender: Any, library: Library, build: Entry, side: int, sources: Sources) -> None:
    effective, tuning, stats = effective_stats(library, build), library.tuning, contender["stats"]
    fill(
        stats,
        hp=effective["spin_hp_max"],
        radius=effective["radius"],
        speed=effective["move_speed"],
        accel=effective["accel"],
        drain=effective["spin_drain_idle_per_sec"] * c.DT,
        inverse_mass=1 / (1 + effective["stability"]),
        control=effective["control_multiplier"],
        damage_out=effective["damage_out_mult"],
        exposure=effective["damage_in_mult"],
    )
    fill(stats["touch"], damage=tuning["collision_damage_k"], source=sources.number(side, "build", build["id"]))
    weapon, source = library.entry("weapon", build["weapon_id"]), sources.number(side, "weapon", build["weapon_id"])
    pack_weapon(stats, weapon, tuning["spin_visual_k"], source, c.HOOK_HIT)
    fill(contender, has_top=True, start_hp=stats["hp"])


def pack_enemy(stats: Any, library: Library, enemy: Entry, sources: Sources) -> None:
    source = sources.number(B, "enemy", enemy["id"])
    fill(
        stats,
        hp=enemy["hp"],
        radius=enemy["radius"],
        speed=enemy["speed"],
        armor=enemy["armor"],
        control=CONTROL_BY_ENEMY_TYPE.get(enemy["type"], 1),
        touch_interval=CONTACT_INTERVAL,
        exposure=[1 - enemy[f"resist_{damage_type.name.lower()}"] for damage_type in DamageType],
    )
    fill(stats["touch"], damage=enemy["contact_damage"], source=source)
    if enemy["weapon_id"]:
        weapon, source = library.entry("weapon", enemy["weapon_id"]), sources.number(B, "weapon", enemy["weapon_id"])
        pack_weapon(stats, weapon, library.tuning["spin_visual_k"], source, 0)


def pack_status(packed: Any, status: Entry, side: int, sources: Sources) -> None:
    only = status["damage_taken_type"]
    fill(
        packed,
        **{name: status[name] for name in ("duration", "damage_per_second", "damage_type", "stacking")},
        **{name: status[name] for name in ("move_factor", "fire_rate_factor", "stops_attacks", "is_control")},
        max_stacks=1 if status["stacking"] == Stacking.REFRESH else status["max_stacks"],
        amplification=[status["damage_taken_mul"] if only in (None, kind) else 1 for kind in range(c.DAMAGE_TYPES)],
    )
    packed["sources"][side] = sources.number(side, "status", status["id"])
