"""Statuses: putting them on, and what they do each tick."""

from battle.engine import constants as c
from battle.engine.constants import DT, ONE, ZERO, Budget, EventKind
from battle.engine.jit import copy, full_only, full_only_inlined
from battle.engine.layout import f32
from battle.engine.setup import Blow
from battle.engine.state import Afflicted, Affliction, TeamInPlay, World
from battle.engine.tape import meet_budget, note


@full_only
def afflict(w: World, side: TeamInPlay, body: Afflicted, blow: Blow) -> None:
    status = w.statuses[blow.status]
    duration = status.duration * body.stats.control if status.is_control else status.duration
    if duration <= ZERO:
        return
    stacks, oldest = 0, 0
    w.now.work += body.affliction_count
    for place in range(body.affliction_count):
        if body.afflictions[place].status == blow.status:
            if stacks == 0 or body.afflictions[place].timer < body.afflictions[oldest].timer:
                oldest = place
            stacks += body.afflictions[place].stacks
    if stacks == 0 or (status.stacking == c.INDEPENDENT and stacks < status.max_stacks):
        if body.affliction_count == c.AFFLICTIONS:
            meet_budget(w, Budget.STATUSES, blow.source, 1)
            return
        affliction = body.afflictions[body.affliction_count]
        body.affliction_count += 1
        affliction.status, affliction.source = blow.status, status.sources[side.contender]
        affliction.stacks, affliction.unreported = 0, ZERO
    else:
        affliction = body.afflictions[oldest]
    affliction.timer = duration
    if stacks < status.max_stacks:
        affliction.stacks += 1
        stacks += 1
        body.statuses_changed = True
    note(w, EventKind.STATUS, body, affliction.source, f32(stacks), 0)


@full_only
def combine_statuses(w: World, body: Afflicted) -> None:
    """Works out what the statuses do together, so that a tick without a change only counts down."""
    move, fire_rate, silenced = ONE, ONE, False
    for damage_type in range(c.DAMAGE_TYPES):
        body.exposure[damage_type] = body.stats.exposure[damage_type]
    for place in range(body.affliction_count):
        status = w.statuses[body.afflictions[place].status]
        silenced |= status.stops_attacks
        w.now.work += 4 * body.afflictions[place].stacks
        for _stack in range(body.afflictions[place].stacks):
            move = min(move * status.move_factor, c.MOST_FACTOR)
            fire_rate = min(fire_rate * status.fire_rate_factor, c.MOST_FACTOR)
            for damage_type in range(c.DAMAGE_TYPES):
                amplified = body.exposure[damage_type] * status.amplification[damage_type]
                body.exposure[damage_type] = min(amplified, c.MOST_AMPLIFICATION)
    for place in range(body.affliction_count):
        affliction = body.afflictions[place]
        status = w.statuses[affliction.status]
        affliction.rate = status.damage_per_second * f32(affliction.stacks) * body.exposure[status.damage_type] * DT
    body.move_factor, body.fire_rate_factor, body.status_silenced = move, fire_rate, silenced
    body.hampered |= silenced or move != ONE
    body.statuses_changed = False


@full_only
def report(w: World, body: Afflicted, affliction: Affliction) -> None:
    if affliction.unreported > ZERO:
        damage_type = w.statuses[affliction.status].damage_type
        note(w, EventKind.DAMAGE_OVER_TIME, body, affliction.source, affliction.unreported, damage_type)
        w.damage[affliction.source] += affliction.unreported
        affliction.unreported = ZERO


@full_only
def report_all(w: World, body: Afflicted) -> None:
    for place in range(body.affliction_count):
        report(w, body, body.afflictions[place])


@full_only_inlined
def suffer(w: World, body: Afflicted, power: float) -> None:
    if body.statuses_changed:
        combine_statuses(w, body)
    for place in range(body.affliction_count - 1, -1, -1):
        affliction = body.afflictions[place]
        lost = min(body.hp, affliction.rate * power)
        body.hp -= lost
        affliction.unreported += lost
        affliction.timer -= DT
        if affliction.timer <= ZERO:
            report(w, body, affliction)
            body.affliction_count -= 1
            copy(affliction, body.afflictions[body.affliction_count])
            body.statuses_changed = True
