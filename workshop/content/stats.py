"""A build's effective stats: (base + adds) × muls, then clamped."""

import math
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop.content.catalogue import Entry, Library
from workshop.content.loadouts import PART_SLOTS

# Stands for an endless drain while staying a number that float32 and JSON can hold.
INSTANT_DRAIN = 1e9


@dataclass(frozen=True)
class Stat:
    label: StrOrPromise
    unit: str
    base: float
    add: float = 0
    mul: float = 1
    low: float = 0
    high: float = math.inf
    better: int = 1
    """1 where more is better, -1 where less is, 0 where it depends."""

    @property
    def unclamped(self) -> float:
        return (self.base + self.add) * self.mul

    @property
    def value(self) -> float:
        return float(max(self.low, min(self.high, self.unclamped)))


def parts_of(library: Library, build: Entry) -> dict[str, Entry]:
    """The five parts, by kind."""
    return {kind: library.entry(kind, build[slot]) for kind, slot in PART_SLOTS.items()}


def stats_of(parts: dict[str, Entry], tuning: Entry) -> dict[str, Stat]:
    wheel, shaft, chassis, screw = (parts[kind] for kind in ("wheel", "shaft", "chassis", "screw"))
    reduction = (1 + wheel["control_reduction"]) * (1 + screw["control_reduction"]) - 1
    drain, efficiency = tuning["spin_drain_idle_per_sec"], shaft["spin_efficiency"]
    drain_terms: tuple[float, float, float] = (
        (drain, 0, 1 / efficiency) if efficiency > 1 / INSTANT_DRAIN else (INSTANT_DRAIN, 0, 1)
    )

    def on_chassis(name: str) -> tuple[float, float, float]:
        return wheel[name], chassis[f"{name}_add"], chassis[f"{name}_mul"]

    return {
        "spin_hp_max": Stat(_("Spin HP"), "HP", wheel["spin_hp_max"], screw["spin_hp_max_add"]),
        "radius": Stat(_("Radius"), "m", *on_chassis("radius"), low=0.01, better=0),
        "move_speed": Stat(_("Move speed"), "m/s", *on_chassis("move_speed"), high=tuning["max_speed"]),
        "accel": Stat(_("Acceleration"), "m/s²", *on_chassis("accel")),
        "stability": Stat(_("Stability"), "", 0, shaft["stability"]),
        "spin_drain_idle_per_sec": Stat(_("Idle drain"), "HP/s", *drain_terms, high=INSTANT_DRAIN, better=-1),
        "damage_out_mult": Stat(_("Damage dealt"), "×", 1, mul=screw["damage_out_mult"], high=10),
        "damage_in_mult": Stat(_("Damage taken"), "×", 1, mul=screw["damage_in_mult"], high=10, better=-1),
        "fire_rate_mult": Stat(_("Fire rate"), "×", 1, high=10),
        "control_multiplier": Stat(_("Control taken"), "×", 1, -reduction, better=-1),
    }


def effective_stats(library: Library, build: Entry) -> dict[str, float]:
    return {name: stat.value for name, stat in stats_of(parts_of(library, build), library.tuning).items()}
