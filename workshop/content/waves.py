"""When a wave's enemies enter: what its timeline shows and the gauntlet follows."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from workshop.content.catalogue import Entry, Library

BOSS_DELAY = 1.0
# Together these fit the byte in which the lab keeps a run's waves.
MOST_WAVES, MOST_ENDLESS_WAVES = 200, 50
MOST_STRENGTH = 10_000.0


class Arrival(NamedTuple):
    seconds: float
    enemy: str
    is_boss: bool = False


class EndlessWave(NamedTuple):
    wave: Entry
    strength: float
    """Multiplies its enemies' HP and damage."""


def in_order(library: Library) -> list[Entry]:
    """The gauntlet's waves."""
    return sorted(library.every("wave"), key=lambda wave: wave["number"])[:MOST_WAVES]


def endless_run(tuning: Entry, waves: Sequence[Entry]) -> list[EndlessWave]:
    """What follows the gauntlet's waves. Enemies grow stronger and never more, so that a deep run stays cheap."""
    repeated = waves[-tuning["endless_waves"] :] if tuning["endless_waves"] else []
    return [
        EndlessWave(wave, min(tuning["endless_growth"] ** depth, MOST_STRENGTH))
        for depth, wave in enumerate(islice(cycle(repeated), MOST_ENDLESS_WAVES), 1)
    ]


def arrivals_of(wave: Entry) -> list[Arrival]:
    """In order of time. The groups start together, and the boss comes a second after the last of them."""
    arrivals = [
        Arrival(place * group["interval"], group["enemy"])
        for group in wave["groups"]
        for place in range(group["count"])
    ]
    arrivals.sort(key=lambda arrival: arrival.seconds)
    if boss := wave["boss_id"]:
        arrivals.append(Arrival(arrivals[-1].seconds + BOSS_DELAY if arrivals else 0, boss, is_boss=True))
    return arrivals
