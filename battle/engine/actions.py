"""An ACTION card: its modifiers, and the shots, zones or summons that it puts in the arena."""

from battle.engine import constants as c
from battle.engine.constants import DT, ONE, ZERO, Budget, EventKind
from battle.engine.happenings import queue_event
from battle.engine.jit import copy, eraser, full_only, full_only_inlined, inlined
from battle.engine.layout import f32, u64
from battle.engine.maths import direction, unit
from battle.engine.minions import dismiss, muster
from battle.engine.setup import BodyStats, Card, Kit, Step
from battle.engine.state import TeamInPlay, World
from battle.engine.tape import meet_budget, write_event
from battle.engine.teams import nearest, new_uid
from battle.engine.weapons import erase_shot, launch

erase_stats = eraser(BodyStats)


@full_only_inlined
def modify(w: World, kit: Kit, modifiers: int) -> None:
    """Folds the cards in these slots into the card being cast, from the lowest slot up."""
    card, slot = w.card, 0
    while modifiers:
        if modifiers & u64(1):
            modifier = kit.cards[slot]
            card.blow.damage += modifier.blow.damage
            card.damage_mul = min(card.damage_mul * modifier.damage_mul, c.MOST_DAMAGE)
            card.speed *= modifier.speed
            card.radius *= modifier.radius
            card.lifetime *= modifier.lifetime
            card.count += modifier.count
            if modifier.blow.damage_type >= 0:
                card.blow.damage_type = modifier.blow.damage_type
            if modifier.blow.status:
                card.blow.status = modifier.blow.status
        modifiers >>= u64(1)
        slot += 1


@full_only_inlined
def shape_model(w: World, card: Card, step: Step, modifiers: int) -> None:
    model, origin, cause = w.model, w.origin, w.model.blow.cause
    erase_shot(model)
    copy(model.blow, card.blow)
    copy(model.flight, card.flight)
    cause.owner, cause.depth, cause.modifiers = origin.owner, origin.depth, modifiers
    model.blow.credit, model.blow.power, model.flight.anchored = origin.credit, origin.power, origin.is_payload
    model.blow.damage = min(max(ZERO, card.blow.damage) * card.damage_mul * step.value, c.MOST_DAMAGE)
    model.travel = min(card.speed, c.MOST_SPEED) * DT
    model.radius = min(max(card.radius, c.LEAST_RADIUS), c.MOST_RADIUS)
    model.life, model.pierce = min(card.lifetime, c.MOST_LIFETIME), card.pierce
    model.charge.trigger, model.charge.cast = step.trigger, origin.cast
    model.charge.kit, model.charge.owner, model.charge.power = origin.kit, origin.owner, origin.power
    copy(model.charge.payload, step.payload)
    if step.trigger == c.ON_TIMER and step.delay < model.life:
        model.life, model.charge.life_after = step.delay, model.life - step.delay


@inlined
def around(aim_x: float, aim_y: float, place: int, count: int) -> tuple[float, float]:
    cosine, sine = direction(c.TAU * f32(place) / f32(count))
    return aim_x * cosine - aim_y * sine, aim_x * sine + aim_y * cosine


@full_only_inlined
def lay_zone(w: World, side: TeamInPlay, x: float, y: float) -> None:
    model = w.model
    if side.zone_count == c.ZONES:
        meet_budget(w, Budget.POOL, model.blow.source, 1)
        return
    zone = side.zones[side.zone_count]
    side.zone_count += 1
    zone.x, zone.y, zone.uid, zone.life, zone.radius = x, y, new_uid(w), model.life, model.radius
    zone.timer, zone.interval = ZERO, w.card.interval
    copy(zone.blow, model.blow)
    copy(zone.charge, model.charge)


