"""When a wave's enemies enter: what its timeline shows and the gauntlet follows."""

from typing import NamedTuple

from workshop.content.catalogue import Entry, Library

BOSS_DELAY = 1.0


class Arrival(NamedTuple):
    seconds: float
    enemy: str
    is_boss: bool = False


def in_order(library: Library) -> list[Entry]:
    return sorted(library.every("wave"), key=lambda wave: wave["number"])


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
