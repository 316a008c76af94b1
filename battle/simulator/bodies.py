"""The stats of tops and enemies, with their weapons, packed into the head of a kit."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from battle.engine import constants as c
from battle.engine.layout import blank
from battle.engine.setup import KitHead
from battle.simulator.packer import Packer, fill, pack_flight
from battle.simulator.sources import B
from battle.simulator.traits import STATS
from workshop.content.catalogue import Entry
from workshop.content.stats import CAPTIONS, Stat, build_stats, core_stats, with_passives
from workshop.content.traits import Carried, carried_traits
from workshop.specs.enums import AimMode, DamageType, EnemyType, HitControl, WeaponKind

CONTACT_INTERVAL = 0.5
CONTROL_BY_ENEMY_TYPE: dict[int, float] = {EnemyType.ELITE: 0.75, EnemyType.MINI_BOSS: 0.5, EnemyType.BOSS: 0.25}
NO_CAP = 2**62
NO_STAT = Stat("", "", 0, high=0)


def pack_weapon(stats: Any, packer: Packer, weapon: Entry, side: int) -> None:
    packed = stats["weapon"]
    blow = packed["blow"]
    packed["spin"] = packer.library.tuning["spin_visual_k"] * weapon["spin_rate_multiplier"]
    fill(
        blow,
        source=packer.sources.number(side, "weapon", weapon["id"]),
        status=packer.status(weapon["status"], 1 - side),
        damage_type=weapon["damage_type"],
        raises=1 << c.HIT,
        power=stats["damage_out"],
    )
    blow["cause"]["maker"] = packer.maker("weapon", weapon["id"])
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
        pack_flight(packed["flight"], weapon)
        return
    fill(
        packed,
        kind=c.MELEE,
        reach=stats["radius"] + weapon["hitbox_radius"],
        blade_length=weapon["hitbox_radius"],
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


def head_with(stats: Mapping[str, Stat]) -> Any:
    """A KitHead that holds these stats, and their terms for traits to change."""
    head, changeable = blank(KitHead), [stats.get(name, NO_STAT) for name in STATS]
    head["terms"] = [(it.base + it.add, it.mul, it.at_least, it.at_most, it.low, it.high) for it in changeable]
    fill(
        head["stats"],
        hp=stats["spin_hp_max"].value,
        radius=stats["radius"].value,
        speed=stats["move_speed"].value,
        accel=stats["accel"].value,
        stability=stats["stability"].value,
        damage_out=stats["damage_out_mult"].value,
        exposure=stats["damage_in_mult"].value,
        fire_rate_mult=stats["fire_rate_mult"].value,
    )
    return head


def minion_stats(hp: float = 0, radius: float = 0, speed: float = 0) -> dict[str, Stat]:
    return {
        "spin_hp_max": Stat(*CAPTIONS["spin_hp_max"], hp),
        "radius": Stat(*CAPTIONS["radius"], radius, low=float(c.LEAST_RADIUS)),
        "move_speed": Stat(*CAPTIONS["move_speed"], speed, high=float(c.MOST_SPEED)),
        "accel": Stat(*CAPTIONS["accel"], max(speed, 1) * float(c.RECOVERY)),
        "stability": Stat(*CAPTIONS["stability"], 0),
        **{
            name: Stat(*CAPTIONS[name], 1, high=float(c.MOST_FACTOR))
            for name in ("damage_out_mult", "damage_in_mult", "fire_rate_mult")
        },
    }


def top_head(packer: Packer, build: Entry, side: int, also: Sequence[Carried]) -> Any:
    library, effective = packer.library, build_stats(packer.library, build, also)
    head = head_with(effective)
    stats, source = head["stats"], packer.sources.number(side, "build", build["id"])
    fill(
        stats,
        drain=effective["spin_drain_idle_per_sec"].value * c.DT,
        inverse_mass=1 / (1 + effective["stability"].value),
        control=effective["control_multiplier"].value,
    )
    fill(stats["touch"], damage=library.tuning["collision_damage_k"], source=source, raises=1 << c.CLASH)
    pack_weapon(stats, packer, library.entry("weapon", build["weapon_id"]), side)
    fill(head, has_top=True, start_hp=stats["hp"])
    return head


def enemy_head(packer: Packer, enemy: Entry) -> Any:
    library, source = packer.library, packer.sources.number(B, "enemy", enemy["id"])
    effective = minion_stats(enemy["hp"], enemy["radius"], enemy["speed"])
    if enemy["core_id"]:
        effective |= core_stats(library.entry("core", enemy["core_id"]))
    effective = with_passives(effective, carried_traits(library, enemy))
    head, resistances = head_with(effective), [enemy[f"resist_{kind.name.lower()}"] for kind in DamageType]
    stats, head["resistances"] = head["stats"], resistances
    fill(
        stats,
        armor=enemy["armor"],
        control=CONTROL_BY_ENEMY_TYPE.get(enemy["type"], 1),
        touch_interval=CONTACT_INTERVAL,
        exposure=[(1 - resistance) * effective["damage_in_mult"].value for resistance in resistances],
    )
    raises = 1 << c.HIT | 1 << c.CLASH
    fill(stats["touch"], damage=enemy["contact_damage"], source=source, raises=raises, power=stats["damage_out"])
    # Only the long way knows whose damage dealt a status follows.
    head["index"]["meddles"] = stats["damage_out"] != 1
    if enemy["weapon_id"]:
        pack_weapon(stats, packer, library.entry("weapon", enemy["weapon_id"]), B)
    return head
