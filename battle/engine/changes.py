"""Stats that traits change in a battle. A change is only noted at first, so that no other trait sees it too soon."""

import math

from battle.engine import constants as c
from battle.engine.constants import DT, ONE, TINY, ZERO, Budget
from battle.engine.formulas import bounded
from battle.engine.jit import called, copy, inlined
from battle.engine.layout import f32
from battle.engine.setup import PackedTrait, Terms
from battle.engine.state import Fighter, World
from battle.engine.tape import meet_budget
from battle.engine.teams import fit_radius, mana_now, share_of_hp

LEAST_EFFICIENCY = f32(1e-9)


@inlined
def fold(terms: Terms, operation: int, value: float) -> None:
    if operation == c.BY_ADDING:
        terms.total = bounded(terms.total + value)
    elif operation == c.BY_FACTOR:
        terms.factor = bounded(terms.factor * value)
    elif operation == c.TO_AT_LEAST:
        terms.at_least = max(terms.at_least, value)
    else:
        terms.at_most = min(terms.at_most, value)


@inlined
def mark(w: World, body: Fighter, stat: int) -> None:
    body.stale |= 1 << stat
    w.now.stale = True


@called
def change_stat(w: World, body: Fighter, trait: PackedTrait, key: int, value: float) -> None:
    """A change for good adds to the earlier ones. Any other replaces the last one of the same key."""
    if not body.has_terms:
        body.has_terms = True
        for stat in range(c.STATS):
            copy(body.terms[stat], w.kits[body.kit].terms[stat])
        if body.kit == c.SUMMON_KIT:
            body.terms[c.MAX_HP].total, body.terms[c.RADIUS].total = body.stats.hp, body.stats.radius
            body.terms[c.MOVE_SPEED].total, body.terms[c.ACCEL].total = body.stats.speed, body.stats.accel
    if trait.event != c.ALWAYS and not trait.duration_ticks:
        fold(body.terms[trait.stat], trait.operation, value)
        mark(w, body, trait.stat)
        return
    place = 0
    while place < body.change_count and (body.changes[place].key, body.changes[place].stat) != (key, trait.stat):
        place += 1
    w.now.trait_work += place
    if place == c.CHANGES:
        meet_budget(w, Budget.TRAIT_ROOM, trait.source, 1)
        return
    change = body.changes[place]
    if place == body.change_count or change.value != value or change.operation != trait.operation:
        mark(w, body, trait.stat)
    body.change_count = max(body.change_count, place + 1)
    change.key, change.stat, change.operation, change.value = key, trait.stat, trait.operation, value
    if trait.event == c.ALWAYS:
        change.until, change.review = c.NEVER, w.now.review
    else:
        change.until, change.review = w.now.tick + trait.duration_ticks, c.NEVER
        w.now.next_review = min(w.now.next_review, change.until)


@inlined
def end_changes(w: World, body: Fighter) -> None:
    for place in range(body.change_count - 1, -1, -1):
        change = body.changes[place]
        if change.until <= w.now.tick or change.review < w.now.review:
            mark(w, body, change.stat)
            body.change_count -= 1
            copy(change, body.changes[body.change_count])
        else:
            w.now.next_review = min(w.now.next_review, change.until)


@called
def settle_mana(w: World, body: Fighter, gain: float) -> None:
    """Brings the mana up to date, and wakes a stream that had worked out how long it must wait for it."""
    caster = body.caster
    caster.mana, caster.mana_tick = max(ZERO, mana_now(w, body) + gain), w.now.tick
    for number in range(2):
        if caster.cursors[number].lacks_mana:
            caster.cursors[number].ready = w.sides[body.place].next_cast = 0


@inlined
def count_ticks(w: World, seconds: float) -> int:
    ticks = 0
    while seconds > ZERO:
        seconds, ticks = seconds - DT, ticks + 1
    w.now.trait_work += ticks
    return ticks


@inlined
def set_speed(body: Fighter, value: float) -> None:
    """A top's velocity goes with the stat, whatever clashes have made of it."""
    if body.stats.speed > TINY:
        body.heading_x, body.heading_y = body.vx / body.stats.speed, body.vy / body.stats.speed
        body.vx = body.vy = ZERO
    vx, vy = body.vx + body.heading_x * value, body.vy + body.heading_y * value
    speed = math.sqrt(vx * vx + vy * vy)
    kept = c.MOST_SPEED / speed if speed > c.MOST_SPEED else ONE
    body.vx, body.vy, body.speed = vx * kept, vy * kept, speed * kept


@inlined
def set_stat(w: World, body: Fighter, stat: int, value: float) -> None:
    side, kit, stats, core = w.sides[body.place], w.kits[body.kit], body.stats, body.caster.core
    if stat == c.MAX_HP and value != stats.hp:
        hp = min(value, share_of_hp(body) * value)
        side.regained += hp - body.hp if body.is_top else ZERO
        body.hp, stats.hp = hp, value
        w.now.falling |= hp <= ZERO
    elif stat == c.RADIUS:
        stats.radius, stats.weapon.reach = value, value + stats.weapon.blade_length
        fit_radius(w, body)
    elif stat == c.MOVE_SPEED and value != stats.speed:
        if body.is_top:
            set_speed(body, value)
        stats.speed = value
    elif stat == c.ACCEL:
        stats.accel = value
    elif stat == c.STABILITY:
        stats.stability = value
    elif stat == c.EFFICIENCY and body.is_top:
        side.drained += f32(w.now.tick - side.drain_tick) * stats.drain
        side.drain_tick = w.now.tick
        stats.drain = (w.tuning.spin_drain_idle_per_sec / value if value > LEAST_EFFICIENCY else c.MOST_NUMBER) * DT
    elif stat == c.DAMAGE_OUT and body.kit != c.SUMMON_KIT:
        if body.is_top:
            side.power = value * (ONE if side.power == stats.damage_out else w.tuning.damage_boost_factor)
        stats.damage_out = stats.touch.power = stats.weapon.blow.power = value
    elif stat == c.DAMAGE_IN:
        for damage_type in range(c.DAMAGE_TYPES):
            stats.exposure[damage_type] = (ONE - kit.resistances[damage_type]) * value
            if not body.affliction_count:
                body.exposure[damage_type] = stats.exposure[damage_type]
        body.statuses_changed = True
    elif stat == c.FIRE_RATE:
        stats.fire_rate_mult = value
    elif stat >= c.CAST_DELAY:
        settle_mana(w, body, ZERO)
        if stat == c.MAX_MANA:
            core.mana_max = value
        elif stat == c.MANA_REGEN:
            core.mana_regen = value * DT
        elif stat == c.CAST_DELAY:
            core.cast_delay_ticks = count_ticks(w, value)
        else:
            core.recharge_ticks = count_ticks(w, value)
    if stat == c.RADIUS or stat == c.STABILITY:
        stats.inverse_mass = ONE / (ONE + (ZERO if body.is_top else stats.radius) + stats.stability)


@called
def restate(w: World, body: Fighter) -> None:
    terms, stat = w.terms, 0
    while body.stale:
        if body.stale & 1:
            copy(terms, body.terms[stat])
            for place in range(body.change_count):
                if body.changes[place].stat == stat:
                    fold(terms, body.changes[place].operation, body.changes[place].value)
            value = min(max(terms.total * terms.factor, terms.at_least), terms.at_most)
            set_stat(w, body, stat, min(max(value, terms.low), terms.high))
            w.now.trait_work += 10 + body.change_count
        body.stale >>= 1
        stat += 1
