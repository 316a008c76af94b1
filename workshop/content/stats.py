"""A build's effective stats: (base + adds) × muls, within the traits' limits, then clamped."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.content.loadouts import PART_SLOTS
from workshop.content.traits import Carried, carried_traits, is_passive
from workshop.specs import Number
from workshop.specs.enums import StatOperation, TraitStat

# Stands for an endless drain, or any other stat without end, while staying a number that float32 and JSON can hold.
ENDLESS = 1e9
CORE_SPECS = {
    name: spec for name, spec in KINDS["core"].specs.items() if name in TraitStat.values and isinstance(spec, Number)
}
CAPTIONS: dict[str, tuple[StrOrPromise, StrOrPromise]] = {
    "spin_hp_max": (_("Spin HP"), "HP"),
    "radius": (_("Radius"), "m"),
    "move_speed": (_("Move speed"), "m/s"),
    "accel": (_("Acceleration"), "m/s²"),
    "stability": (_("Stability"), ""),
    "spin_efficiency": (_("Spin efficiency"), "×"),
    "spin_drain_idle_per_sec": (_("Idle drain"), "HP/s"),
    "damage_out_mult": (_("Damage dealt"), "×"),
    "damage_in_mult": (_("Damage taken"), "×"),
    "fire_rate_mult": (_("Fire rate"), "×"),
    "control_multiplier": (_("Control taken"), "×"),
    **{name: (spec.label, spec.unit) for name, spec in CORE_SPECS.items()},
}
"""Each stat's label and unit, in the order of a breakdown."""
SHOWN_ELSEWHERE = ("spin_efficiency", *CORE_SPECS)


class Stat(NamedTuple):
    label: StrOrPromise
    unit: StrOrPromise
    base: float
    add: float = 0
    mul: float = 1
    low: float = 0
    high: float = ENDLESS
    better: int = 1
    """1 where more is better, -1 where less is, 0 where it depends."""
    at_least: float = -math.inf
    at_most: float = math.inf
    traits: tuple[Entry, ...] = ()
    """Those that have a part in the terms."""

    @property
    def unclamped(self) -> float:
        return (self.base + self.add) * self.mul

    @property
    def value(self) -> float:
        return float(max(self.low, min(self.high, self.at_most, max(self.at_least, self.unclamped))))

    def changed_by(self, trait: Entry) -> "Stat":
        stat, amount = self._replace(traits=(*self.traits, trait)), trait["amount"]
        match trait["operation"]:
            case StatOperation.ADD:
                return stat._replace(add=self.add + amount)
            case StatOperation.MUL:
                return stat._replace(mul=max(-ENDLESS, min(ENDLESS, self.mul * amount)))
            case StatOperation.AT_LEAST:
                return stat._replace(at_least=max(self.at_least, amount))
        return stat._replace(at_most=min(self.at_most, amount))


def parts_of(library: Library, build: Entry) -> dict[str, Entry]:
    """The five parts, by kind."""
    return {kind: library.entry(kind, build[slot]) for kind, slot in PART_SLOTS.items()}


def with_passives(stats: Mapping[str, Stat], carried: Iterable[Carried]) -> dict[str, Stat]:
    result = dict(stats)
    for _kind, _owner, trait in carried:
        if is_passive(trait) and trait["stat"] in result:
            result[trait["stat"]] = result[trait["stat"]].changed_by(trait)
    return result


def core_stats(core: Entry) -> dict[str, Stat]:
    return {
        name: Stat(*CAPTIONS[name], core[name], high=spec.high, better=1 if name.startswith("mana") else -1)
        for name, spec in CORE_SPECS.items()
    }


def build_stats(library: Library, build: Entry, also: Iterable[Carried] = ()) -> dict[str, Stat]:
    """`also` are traits that act for the top without being its own: a map's."""
    parts, tuning = parts_of(library, build), library.tuning
    wheel, shaft, chassis, screw = (parts[kind] for kind in ("wheel", "shaft", "chassis", "screw"))
    reduction = (1 + wheel["control_reduction"]) * (1 + screw["control_reduction"]) - 1
    core = library.get("core", build["core_id"]) if build["core_id"] else None

    def on_chassis(name: str) -> tuple[StrOrPromise, StrOrPromise, float, float, float]:
        return *CAPTIONS[name], wheel[name], chassis[f"{name}_add"], chassis[f"{name}_mul"]

    stats = {
        "spin_hp_max": Stat(*CAPTIONS["spin_hp_max"], wheel["spin_hp_max"], screw["spin_hp_max_add"], high=1e6),
        "radius": Stat(*on_chassis("radius"), low=0.01, high=50, better=0),
        "move_speed": Stat(*on_chassis("move_speed"), high=tuning["max_speed"]),
        "accel": Stat(*on_chassis("accel"), high=1e5),
        "stability": Stat(*CAPTIONS["stability"], 0, shaft["stability"], high=1e4),
        "spin_efficiency": Stat(*CAPTIONS["spin_efficiency"], shaft["spin_efficiency"], high=1e3),
        "damage_out_mult": Stat(*CAPTIONS["damage_out_mult"], 1, mul=screw["damage_out_mult"], high=10),
        "damage_in_mult": Stat(*CAPTIONS["damage_in_mult"], 1, mul=screw["damage_in_mult"], high=10, better=-1),
        "fire_rate_mult": Stat(*CAPTIONS["fire_rate_mult"], 1, high=10),
        "control_multiplier": Stat(*CAPTIONS["control_multiplier"], 1, -reduction, better=-1),
        **(core_stats(core) if core else {}),
    }
    stats = with_passives(stats, [*carried_traits(library, build), *also])
    drain, efficiency = tuning["spin_drain_idle_per_sec"], stats["spin_efficiency"].value
    base, mul = (drain, 1 / efficiency) if efficiency > 1 / ENDLESS else (ENDLESS, 1)
    stats["spin_drain_idle_per_sec"] = Stat(*CAPTIONS["spin_drain_idle_per_sec"], base, mul=mul, better=-1)
    return stats


def breakdown(library: Library, build: Entry) -> dict[str, Stat]:
    """The stats worth a row. The shaft's efficiency and the core's numbers are so only once a trait changes them."""
    stats = build_stats(library, build)
    return {
        name: stats[name] for name in CAPTIONS if name in stats and (stats[name].traits or name not in SHOWN_ELSEWHERE)
    }
