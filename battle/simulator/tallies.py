"""What each trait did, and why it did not."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battle.engine import constants as c
from battle.simulator.sources import Source


class TraitTally(NamedTuple):
    """Each time that its event came is counted once, under the first thing that stopped it or else as fired.

    An `always` fires when it begins to hold. It, and an `interval` that is due, count each look at a false condition.
    """

    fired: int
    used_up: int
    cooling: int
    unmet: int
    """Its condition was false."""
    unlucky: int
    no_target: int
    """Or it was to cast while its owner could not."""
    over_budget: int
    dealt: float
    """HP and shield taken by its damage or by the spells that it cast; for an amplifier, the damage that it added."""
    healed: float
    shielded: float
    prevented: float
    """The damage that an amplifier took away, or that a shield absorbed while this was the last to add to it."""

    @property
    def events(self) -> int:
        return int(sum(self[: c.DEALT]))


def tallies_of(traits: Mapping[Source, int], parts: Sequence[NDArray[np.int64]]) -> dict[Source, TraitTally]:
    if not traits:
        return {}
    totals = np.sum(parts, axis=0).reshape(-1, c.TALLIES)
    counts, amounts = totals[:, : c.DEALT].tolist(), (totals[:, c.DEALT :] / float(c.TALLY_SCALE)).tolist()
    return {source: TraitTally(*counts[number], *amounts[number]) for source, number in traits.items()}