@full_only_inlined
def make_room(w: World, side: TeamInPlay) -> None:
    """Sends away the oldest of a caster's summons if it has too many."""
    count, oldest = 0, 0
    for slot in range(1, side.end):
        body = side.bodies[slot]
        is_own = body.kit == c.SUMMON_KIT and body.stats.touch.cause.owner == w.origin.owner and body.hp > ZERO
        if is_own or not side.first:
            count += 1
            if not oldest or body.uid < side.bodies[oldest].uid:
                oldest = slot
    w.now.work += side.end if side.first else 0
    if count >= c.SUMMONS:
        meet_budget(w, Budget.SUMMONS, w.model.blow.source, 1)
        # The queue of payloads may be half played, so one that is replaced takes its own with it.
        side.bodies[oldest].charge.trigger = c.NO_TRIGGER
        if side.first:
            # Enemies are being gone through as they cast, and must keep their slots until the next tick.
            side.bodies[oldest].hp, side.bodies[oldest].mourned, side.bodies[oldest].touch_timer = ZERO, True, ONE
        else:
            dismiss(w, side, oldest)


@full_only
def summon(w: World, side: TeamInPlay, x: float, y: float) -> None:
    model, stats = w.model, w.recruit
    make_room(w, side)
    if side.end == c.BODIES:
        meet_budget(w, Budget.POOL, model.blow.source, 1)
        return
    erase_stats(stats)
    stats.hp, stats.radius, stats.speed = w.card.summon_hp, model.radius, min(w.card.speed, c.MOST_SPEED)
    stats.control, stats.touch_interval, stats.accel = ONE, w.card.interval, max(stats.speed, ONE) * c.RECOVERY
    copy(stats.touch, model.blow)
    for damage_type in range(c.DAMAGE_TYPES):
        stats.exposure[damage_type] = ONE
    muster(w, side, stats, x, y)
    body = side.bodies[side.end - 1]
    body.life, body.stats.touch.cause.summon = model.life, body.uid
    copy(body.charge, model.charge)


@full_only_inlined
def act(w: World, side: TeamInPlay, foes: TeamInPlay, kit: Kit, place: int, remembered: int) -> None:
    """Casts a step's action from `w.origin`. Modifiers that the core remembers give way to the group's own."""
    step, card, origin = kit.steps[place], w.card, w.origin
    copy(card, kit.cards[step.card])
    remembered &= ~step.modifiers
    if remembered:
        modify(w, kit, remembered)
    if step.modifiers:
        modify(w, kit, step.modifiers)
    shape_model(w, card, step, remembered | step.modifiers)
    if w.recording:
        write_event(w, EventKind.ACTION, origin.owner, step.source, origin.x, origin.y, w.model.blow.damage, place)
        w.events[min(w.now.event_count, len(w.events)) - 1].modifiers = remembered | step.modifiers
    count = min(card.count, c.SPAWNS_PER_CAST - side.spawned[origin.cast % c.CAST_MEMORY])
    side.spawned[origin.cast % c.CAST_MEMORY] += count
    w.now.work += 20 * (count + 1) + foes.end
    if count < card.count:
        meet_budget(w, Budget.SPAWNS, step.source, card.count - count)
    quarry = nearest(w, foes, origin.x, origin.y)
    at_x, at_y = (foes.bodies[quarry].x, foes.bodies[quarry].y) if quarry >= 0 else (ZERO, ZERO)
    if origin.aimed:
        at_x, at_y = origin.aim_x, origin.aim_y
    aim_x, aim_y, _distance = unit(at_x - origin.x, at_y - origin.y)
    if card.kind == c.PROJECTILE:
        launch(w, side, origin.x, origin.y, aim_x, aim_y, origin.rim, card.spread if count > 1 else ZERO, count)
        if side.listens >> c.FIRE & 1 and not origin.depth:
            queue_event(w, side.place, origin.owner, c.FIRE, w.hazard.cause.owner, ZERO, w.hazard.cause)
        return
    if card.kind == c.SUMMON or origin.is_payload:
        at_x, at_y = origin.x, origin.y
    offset = w.model.radius + origin.rim if card.kind == c.SUMMON else w.model.radius if count > 1 else ZERO
    for number in range(count):
        x, y = around(aim_x, aim_y, number, count)
        if card.kind == c.ZONE:
            lay_zone(w, side, at_x + x * offset, at_y + y * offset)
        else:
            summon(w, side, at_x + x * offset, at_y + y * offset)
