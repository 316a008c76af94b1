"""The gauntlet's timetable."""

from battle.engine import constants as c
from battle.engine.constants import ZERO, Budget, EventKind
from battle.engine.jit import full_only
from battle.engine.maths import random_direction
from battle.engine.minions import muster
from battle.engine.setup import BodyStats, PackedArrival
from battle.engine.state import World
from battle.engine.tape import meet_budget, write_event


@full_only
def run_waves(w: World, arrivals: list[PackedArrival], enemies: list[BodyStats]) -> None:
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
        if arrival.enemy < 0:
            if side.end > side.first:
                return
            now.wave += 1
            now.wave_start = now.tick + c.WAVE_PAUSE
        elif side.end == c.BODIES:
            now.wake = now.tick + 1
            if now.held_back <= now.next_arrival:
                now.held_back = now.next_arrival + 1
                meet_budget(w, Budget.POOL, enemies[arrival.enemy].touch.source, 1)
            return
        else:
            stats = enemies[arrival.enemy]
            x, y = random_direction(now)
            distance = w.tuning.arena_radius - stats.radius
            muster(w, side, stats, x * distance, y * distance)
            now.deadline = now.tick + w.tuning.time_limit
        now.next_arrival += 1
