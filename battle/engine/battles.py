"""Whole battles: the kernel's one entry point, in its two variants."""

from typing import Any

from battle.engine import constants as c
from battle.engine.casting import load_deck
from battle.engine.constants import ZERO, Budget, EventKind, Outcome
from battle.engine.floor import locate
from battle.engine.happenings import equip
from battle.engine.jit import called, entry_point, eraser, full_only, inlined, is_full
from battle.engine.layout import f32, u64
from battle.engine.maths import GAMMA, direction, mixed, random_share
from battle.engine.outputs import BodyFrame, Event, ResultRow, ThingFrame
from battle.engine.setup import Fixture, PackedArrival, StoredKit
from battle.engine.state import Progress, Team, TeamInPlay, World
from battle.engine.statuses import report_all
from battle.engine.stored import load_kit
from battle.engine.tape import meet_budget, note, write_tick
from battle.engine.teams import enter, has_top, share_of_hp, slots
from battle.engine.tick import advance, fallen
from battle.engine.traits import resolve_traits
from battle.engine.waves import run_waves

erase_progress, erase_team = eraser(Progress), eraser(Team)


@called
def begin(w: World, seed: int, index: int) -> None:
    erase_progress(w.now)
    w.now.random = mixed(mixed(seed + GAMMA) + u64(index) * GAMMA)
    w.now.next_uid, w.now.deadline, w.now.rounds, w.hazard.cause.owner = 2, w.tuning.time_limit, 1, -1
    w.now.due = w.now.next_review = c.NEVER
    for seat in range(c.WAVE_KITS):
        w.seated[seat] = -1
    for source in range(w.source_count):
        w.damage[source] = ZERO
    swapped = index & 1 if w.kits[1].has_top else 0
    for place in range(2):
        side, contender = w.sides[place], w.kits[place ^ swapped]
        erase_team(side)
        side.contender, side.first, side.end = place ^ swapped, 0 if contender.has_top else 1, 1
        side.place, side.power = place, contender.stats.damage_out
        top = side.bodies[0]
        enter(w, side, top, contender.stats, w.tuning.start_x if place else -w.tuning.start_x, ZERO)
        top.uid, top.is_top, top.hp, top.facing = side.contender, True, contender.start_hp, c.PI * f32(place)
        x, y = direction(contender.launch_angle if w.aimed else random_share(w.now) * c.TAU)
        top.speed = contender.stats.speed
        top.vx, top.vy, top.heading_x, top.heading_y = x * top.speed, y * top.speed, x, y
        locate(top, top.x, top.y)
        equip(w, side, top, side.contender)
    # After both launches, so that shuffling a deck leaves a seed's angles as they were.
    for place in range(2):
        load_deck(w, w.sides[place].bodies[0])


@full_only
def report_statuses(w: World) -> None:
    for place in range(2):
        for slot in slots(w, w.sides[place]):
            report_all(w, w.sides[place].bodies[slot])
            w.now.work += c.SAMPLE_TICKS * w.sides[place].bodies[slot].affliction_count


@inlined
def work_per_tick(side: TeamInPlay, foes: TeamInPlay) -> int:
    return (side.shot_count + side.zone_count + 2 * side.end) * (foes.end + 2)


@inlined
def work_done(now: Progress) -> int:
    """What hooks alone cost is in the spells that they cast."""
    return now.work + (now.trait_work if now.meddling else 0)


@inlined
def add_to_curves(w: World, curves: Any, sample: int) -> None:
    """Whole numbers, so that the order in which threads add them up cannot matter."""
    for place in range(2):
        side = w.sides[place]
        curves[sample, side.contender] += int(share_of_hp(side.bodies[0]) * c.CURVE_SCALE)


