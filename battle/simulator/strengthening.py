"""Stronger copies of a battle's enemies, made from their packed kits because packing each anew takes far longer."""

import numpy as np
from numpy.typing import NDArray

from battle.engine import constants as c
from battle.engine.layout import dtype_of
from battle.engine.setup import CARD_SIZE, HEAD_SIZE, INSTRUCTION_SIZE, STEP_SIZE, TRAIT_SIZE, KitHead
from battle.simulator.packed import PackedBattle, Rows

SCALED_TERMS = ("factor", "at_least", "at_most", "high")
LIST_SIZES = {
    "card_count": CARD_SIZE,
    "step_count": STEP_SIZE,
    "trait_count": TRAIT_SIZE,
    "formula_count": INSTRUCTION_SIZE,
}


def strengthen(packed: PackedBattle, strengths: NDArray[np.float64]) -> None:
    """Multiplies the HP and the damage dealt of each arrival's enemy by its strength."""
    kinds = packed.arrivals["enemy"].copy()
    for kind in range(len(packed.enemies)):
        stronger = (kinds == kind) & (strengths > 1)
        if stronger.any():
            factors, which = np.unique(strengths[stronger], return_inverse=True)
            packed.arrivals["enemy"][stronger] = len(packed.enemies) + which
            packed.enemies = np.concatenate([packed.enemies, _copies(packed, kind, factors)])


def _copies(packed: PackedBattle, kind: int, factors: NDArray[np.float64]) -> Rows:
    """Stores one for each factor, and gives their StoredKits."""
    kit = packed.enemies[kind]
    start, size = int(kit["start"]), HEAD_SIZE + sum(int(kit[count]) * each for count, each in LIST_SIZES.items())
    stored = packed.stored[start : start + size] * len(factors)
    heads: Rows = np.ndarray(len(factors), dtype_of(KitHead), stored, strides=(size,))
    stats = heads["stats"]
    values = [stats["hp"], stats["damage_out"], stats["touch"]["power"], stats["weapon"]["blow"]["power"]]
    # A trait that changes one of these stats works it out again from its terms.
    values += [heads["terms"][:, stat][term] for stat in (c.MAX_HP, c.DAMAGE_OUT) for term in SCALED_TERMS]
    for value in values:
        value *= factors
    # Only the long way reads an enemy's own damage dealt.
    heads["index"]["meddles"] = True
    kits = packed.enemies[[kind] * len(factors)]
    kits["start"] = len(packed.stored) + size * np.arange(len(factors))
    packed.stored += stored
    return kits
