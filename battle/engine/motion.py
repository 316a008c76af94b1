"""Moving, the wall and knockback."""

from battle.engine import constants as c
from battle.engine.constants import DT, ONE, TAU, ZERO
from battle.engine.floor import locate, meet_obstacles, reflect
from battle.engine.happenings import announce
from battle.engine.hazards import hurt_by_wall
from battle.engine.jit import called, full_only_inlined, inlined
from battle.engine.layout import f32
from battle.engine.maths import unit
from battle.engine.state import Body, Fighter, TeamInPlay, World
from battle.engine.statuses import suffer
from battle.engine.teams import nearest, set_span, slots

IMPATIENCE = f32(0.1 * DT)
"""An enemy that has lasted a while gains a tenth of its speed a second, or it might never catch a circling top."""
STEERING = f32(0.1)
"""The share of the way to the velocity it wants that a minion goes each tick."""


@inlined
def set_pace(body: Body) -> None:
    """Control takes pace away at once, and it comes back at the body's acceleration."""
    stunned, slowed = body.stun_timer > ZERO, body.slow_timer > ZERO
    allowed = ZERO if stunned else body.move_factor * (ONE - body.slow_ratio if slowed else ONE)
    gain = body.stats.accel * DT / max(body.speed, c.TINY) if body.pace < allowed else ZERO
    set_span(body, body.boost, min(allowed, body.pace + gain))
    body.silenced = stunned or body.status_silenced
    body.hampered = body.silenced or slowed or body.pace != ONE or allowed != ONE
    body.stun_timer -= DT
    body.slow_timer -= DT


@inlined
def wall_limit(w: World, body: Body) -> float:
    return max(ZERO, w.tuning.arena_radius - body.stats.radius)


@called
def hit_wall(w: World, side: TeamInPlay, body: Fighter) -> None:
    x, y, _distance = unit(body.x, body.y)
    body.x, body.y = x * wall_limit(w, body), y * wall_limit(w, body)
    if not reflect(body, -x, -y):
        return
    if body.is_top:
        body.vx *= w.tuning.wall_bounce_damping
        body.vy *= w.tuning.wall_bounce_damping
        body.speed *= w.tuning.wall_bounce_damping
        hurt_by_wall(w, side, body)
    else:
        announce(w, body, c.WALL, ZERO)


@called
def begin_turn(body: Body) -> None:
    # The difference is exact there, and far quicker than the remainder.
    body.turn = body.turn - TAU if body.turn < c.TWO * TAU else body.turn % TAU
    body.hits_this_turn = 0


@inlined
def move(w: World, side: TeamInPlay, foes: TeamInPlay, body: Fighter, is_top: bool) -> None:
    suffer(w, body, foes)
    if body.hampered:
        set_pace(body)
    span = body.span
    x, y = body.x + body.vx * span, body.y + body.vy * span
    body.x = body.seen_x = x
    body.y = body.seen_y = y
    body.weapon_timer -= DT
    body.guard_timer -= DT
    body.turn += body.speed * span * body.stats.weapon.spin
    if body.turn >= TAU:
        begin_turn(body)
    if x * x + y * y > body.wall_squared:
        hit_wall(w, side, body)
        x, y = body.x, body.y
    if w.has_obstacles or (is_top and w.has_pads):
        locate(body, x, y)
        meet_obstacles(w, side, body)


@inlined
def move_top(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    top = side.bodies[0]
    top.hp = max(ZERO, top.hp - top.stats.drain)
    move(w, side, foes, top, True)


@full_only_inlined
def steer_minions(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    for slot in range(1, side.end):
        body = side.bodies[slot]
        foe = foes.bodies[max(0, nearest(w, foes, body.x, body.y))]
        aside = c.HALF * (foe.stats.radius + body.stats.radius)
        body.aim_x, body.aim_y = foe.x + body.flank_x * aside - body.x, foe.y + body.flank_y * aside - body.y
    # A loop of its own, so that the processor works on several roots at once.
    for slot in range(1, side.end):
        body = side.bodies[slot]
        wanted_x, wanted_y = ZERO, ZERO
        if foes.end > foes.first:
            x, y, _distance = unit(body.aim_x, body.aim_y)
            wanted_x, wanted_y = x * body.stats.speed, y * body.stats.speed
            if w.now.tick > body.patient_until:
                urgency = min(ONE + IMPATIENCE * f32(w.now.tick - body.patient_until), c.MOST_FACTOR)
                wanted_x, wanted_y = wanted_x * urgency, wanted_y * urgency
        body.vx += (wanted_x - body.vx) * STEERING
        body.vy += (wanted_y - body.vy) * STEERING
        body.speed = body.stats.speed


@full_only_inlined
def move_minions(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    for slot in range(1, side.end):
        side.bodies[slot].touch_timer -= DT
        move(w, side, foes, side.bodies[slot], False)


@called
def knock_back(w: World, side: TeamInPlay) -> None:
    for slot in slots(w, side):
        body = side.bodies[slot]
        if body.push_x != ZERO or body.push_y != ZERO:
            x, y, distance = unit(body.x + body.push_x, body.y + body.push_y)
            distance = min(distance, wall_limit(w, body))
            body.x, body.y = x * distance, y * distance
            body.push_x = body.push_y = ZERO
            locate(body, body.x, body.y)
