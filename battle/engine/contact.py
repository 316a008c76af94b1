"""Bodies of opposing sides that touch: the clash, contact damage and the bounce."""

import math

from battle.engine import constants as c
from battle.engine.constants import ONE, ZERO, EventKind
from battle.engine.damage import strike
from battle.engine.floor import locate
from battle.engine.jit import called, inlined
from battle.engine.maths import unit
from battle.engine.payloads import on_hit
from battle.engine.state import Body, Fighter, TeamInPlay, World
from battle.engine.tape import write_event
from battle.engine.teams import slots


@inlined
def overlap(one: Body, other: Body) -> bool:
    dx, dy, reach = other.x - one.x, other.y - one.y, one.stats.radius + other.stats.radius
    return dx * dx + dy * dy < reach * reach


@inlined
def closing(one: Body, other: Body) -> tuple[float, float, float, float]:
    """The direction from one to the other, their distance, and how fast they are closing."""
    x, y, distance = unit(other.x - one.x, other.y - one.y)
    return x, y, distance, (one.vx - other.vx) * x + (one.vy - other.vy) * y


@inlined
def touch(w: World, side: TeamInPlay, body: Body, foe: Fighter, speed: float) -> None:
    if body.is_top:
        if speed > ZERO:
            strike(w, side, foe, body.stats.touch, speed, ZERO, ZERO)
    elif body.touch_timer <= ZERO and not body.silenced:
        body.touch_timer = body.stats.touch_interval
        strike(w, side, foe, body.stats.touch, ONE, ZERO, ZERO)
        on_hit(w, side, body, body.stats.touch.source)


@called
def clash(w: World, one: Fighter, other: Fighter) -> None:
    # Between two minions the speed does not count.
    x, y, _distance, speed = closing(one, other) if one.is_top or other.is_top else (ZERO, ZERO, ZERO, ZERO)
    if w.recording and speed > ZERO:
        at_x, at_y = one.x + x * one.stats.radius, one.y + y * one.stats.radius
        write_event(w, EventKind.CLASH, one.uid, one.stats.touch.source, at_x, at_y, speed, other.uid)
    touch(w, w.sides[0], one, other, speed)
    touch(w, w.sides[1], other, one, speed)
    w.now.touching = True


@inlined
def rebound(body: Body, other: Body, x: float, y: float, impulse: float, depth: float) -> None:
    body.x += x * depth * body.stats.inverse_mass
    body.y += y * depth * body.stats.inverse_mass
    vx, vy = body.vx + x * impulse * body.stats.inverse_mass, body.vy + y * impulse * body.stats.inverse_mass
    speed = math.sqrt(vx * vx + vy * vy)
    # A crowd would soon bring a top to a halt, so minions only turn it.
    kept = body.speed if body.is_top and not other.is_top else min(speed, c.MOST_SPEED)
    if kept == speed:
        body.vx, body.vy, body.speed = vx, vy, speed
    elif speed > c.TINY:
        body.vx, body.vy, body.speed = vx * (kept / speed), vy * (kept / speed), kept


@called
def bounce(w: World) -> None:
    for left in slots(w, w.sides[0]):
        for right in slots(w, w.sides[1]):
            one, other = w.sides[0].bodies[left], w.sides[1].bodies[right]
            if not overlap(one, other):
                continue
            x, y, distance, speed = closing(one, other)
            # Stored velocities say little of a body that is held or steered, so those always part.
            if speed > ZERO or one.hampered or other.hampered or left + right > 0:
                inverse_mass = one.stats.inverse_mass + other.stats.inverse_mass
                impulse = (ONE + w.tuning.top_collisions_restitution) * max(speed, ZERO) / inverse_mass
                depth = (one.stats.radius + other.stats.radius - distance) / inverse_mass
                rebound(one, other, -x, -y, impulse, depth)
                rebound(other, one, x, y, impulse, depth)
    for place in range(2):
        top = w.sides[place].bodies[0]
        locate(top, top.x, top.y)
    w.now.touching = False
