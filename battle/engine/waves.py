"""The gauntlet's timetable."""

from typing import Any

from battle.engine import constants as c
from battle.engine.casting import load_deck
from battle.engine.constants import ZERO, Budget, EventKind
from battle.engine.happenings import equip
from battle.engine.jit import full_only, full_only_inlined, inlined
from battle.engine.maths import random_direction
from battle.engine.minions import muster
from battle.engine.setup import PackedArrival, StoredKit
from battle.engine.state import Charge, World
from battle.engine.stored import load_kit
from battle.engine.tape import meet_budget, write_event


@inlined
def disarm(charge: Charge, kit: int) -> None:
    if charge.kit == kit:
        charge.trigger, charge.payload.end = c.NO_TRIGGER, charge.payload.start


@full_only_inlined
def seat(w: World, arrival: PackedArrival, enemies: list[StoredKit], stored: Any) -> None:
    """Loads an enemy's kit. Any payload still in the air from the seat's last kind goes with that kind's deck."""
    side, kit = w.sides[1], c.WAVE_KIT + arrival.seat
    w.seated[arrival.seat] = arrival.enemy
    load_kit(w.kits[kit], enemies[arrival.enemy], stored)
    for place in range(side.shot_count):
        disarm(side.shots[place].charge, kit)
    for place in range(side.zone_count):
        disarm(side.zones[place].charge, kit)
    for place in range(side.end):
        disarm(side.bodies[place].charge, kit)
    for place in range(side.release_count):
        disarm(side.releases[place].charge, kit)


@full_only
def run_waves(w: World, arrivals: list[PackedArrival], enemies: list[StoredKit], stored: Any) -> None:
    """Lets in the enemies that are due, counts a cleared wave, and sets the tick at which to look again."""
    now, side = w.now, w.sides[1]
    while now.next_arrival < len(arrivals):
        arrival = arrivals[now.next_arrival]
        if now.tick == now.wave_start and (now.next_arrival == 0 or arrivals[now.next_arrival - 1].enemy < 0):
            now.deadline = now.tick + w.tuning.time_limit
            if w.recording:
                write_event(w, EventKind.WAVE, -1, -1, ZERO, ZERO, ZERO, now.wave)
        if now.tick < now.wave_start + arrival.tick:
            now.wake = now.wave_start if now.tick < now.wave_start else now.wave_start + arrival.tick
            now.deadline = max(now.deadline, now.wake + 1)
            return
        if arrival.enemy >= 0 and w.seated[arrival.seat] != arrival.enemy:
            seat(w, arrival, enemies, stored)
        stats = w.kits[c.WAVE_KIT + arrival.seat].stats
        if arrival.enemy < 0:
            if side.free_cast_count:
                now.wake = now.tick + 1
            if side.end > side.first or side.free_cast_count:
                return
            now.wave += 1
            now.wave_start = now.tick + c.WAVE_PAUSE
        elif side.end == c.BODIES:
            now.wake = now.tick + 1
            if now.held_back <= now.next_arrival:
                now.held_back = now.next_arrival + 1
                meet_budget(w, Budget.POOL, stats.touch.source, 1)
            return
        else:
            x, y = random_direction(now)
            distance = w.tuning.arena_radius - stats.radius
            muster(w, side, stats, x * distance, y * distance)
            equip(w, side, side.bodies[side.end - 1], c.WAVE_KIT + arrival.seat)
            load_deck(w, side.bodies[side.end - 1])
            now.deadline = now.tick + w.tuning.time_limit
        now.next_arrival += 1
