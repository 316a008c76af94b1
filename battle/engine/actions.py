"""An ACTION card: its modifiers, and the shots, zones or summons that it puts in the arena."""

from battle.engine import constants as c
from battle.engine.constants import DT, ONE, ZERO, Budget, EventKind
from battle.engine.jit import copy, eraser, full_only, full_only_inlined, inlined
from battle.engine.layout import f32, u64
from battle.engine.maths import direction, unit
from battle.engine.minions import dismiss, muster
from battle.engine.setup import BodyStats, Card, PackedDeck, Step
from battle.engine.state import TeamInPlay, World
from battle.engine.tape import meet_budget, write_event
from battle.engine.teams import nearest, new_uid
from battle.engine.weapons import erase_shot, launch

erase_stats = eraser(BodyStats)


@full_only
def modify(w: World, deck: PackedDeck, modifiers: int) -> None:
    """Folds the cards in these slots into the card being cast, from the lowest slot up."""
    card, slot = w.card, 0
    while modifiers:
        if modifiers & u64(1):
            modifier = deck.cards[slot]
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
def shape_model(w: World, card: Card, step: Step, cast: int) -> None:
    model = w.model
    erase_shot(model)
    copy(model.blow, card.blow)
    model.blow.damage = min(max(ZERO, card.blow.damage) * card.damage_mul * step.value, c.MOST_DAMAGE)
    model.travel = min(card.speed, c.MOST_SPEED) * DT
    model.radius = min(max(card.radius, c.LEAST_RADIUS), c.MOST_RADIUS)
    model.life, model.pierce = min(card.lifetime, c.MOST_LIFETIME), card.pierce
    model.charge.trigger, model.charge.cast = step.trigger, cast
    copy(model.charge.payload, step.payload)
    if step.trigger == c.ON_TIMER and step.delay < model.life:
        model.life, model.charge.life_after = step.delay, model.life - step.delay


@inlined
def around(aim_x: float, aim_y: float, place: int, count: int) -> tuple[float, float]:
    cosine, sine = direction(c.TAU * f32(place) / f32(count))
    return aim_x * cosine - aim_y * sine, aim_x * sine + aim_y * cosine


@full_only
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


@full_only
def summon(w: World, side: TeamInPlay, x: float, y: float) -> None:
    model, stats = w.model, w.recruit
    if side.end > c.SUMMONS:
        oldest = 1
        for slot in range(2, side.end):
            if side.bodies[slot].uid < side.bodies[oldest].uid:
                oldest = slot
        meet_budget(w, Budget.SUMMONS, model.blow.source, 1)
        # The queue of payloads may be half played, so one that is replaced takes its own with it.
        side.bodies[oldest].charge.trigger = c.NO_TRIGGER
        dismiss(w, side, oldest)
    erase_stats(stats)
    stats.hp, stats.radius, stats.speed = w.card.summon_hp, model.radius, min(w.card.speed, c.MOST_SPEED)
    stats.control, stats.touch_interval = ONE, w.card.interval
    copy(stats.touch, model.blow)
    for damage_type in range(c.DAMAGE_TYPES):
        stats.exposure[damage_type] = ONE
    muster(w, side, stats, x, y)
    body = side.bodies[side.end - 1]
    body.life = model.life
    copy(body.charge, model.charge)


@full_only_inlined
def act(w: World, side: TeamInPlay, foes: TeamInPlay, deck: PackedDeck, place: int, remembered: int) -> None:
    """Casts a step's action from `w.origin`. Modifiers that the core remembers give way to the group's own."""
    step, card, origin = deck.steps[place], w.card, w.origin
    copy(card, deck.cards[step.card])
    remembered &= ~step.modifiers
    if remembered:
        modify(w, deck, remembered)
    if step.modifiers:
        modify(w, deck, step.modifiers)
    shape_model(w, card, step, origin.cast)
    if w.recording:
        uid, damage = side.bodies[0].uid, w.model.blow.damage
        write_event(w, EventKind.ACTION, uid, step.source, origin.x, origin.y, damage, place)
        w.events[min(w.now.event_count, len(w.events)) - 1].modifiers = remembered | step.modifiers
    count = min(card.count, c.SPAWNS_PER_CAST - side.spawned[origin.cast % c.CAST_MEMORY])
    side.spawned[origin.cast % c.CAST_MEMORY] += count
    w.now.work += 20 * (count + 1) + foes.end
    if count < card.count:
        meet_budget(w, Budget.SPAWNS, step.source, card.count - count)
    quarry = nearest(w, foes, origin.x, origin.y)
    at_x, at_y = (foes.bodies[quarry].x, foes.bodies[quarry].y) if quarry >= 0 else (ZERO, ZERO)
    aim_x, aim_y, _distance = unit(at_x - origin.x, at_y - origin.y)
    if card.kind == c.PROJECTILE:
        launch(w, side, origin.x, origin.y, aim_x, aim_y, origin.rim, card.spread if count > 1 else ZERO, count)
        if card.blow.hooks:
            side.happened |= c.HOOK_FIRE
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
