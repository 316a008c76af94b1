"""Shots and zones, from one tick to the next."""

from battle.engine.constants import DT, ONE, ZERO
from battle.engine.damage import strike
from battle.engine.flight import bounces_back, has_pierced
from battle.engine.jit import called, copy, full_only_inlined, inlined, is_full
from battle.engine.layout import f32
from battle.engine.payloads import lives_on, on_end, on_hit
from battle.engine.state import Body, Shot, TeamInPlay, World
from battle.engine.teams import slots, slots_of

MISSED = f32(2)


@inlined
def meeting(shot: Shot, body: Body) -> float:
    """The share of this tick's travel at which the shot is on the body, or MISSED."""
    dx, dy, reach = body.x - shot.x, body.y - shot.y, shot.radius + body.stats.radius
    back = ZERO
    if shot.travel > reach:
        back = min(ONE, max(ZERO, -(dx * shot.step_x + dy * shot.step_y) / (shot.travel * shot.travel)))
        dx, dy = dx + shot.step_x * back, dy + shot.step_y * back
    return ONE - back if dx * dx + dy * dy < reach * reach else MISSED


@inlined
def land(w: World, side: TeamInPlay, foes: TeamInPlay, shot: Shot) -> bool:
    """Hits the foes in the shot's path, first met first, and says whether that used it up."""
    while True:
        first, earliest = -1, MISSED
        for slot in slots(w, foes):
            share = meeting(shot, foes.bodies[slot])
            if share < earliest and not has_pierced(shot, foes.bodies[slot]):
                first, earliest = slot, share
        w.now.work += (foes.end - 1) * (1 + shot.pierced_count)
        if first < 0:
            return False
        strike(w, side, foes.bodies[first], shot.blow, ONE, shot.step_x, shot.step_y)
        x, y = shot.x, shot.y
        shot.x, shot.y = x - shot.step_x * (ONE - earliest), y - shot.step_y * (ONE - earliest)
        on_hit(w, side, shot, shot.blow.source)
        if not is_full(w) or shot.pierced_count == shot.pierce:
            return True
        shot.x, shot.y = x, y
        shot.pierced[shot.pierced_count] = foes.bodies[first].uid
        shot.pierced_count += 1


@called
def settle(w: World, side: TeamInPlay, foes: TeamInPlay, shot: Shot, near: bool) -> None:
    """For a shot that may have hit, run out or left the arena. The last shot takes a spent one's place."""
    if (
        (near and land(w, side, foes, shot))
        or (shot.x * shot.x + shot.y * shot.y > shot.limit_squared and not bounces_back(w, shot))
        or (shot.life <= ZERO and not lives_on(w, side, shot, shot.blow.source))
    ):
        on_end(w, side, shot, shot.blow.source)
        side.shot_count -= 1
        copy(shot, side.shots[side.shot_count])


@inlined
def fly_shots(w: World, side: TeamInPlay, foes: TeamInPlay, tops_only: bool) -> None:
    """Nothing between the move and the hits depends on a shot, so each is moved, judged and removed at once."""
    place = side.shot_count
    while place > 0:
        place -= 1
        shot = side.shots[place]
        x, y, life = shot.x + shot.step_x, shot.y + shot.step_y, shot.life - DT
        shot.x, shot.y, shot.life = x, y, life
        near = False
        for slot in slots_of(foes, tops_only):
            body = foes.bodies[slot]
            dx, dy, reach = body.x - x, body.y - y, shot.sweep + body.stats.radius
            near |= dx * dx + dy * dy < reach * reach
        if near or life <= ZERO or x * x + y * y > shot.limit_squared:
            settle(w, side, foes, shot, near)


@full_only_inlined
def pulse_zones(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    for place in range(side.zone_count - 1, -1, -1):
        zone = side.zones[place]
        zone.life -= DT
        zone.timer -= DT
        if zone.timer <= ZERO:
            zone.timer = zone.interval
            for slot in slots(w, foes):
                body = foes.bodies[slot]
                dx, dy, reach = body.x - zone.x, body.y - zone.y, zone.radius + body.stats.radius
                if dx * dx + dy * dy < reach * reach:
                    strike(w, side, body, zone.blow, ONE, dx, dy)
                    on_hit(w, side, zone, zone.blow.source)
        if zone.life <= ZERO and not lives_on(w, side, zone, zone.blow.source):
            on_end(w, side, zone, zone.blow.source)
            side.zone_count -= 1
            copy(zone, side.zones[side.zone_count])
