"""What the kits of one battle, or of one roster, share: their names, statuses and cards, each packed once."""

from dataclasses import dataclass
from functools import lru_cache
from math import radians
from typing import Any

import numpy as np

from battle.engine import constants as c
from battle.engine.layout import blank, dtype_of
from battle.engine.setup import Card, PackedStatus
from battle.simulator.sources import A, B, Source, Sources
from workshop.content.catalogue import Entry, Library
from workshop.specs.enums import ActionKind, SpellType, Stacking

ACTION_KINDS = {ActionKind.PROJECTILE: c.PROJECTILE, ActionKind.ZONE: c.ZONE, ActionKind.SUMMON: c.SUMMON}
Counts = tuple[int, int, int, int]


def fill(record: Any, **values: Any) -> None:
    for name, value in values.items():
        record[name] = value


@lru_cache(maxsize=256)
def ticks_in(seconds: float) -> int:
    """How long a float32 countdown from here takes."""
    steps = np.full(int(seconds * c.TICKS_PER_SECOND * 1.01) + 3, c.DT, np.float32)
    steps[0] = seconds
    return int(np.argmax(np.subtract.accumulate(steps) <= 0))


def pack_flight(flight: Any, shooter: Entry) -> None:
    if shooter["orbit_radius"]:
        flight["orbit"] = max(shooter["orbit_radius"], c.LEAST_RADIUS)
    else:
        fill(flight, turn=radians(shooter["homing"]) * c.DT, bounces=shooter["bounces"])


@dataclass
class PackedKit:
    head: Any
    """A KitHead, which may still be changed."""
    lists: bytes = b""
    counts: Counts = (0, 0, 0, 0)
    """Of the cards, steps, traits and instructions in `lists`."""
    needs_full: bool = False

    def store(self, stored: bytearray) -> tuple[int, ...]:
        """Adds it to the bytes, and gives its StoredKit."""
        start = len(stored)
        stored += self.head.tobytes() + self.lists
        return start, *self.counts


class Packer:
    """With `either_side`, what is packed for A may fight as B too."""

    def __init__(self, library: Library, *, either_side: bool = False) -> None:
        self.library, self.either_side = library, either_side
        self.sources = Sources()
        self.statuses = np.zeros(c.STATUSES, dtype_of(PackedStatus))
        self.suffered: tuple[dict[int, Entry], ...] = ({}, {})
        """For each side, the statuses that may be put on it, by index."""
        self.traits: dict[Source, int] = {}
        """The source of each trait that acts in battle, on its owner's side."""
        self._makers: dict[tuple[str, str], int] = {}
        self._cards: dict[tuple[int, str], bytes] = {}

    def maker(self, kind: str, key: str) -> int:
        return self._makers.setdefault((kind, key), len(self._makers) + 1)

    def status(self, index: int, victim: int) -> int:
        """Notes that the status, unless it is 0, may be put on that side."""
        if not index or index in self.suffered[victim]:
            return index
        status, packed = self.library.entry("status", index, by="index"), self.statuses[index]
        only = status["damage_taken_type"]
        fill(
            packed,
            **{name: status[name] for name in ("duration", "damage_per_second", "damage_type", "stacking")},
            **{name: status[name] for name in ("move_factor", "fire_rate_factor", "stops_attacks", "is_control")},
            max_stacks=1 if status["stacking"] == Stacking.REFRESH else status["max_stacks"],
            amplification=[status["damage_taken_mul"] if only in (None, kind) else 1 for kind in range(c.DAMAGE_TYPES)],
        )
        for side in (A, B) if self.either_side else (victim,):
            self.suffered[side][index] = status
            packed["sources"][1 - side] = self.sources.number(1 - side, "status", status["id"])
        return index

    def card(self, spell: Entry, side: int) -> bytes:
        """Of an ACTION or a MODIFIER."""
        if (side, spell["id"]) in self._cards:
            return self._cards[side, spell["id"]]
        card = blank(Card)
        blow = card["blow"]
        fill(
            blow, status=self.status(spell["status"], 1 - side), source=self.sources.number(side, "spell", spell["id"])
        )
        if spell["type"] == SpellType.MODIFIER:
            new_type = spell["set_damage_type"]
            fill(blow, damage=spell["damage_add"], damage_type=-1 if new_type is None else new_type)
            factors = {name: spell[f"{name}_mul"] for name in ("speed", "radius", "lifetime")}
            fill(card, damage_mul=spell["damage_mul"], count=spell["count_add"], **factors)
        else:
            fill(blow, damage=spell["damage"], damage_type=spell["damage_type"], raises=1 << c.HIT)
            blow["cause"]["maker"] = self.maker("spell", spell["id"])
            same = ("speed", "radius", "lifetime", "interval", "summon_hp", "count", "pierce")
            fill(card, **{name: spell[name] for name in same})
            fill(card, damage_mul=1, spread=spell["spread_angle"], kind=ACTION_KINDS[spell["action_kind"]])
            pack_flight(card["flight"], spell)
        return self._cards.setdefault((side, spell["id"]), card.tobytes())
