"""Blades and guns, on tops and enemies alike."""

import math

from battle.engine import constants as c
from battle.engine.constants import DT, ONE, ZERO, Budget, EventKind
from battle.engine.damage import strike
from battle.engine.flight import set_limit
from battle.engine.happenings import announce
from battle.engine.jit import called, copy, eraser, inlined
from battle.engine.layout import f32
from battle.engine.maths import direction, fanned, unit
from battle.engine.state import Body, Shot, TeamInPlay, World
from battle.engine.tape import meet_budget, note
from battle.engine.teams import nearest, new_uid, slots_of

LEAST_FIRE_RATE = f32(0.1)
erase_shot = eraser(Shot)


@inlined
def swing(w: World, side: TeamInPlay, foes: TeamInPlay, body: Body, is_top: bool, tops_only: bool) -> None:
    """A top's blade cools down for each target apart; a minion's has one cooldown."""
    weapon = body.stats.weapon
    for slot in slots_of(foes, tops_only):
        foe = foes.bodies[slot]
        dx, dy, reach = foe.x - body.x, foe.y - body.y, weapon.reach + foe.stats.radius
        squared = dx * dx + dy * dy
        if squared > reach * reach or (foe.guard_timer if is_top else body.weapon_timer) > ZERO:
            continue
        if body.hits_this_turn >= weapon.hits_per_turn:
            return
        x, y = direction(body.facing + body.turn)
        if dx * x + dy * y < weapon.arc_cosine * math.sqrt(squared):
            continue
        body.hits_this_turn += 1
        if is_top:
            foe.guard_timer = weapon.cooldown
        else:
            body.weapon_timer = weapon.cooldown
        strike(w, side, foe, weapon.blow, ONE + w.tuning.melee_speed_scale_k * body.speed, dx, dy)


@called
def launch(
    w: World, side: TeamInPlay, x: float, y: float, aim_x: float, aim_y: float, rim: float, spread: float, count: int
) -> None:
    """Sends copies of the world's model shot in a fan, each from `rim` past the point; or in a ring, to orbit."""
    model = w.model
    if count > c.SHOTS - side.shot_count:
        meet_budget(w, Budget.POOL, model.blow.source, count - (c.SHOTS - side.shot_count))
    # Only a shot that outruns its own radius can ever need its whole path tested.
    model.sweep = model.radius + (model.travel if model.travel > model.radius else ZERO)
    set_limit(w, model)
    if model.flight.orbit > ZERO:
        rim, spread = model.flight.orbit, c.TAU * f32(count - 1) / f32(max(count, 1))
        model.centre_x, model.centre_y, model.limit_squared = x, y, c.MOST_NUMBER
        model.flight.turn = min(model.travel / rim, ONE)
    if model.flight.orbit + model.flight.turn > ZERO:
        side.guided = w.now.interlude = True
        model.turn_cosine, model.turn_sine = direction(model.flight.turn)
    for place in range(min(count, c.SHOTS - side.shot_count)):
        along_x, along_y = fanned(aim_x, aim_y, spread, place, count) if spread > ZERO else (aim_x, aim_y)
        shot = side.shots[side.shot_count]
        side.shot_count += 1
        copy(shot, model)
        shot.x, shot.y = x + along_x * rim, y + along_y * rim
        shot.step_x, shot.step_y = along_x * model.travel, along_y * model.travel
        shot.uid = new_uid(w)


@called
def fire(w: World, side: TeamInPlay, foes: TeamInPlay, body: Body) -> None:
    weapon = body.stats.weapon
    body.weapon_timer = ONE / max(LEAST_FIRE_RATE, weapon.fire_rate * body.fire_rate_factor * body.stats.fire_rate_mult)
    quarry = nearest(w, foes, body.x, body.y) if weapon.seeks else -1
    if quarry >= 0:
        x, y, _distance = unit(foes.bodies[quarry].seen_x - body.seen_x, foes.bodies[quarry].seen_y - body.seen_y)
    else:
        x, y = direction(body.facing + body.turn)
    model = w.model
    erase_shot(model)
    copy(model.blow, weapon.blow)
    copy(model.flight, weapon.flight)
    model.travel, model.radius, model.life = weapon.shot_speed * DT, weapon.shot_radius, weapon.shot_life
    launch(w, side, body.x, body.y, x, y, body.stats.radius, weapon.spread, weapon.burst)
    announce(w, body, c.FIRE, ZERO)
    note(w, EventKind.FIRE, body, weapon.blow.source, f32(weapon.burst), 0)


@inlined
def attack(w: World, side: TeamInPlay, foes: TeamInPlay, body: Body, is_top: bool, tops_only: bool) -> None:
    if body.silenced:
        return
    if body.stats.weapon.kind == c.MELEE:
        swing(w, side, foes, body, is_top, tops_only)
    elif body.weapon_timer <= ZERO and body.stats.weapon.kind == c.RANGED:
        fire(w, side, foes, body)