@called
def finish(w: World, result: ResultRow, all_cleared: bool) -> None:
    report_statuses(w)
    lost = 0
    for place in range(2):
        side = w.sides[place]
        result.hp[side.contender] = side.bodies[0].hp
        contender = w.kits[side.contender]
        drained = side.drained + f32(w.now.tick - side.drain_tick) * side.bodies[0].stats.drain
        lost_in_all = contender.start_hp + side.regained - side.bodies[0].hp
        w.damage[contender.drain_source] = max(ZERO, min(drained, lost_in_all))
        if fallen(w, side):
            lost |= 1 << side.contender
            note(w, EventKind.DEATH, side.bodies[0], side.bodies[0].stats.touch.source, ZERO, 0)
    if all_cleared:
        lost |= 2
    outcome = Outcome.B_WINS if lost == 1 else Outcome.A_WINS if lost == 2 else Outcome.DRAW
    result.outcome, result.ticks, result.waves = outcome.value, w.now.tick, w.now.wave


@called
def busiest_source(w: World) -> int:
    """What to name when a battle is stopped for its work: the latest trait, or what the fuller side last made."""
    if w.now.meddling and w.now.trait_work > w.now.work:
        return w.now.last_trait
    left, right = w.sides[0], w.sides[1]
    side = left if left.shot_count + left.end >= right.shot_count + right.end else right
    if side.shot_count >= side.end:
        return side.shots[side.shot_count - 1].blow.source
    return side.bodies[side.end - 1].stats.touch.source


def play(
    w: World,
    fixtures: list[Fixture],
    stored: Any,
    allowance: int,
    arrivals: list[PackedArrival],
    enemies: list[StoredKit],
    results: list[ResultRow],
    damage: Any,
    curves: Any,
    bodies: list[BodyFrame],
    things: list[ThingFrame],
    events: list[Event],
) -> int:
    """Fills `results` with the fixtures' battles, and says how many it did within the work allowed."""
    now, left, right = w.now, w.sides[0], w.sides[1]
    stride = c.SAMPLE_TICKS if is_full(w) or len(curves) else c.WORK_TICKS
    for place in range(len(w.shared_kits) if is_full(w) else 0):
        load_kit(w.kits[c.STATUS_KIT + place], w.shared_kits[place], stored)
    for number in range(len(results)):
        fixture = fixtures[number]
        for place in range(2):
            if number == 0 or fixture.builds[place].start != fixtures[number - 1].builds[place].start:
                load_kit(w.kits[place], fixture.builds[place], stored)
        begin(w, fixture.seed, fixture.index)
        results[number].stopped = False
        sample = 0
        while True:
            if not has_top(w, right):
                run_waves(w, arrivals, enemies, stored)
            # A fall by idle drain may not have been noticed yet.
            if now.entered or (now.meddling and (fallen(w, left) or fallen(w, right))):
                resolve_traits(w)
            all_cleared = not has_top(w, right) and now.next_arrival == len(arrivals)
            over = all_cleared or now.tick >= now.deadline or (now.tick > 0 and (fallen(w, left) or fallen(w, right)))
            if now.tick == sample * stride:
                if sample < len(curves):
                    add_to_curves(w, curves, sample)
                sample += 1
                report_statuses(w)
            if now.tick % c.WORK_TICKS == 0 and now.tick > 0:
                now.work += c.WORK_TICKS * (work_per_tick(left, right) + work_per_tick(right, left))
                if work_done(now) > c.WORK and not over:
                    meet_budget(w, Budget.WORK, busiest_source(w), 1)
                    over = results[number].stopped = True
            if over:
                finish(w, results[number], all_cleared)
            until = min(sample * stride, now.deadline)
            if is_full(w) and w.recording:
                write_tick(w, bodies, things, events)
                until = now.tick + 1
            if over:
                break
            advance(w, min(until, now.wake) if now.wake > now.tick else until)
        for later in range(sample, len(curves)):
            add_to_curves(w, curves, later)
        for source in range(damage.shape[1]):
            damage[number, source] = w.damage[source]
        allowance -= work_done(now)
        if allowance <= 0:
            return number + 1
    return len(results)


VARIANTS = {False: entry_point(play, "lean"), True: entry_point(play, "full")}
"""By whether the world is a full one. The lean variant has two tops, and no spells, statuses or recording."""
