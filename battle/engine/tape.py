"""Recording: events and tallies as they happen, and frames after each tick."""

from battle.engine.constants import DT, MOST_DAMAGE, ONE, TALLIES, TALLY_SCALE, TAU, ZERO, Budget, EventKind
from battle.engine.jit import called, copy, full_only, full_only_inlined, inlined
from battle.engine.layout import f32
from battle.engine.outputs import BodyFrame, Event, ThingFrame
from battle.engine.state import Body, TeamInPlay, World
from battle.engine.teams import mana_now

BUDGETS = len(Budget)


@full_only
def write_event(
    w: World, kind: EventKind, uid: int, source: int, x: float, y: float, value: float, detail: int
) -> None:
    w.now.event_count += 1
    if w.now.event_count > len(w.events):
        return
    event = w.events[w.now.event_count - 1]
    event.tick, event.kind, event.body, event.source = w.now.tick, kind.value, uid, source
    event.x, event.y, event.value, event.detail = x, y, value, detail
    event.modifiers = 0


@full_only_inlined
def note(w: World, kind: EventKind, body: Body, source: int, value: float, detail: int) -> None:
    """An event at a body."""
    if w.recording:
        write_event(w, kind, body.uid, source, body.x, body.y, value, detail)


@called
def count_budget(w: World, budget: int, source: int, times: int) -> None:
    w.budgets[source * BUDGETS + budget] += times
    if w.recording:
        write_event(w, EventKind.BUDGET, -1, source, ZERO, ZERO, f32(times), budget)


@inlined
def meet_budget(w: World, budget: Budget, source: int, times: int) -> None:
    count_budget(w, budget.value, source, times)


@inlined
def tally_amount(w: World, source: int, what: int, amount: float) -> None:
    """Whole numbers, so that the order in which threads add them up cannot matter."""
    w.tallies[source * TALLIES + what] += int(min(amount, MOST_DAMAGE) * TALLY_SCALE)


@full_only
def write_bodies(w: World, side: TeamInPlay, frames: list[BodyFrame]) -> None:
    for slot in range(side.first, side.end):
        body, frame = side.bodies[slot], frames[w.body_rows]
        w.body_rows += 1
        frame.tick, frame.uid, frame.source = w.now.tick, body.uid, body.stats.touch.source
        frame.x, frame.y, frame.radius = body.x, body.y, body.stats.radius
        angle = body.facing + body.turn
        frame.angle = angle - TAU if angle >= TAU else angle
        frame.hp, frame.hp_max, frame.shield, frame.mana = body.hp, body.stats.hp, body.shield, mana_now(w, body)
        frame.stunned, frame.slowed = body.silenced, body.pace < ONE
        frame.boosted, frame.empowered = body.boost != ONE, body.is_top and side.power != body.stats.damage_out
        frame.statuses = 0
        for place in range(body.affliction_count):
            frame.statuses |= 1 << body.afflictions[place].status


@full_only
def write_things(w: World, side: TeamInPlay, frames: list[ThingFrame]) -> None:
    for place in range(side.shot_count):
        shot, frame = side.shots[place], frames[w.thing_rows + place]
        frame.tick, frame.uid, frame.source, frame.is_zone = w.now.tick, shot.uid, shot.blow.source, False
        frame.x, frame.y, frame.vx, frame.vy = shot.x, shot.y, shot.step_x / DT, shot.step_y / DT
        frame.radius, frame.damage_type = shot.radius, shot.blow.damage_type
    w.thing_rows += side.shot_count
    for place in range(side.zone_count):
        zone, frame = side.zones[place], frames[w.thing_rows + place]
        frame.tick, frame.uid, frame.source, frame.is_zone = w.now.tick, zone.uid, zone.blow.source, True
        frame.x, frame.y, frame.vx, frame.vy = zone.x, zone.y, ZERO, ZERO
        frame.radius, frame.damage_type = zone.radius, zone.blow.damage_type
    w.thing_rows += side.zone_count


@full_only
def write_tick(w: World, bodies: list[BodyFrame], things: list[ThingFrame], events: list[Event]) -> None:
    """A tick that does not fit whole ends the recording; the battle goes on."""
    left, right = w.sides[0], w.sides[1]
    thing_count = left.shot_count + left.zone_count + right.shot_count + right.zone_count
    if (
        w.body_rows + left.end + right.end > len(bodies)
        or w.thing_rows + thing_count > len(things)
        or w.now.event_count > min(len(w.events), len(events) - w.event_rows)
    ):
        w.recording, w.truncated = False, True
        return
    for contender in range(2):
        side = w.sides[contender ^ left.contender]
        write_bodies(w, side, bodies)
        write_things(w, side, things)
    for place in range(w.now.event_count):
        copy(events[w.event_rows + place], w.events[place])
    w.event_rows += w.now.event_count
    w.now.event_count = 0
