"""Statuses: putting them on, and what they do each tick."""

from battle.engine import constants as c
from battle.engine.constants import DT, ONE, ZERO, Budget, EventKind
from battle.engine.happenings import listen, queue_event, stir
from battle.engine.jit import copy, full_only, full_only_inlined, inlined
from battle.engine.layout import f32
from battle.engine.setup import Blow
from battle.engine.state import Afflicted, Affliction, Fighter, TeamInPlay, World
from battle.engine.tape import meet_budget, note
from battle.engine.wounds import amplified, soak


@full_only
def take_on_traits(w: World, body: Fighter, blow: Blow) -> None:
    side, listens = w.sides[body.place], w.statuses[blow.status].listens
    if not body.has_status_traits:
        body.has_status_traits = True
        listen(w, body, c.STATUS_KIT + side.contender, c.TRAITS)
    body.listens |= listens
    side.listens |= listens
    w.now.next_review = w.now.due = 0
    if listens >> c.START & 1 and queue_event(w, body.place, body.uid, c.START, blow.cause.owner, ZERO, blow.cause):
        w.happenings[w.now.happening_count - 1].status = blow.status


@full_only
def afflict(w: World, body: Fighter, blow: Blow) -> None:
    status, foes = w.statuses[blow.status], w.sides[1 - body.place]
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
        affliction.status, affliction.source = blow.status, status.sources[foes.contender]
        affliction.stacks, affliction.acting, affliction.unreported = 0, 0, ZERO
        affliction.factor, affliction.judge_at, affliction.awaits_judging = ONE, 0, False
    else:
        affliction = body.afflictions[oldest]
    affliction.timer, affliction.owner = duration, blow.cause.owner
    affliction.power = ONE if blow.cause.owner < 0 else blow.power if foes.first else -ONE
    if status.listens and stacks == 0:
        take_on_traits(w, body, blow)
    stir(w)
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
        affliction.acting = affliction.stacks
        affliction.rate = status.damage_per_second * f32(affliction.stacks) * body.exposure[status.damage_type] * DT
    body.move_factor, body.fire_rate_factor, body.status_silenced = move, fire_rate, silenced
    body.hampered |= silenced or move != ONE
    body.statuses_changed = False


@full_only_inlined
def report(w: World, body: Afflicted, affliction: Affliction) -> None:
    if affliction.unreported > ZERO:
        damage_type = w.statuses[affliction.status].damage_type
        note(w, EventKind.DAMAGE_OVER_TIME, body, affliction.source, affliction.unreported, damage_type)
        w.damage[affliction.source] += affliction.unreported
        affliction.unreported = ZERO


@full_only_inlined
def report_all(w: World, body: Afflicted) -> None:
    for place in range(body.affliction_count):
        report(w, body, body.afflictions[place])


@full_only
def lift(w: World, body: Afflicted, affliction: Affliction) -> None:
    """The last affliction takes this one's place."""
    report(w, body, affliction)
    body.affliction_count -= 1
    copy(affliction, body.afflictions[body.affliction_count])
    body.statuses_changed = True
    stir(w)


@full_only
def cleanse(w: World, body: Afflicted, status: int) -> None:
    for place in range(body.affliction_count - 1, -1, -1):
        if status == 0 or body.afflictions[place].status == status:
            lift(w, body, body.afflictions[place])


@full_only_inlined
def count_down(w: World, body: Afflicted, affliction: Affliction) -> None:
    affliction.timer -= DT
    if affliction.timer <= ZERO:
        lift(w, body, affliction)


@inlined
def dose(affliction: Affliction, power: float) -> float:
    return affliction.rate * (power if affliction.power < ZERO else affliction.power)


@full_only_inlined
def suffer(w: World, body: Fighter, foes: TeamInPlay) -> None:
    if body.statuses_changed:
        combine_statuses(w, body)
    for place in range(body.affliction_count - 1, -1, -1):
        affliction = body.afflictions[place]
        if not w.now.meddling:
            lost = min(body.hp, affliction.rate * foes.power)
            body.hp -= lost
            affliction.unreported += lost
        elif affliction.rate > ZERO:
            is_amplified = foes.listens >> c.DEALING & 1 or body.listens >> c.TAKING & 1
            if affliction.judge_at <= w.now.tick and is_amplified:
                affliction.awaits_judging = w.now.harmed = w.now.interlude = True
                continue
            w.cause.owner = affliction.owner
            affliction.unreported += soak(w, body, dose(affliction, foes.power) * affliction.factor, w.cause)[1]
        count_down(w, body, affliction)


@full_only_inlined
def judge_afflictions(w: World, body: Fighter, power: float) -> None:
    """Amplifiers are asked about half a second of damage over time at once. This tick's was held back for that."""
    for place in range(body.affliction_count):
        affliction = body.afflictions[place]
        if affliction.awaits_judging:
            amount, w.cause.owner = dose(affliction, power), affliction.owner
            coming = amount * max(ONE, min(affliction.timer, c.HALF) / DT)
            if coming > ZERO:
                affliction.factor = min(amplified(w, body, coming, ZERO, ONE, w.cause) / coming, c.MOST_NUMBER)
            affliction.judge_at = w.now.tick + c.SAMPLE_TICKS
            affliction.unreported += soak(w, body, amount * affliction.factor, w.cause)[1]


@full_only_inlined
def count_down_judged(w: World, body: Afflicted) -> None:
    for place in range(body.affliction_count - 1, -1, -1):
        if body.afflictions[place].awaits_judging:
            body.afflictions[place].awaits_judging = False
            count_down(w, body, body.afflictions[place])
