"""When a wave's enemies enter: what its timeline shows and the gauntlet follows."""

from typing import NamedTuple

from workshop.catalogue import Entry, Library
from workshop.enums import Boss

BOSS_DELAY = 1.0


class Arrival(NamedTuple):
    seconds: float
    enemy: str
    is_boss: bool = False


def in_order(library: Library) -> list[Entry]:
    return sorted(library.every("wave"), key=lambda wave: wave["number"])


def boss_of(library: Library, wave: Entry) -> Entry | None:
    """The first enemy, by id, of the wave's boss type."""
    if wave["boss"] == Boss.NONE:
        return None
    return next((enemy for enemy in library.every("enemy") if enemy["type"] == wave["boss"]), None)


def arrivals_of(library: Library, wave: Entry) -> list[Arrival]:
    """In order of time. The groups start together, and the boss comes a second after the last of them."""
    arrivals = [
        Arrival(place * group["interval"], group["enemy"])
        for group in wave["groups"]
        for place in range(group["count"])
    ]
    arrivals.sort(key=lambda arrival: arrival.seconds)
    if boss := boss_of(library, wave):
        arrivals.append(Arrival(arrivals[-1].seconds + BOSS_DELAY if arrivals else 0, boss["id"], is_boss=True))
    return arrivals
