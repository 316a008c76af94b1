"""Shots that leave the straight line: those that home, orbit, or bounce off the wall."""

import math

from battle.engine.constants import TWO, ZERO
from battle.engine.jit import called, inlined
from battle.engine.layout import f32
from battle.engine.maths import unit
from battle.engine.state import Body, Shot, TeamInPlay, World
from battle.engine.teams import slot_of, slots


@inlined
def has_pierced(shot: Shot, body: Body) -> bool:
    found = False
    for place in range(shot.pierced_count):
        found |= shot.pierced[place] == body.uid
    return found


@inlined
def home(w: World, foes: TeamInPlay, shot: Shot, cosine: float, sine: float) -> None:
    """Turns towards the nearest enemy that it has not passed through."""
    least, to_x, to_y = f32(1e30), shot.step_x, shot.step_y
    for slot in slots(w, foes):
        dx, dy = foes.bodies[slot].x - shot.x, foes.bodies[slot].y - shot.y
        if dx * dx + dy * dy < least and not has_pierced(shot, foes.bodies[slot]):
            least, to_x, to_y = dx * dx + dy * dy, dx, dy
    w.now.work += foes.end * (1 + shot.pierced_count)
    x, y, _travel = unit(shot.step_x, shot.step_y)
    to_x, to_y, _distance = unit(to_x, to_y)
    if x * to_x + y * to_y < cosine:
        sine = sine if x * to_y >= y * to_x else -sine
        to_x, to_y = x * cosine - y * sine, x * sine + y * cosine
    shot.step_x, shot.step_y = to_x * shot.travel, to_y * shot.travel


@inlined
def circle(w: World, side: TeamInPlay, shot: Shot, cosine: float, sine: float) -> None:
    """It keeps to the place where its caster last was, if that has gone."""
    x, y, _distance = unit(shot.x - shot.centre_x, shot.y - shot.centre_y)
    slot = -1 if shot.flight.anchored else slot_of(w, side, shot.blow.cause.owner)
    if slot >= 0:
        shot.centre_x, shot.centre_y = side.bodies[slot].x, side.bodies[slot].y
    shot.step_x = shot.centre_x + (x * cosine - y * sine) * shot.flight.orbit - shot.x
    shot.step_y = shot.centre_y + (x * sine + y * cosine) * shot.flight.orbit - shot.y
    shot.travel = math.sqrt(shot.step_x * shot.step_x + shot.step_y * shot.step_y)
    shot.sweep = shot.radius + shot.travel


@called
def guide_shots(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    """Sets the step that each will take in this tick."""
    side.guided = False
    for place in range(side.shot_count):
        shot = side.shots[place]
        if shot.flight.orbit + shot.flight.turn > ZERO:
            side.guided = w.now.interlude = True
            w.now.work += 8
            if shot.flight.orbit > ZERO:
                circle(w, side, shot, shot.turn_cosine, shot.turn_sine)
            else:
                home(w, foes, shot, shot.turn_cosine, shot.turn_sine)


@inlined
def set_limit(w: World, shot: Shot) -> None:
    """A shot bounces as it touches the wall, but is gone only when wholly past it."""
    limit = max(ZERO, w.tuning.arena_radius + (-shot.radius if shot.flight.bounces else shot.radius))
    shot.limit_squared = limit * limit


@inlined
def bounces_back(w: World, shot: Shot) -> bool:
    """For a shot past its limit."""
    if not shot.flight.bounces:
        return False
    x, y, _distance = unit(shot.x, shot.y)
    outward, limit = shot.step_x * x + shot.step_y * y, math.sqrt(shot.limit_squared)
    if outward > ZERO:
        shot.x, shot.y = x * limit, y * limit
        shot.step_x, shot.step_y = shot.step_x - TWO * outward * x, shot.step_y - TWO * outward * y
        shot.flight.bounces -= 1
        set_limit(w, shot)
    return True
