"""Reading a deck: gates, mana, timers, payloads and the screw's hooks."""

from battle.engine import constants as c
from battle.engine.actions import act
from battle.engine.constants import ZERO, EventKind
from battle.engine.jit import called, copy, full_only, full_only_inlined, inlined
from battle.engine.layout import f32, u64
from battle.engine.maths import random_share, unit
from battle.engine.setup import PackedDeck, Span, Step, Stream
from battle.engine.state import Cursor, Progress, TeamInPlay, World
from battle.engine.tape import count_budget, note, write_event
from battle.engine.teams import mana_now, nearest, share_of_hp

TICK_HOOK_PLACE = c.HOOK_TICK.bit_length() - 1
PRICE_ROUNDING = f32(1e-4)
"""Prices add up in float32, and a cast that costs exactly what there is must not fail by a last digit."""


@inlined
def is_open(w: World, side: TeamInPlay, foes: TeamInPlay, gate: Step) -> bool:
    if gate.op == c.EVERY_N:
        readings = side.counters.readings[gate.card] + 1
        due = f32(readings) >= gate.value
        side.counters.readings[gate.card] = 0 if due else readings
        return due
    if gate.op == c.HP_BELOW:
        return share_of_hp(side.bodies[0]) < gate.value
    quarry = nearest(w, foes, w.origin.x, w.origin.y)
    if quarry < 0:
        return False
    dx, dy = foes.bodies[quarry].x - w.origin.x, foes.bodies[quarry].y - w.origin.y
    return dx * dx + dy * dy <= gate.value * gate.value


@called
def judge(w: World, side: TeamInPlay, foes: TeamInPlay, deck: PackedDeck, span: Span) -> float:
    """Opens or shuts each gate that the steps reach, and gives the price of what is left."""
    price, place = ZERO, span.start
    while place < span.end:
        step = deck.steps[place]
        price += step.price
        place += 1
        if step.op <= c.ENEMY_NEARBY:
            step.open = is_open(w, side, foes, step)
            if not step.open:
                place = step.skip_to
    w.now.work += span.end - span.start
    return price


@called
def perform(
    w: World, side: TeamInPlay, foes: TeamInPlay, deck: PackedDeck, span: Span, remembered: int, remembers: bool
) -> int:
    """Plays steps that were just judged, and gives the modifiers that the core now remembers."""
    top, place = side.bodies[0], span.start
    while place < span.end:
        step = deck.steps[place]
        if step.op == c.ACT:
            act(w, side, foes, deck, place, remembered if step.takes_memory else u64(0))
        elif step.op == c.PLAY:
            if remembers:
                remembered |= step.modifiers
        elif step.op == c.RESONATE:
            note(w, EventKind.RESONANCE, top, step.source, ZERO, place)
        elif step.op == c.OVERRUN:
            count_budget(w, step.card, step.source, 1)
        else:
            note(w, EventKind.GATE, top, step.source, f32(step.open), place)
            if not step.open:
                place = step.skip_to - 1
        place += 1
    return remembered


@inlined
def begin_cast(w: World, side: TeamInPlay) -> None:
    top, origin = side.bodies[0], w.origin
    origin.x, origin.y, origin.rim, origin.is_payload = top.x, top.y, top.stats.radius, False
    origin.cast = side.cast + 1
    side.spawned[origin.cast % c.CAST_MEMORY] = 0


@called
def begin_pass(now: Progress, cursor: Cursor, stream: Stream, shuffles: bool) -> None:
    cursor.position = cursor.remembered = 0
    for place in range(stream.lengths[cursor.lap]):
        other = min(place, int(random_share(now) * f32(place + 1))) if shuffles else place
        cursor.order[place] = cursor.order[other]
        cursor.order[other] = place


@full_only
def cast_next(w: World, side: TeamInPlay, foes: TeamInPlay, deck: PackedDeck, number: int) -> None:
    cursor, stream, top = side.cursors[number], deck.streams[number], side.bodies[0]
    span = stream.casts[cursor.lap * c.SLOTS + cursor.order[cursor.position]]
    begin_cast(w, side)
    copy(w.saved_counters, side.counters)
    price = judge(w, side, foes, deck, span)
    needed, mana = price - PRICE_ROUNDING, mana_now(w, side)
    if needed > deck.mana_max:
        note(w, EventKind.SKIP, top, deck.core_source, price, span.start)
    elif needed > mana:
        copy(side.counters, w.saved_counters)
        cursor.ready = w.now.tick + 1 + int(min((needed - mana) / max(deck.mana_regen, c.TINY), f32(c.NEVER)))
        return
    else:
        side.cast += 1
        side.mana, side.mana_tick = max(ZERO, mana - price), w.now.tick
        note(w, EventKind.CAST, top, deck.core_source, price, side.cast)
        cursor.remembered = perform(w, side, foes, deck, span, cursor.remembered, deck.remembers)
        if deck.always.end:
            perform(w, side, foes, deck, deck.always, u64(0), False)
        cursor.ready = w.now.tick + deck.cast_delay_ticks
    cursor.position += 1
    if cursor.position == stream.lengths[cursor.lap]:
        cursor.ready, cursor.lap = w.now.tick + max(deck.cast_delay_ticks, deck.recharge_ticks), 1
        begin_pass(w.now, cursor, stream, deck.shuffles)


@full_only
def play_payloads(w: World, side: TeamInPlay, foes: TeamInPlay, deck: PackedDeck) -> None:
    origin = w.origin
    for place in range(side.release_count):
        queued = side.releases[place]
        x, y, distance = unit(queued.x, queued.y)
        distance = min(distance, w.tuning.arena_radius)
        origin.x, origin.y, origin.rim, origin.is_payload = x * distance, y * distance, ZERO, True
        origin.cast = queued.charge.cast
        if w.recording:
            uid = side.bodies[0].uid
            write_event(w, EventKind.RELEASE, uid, queued.source, origin.x, origin.y, ZERO, origin.cast)
        judge(w, side, foes, deck, queued.charge.payload)
        perform(w, side, foes, deck, queued.charge.payload, u64(0), False)
    side.release_count = 0


@inlined
def play_hooks(w: World, side: TeamInPlay, foes: TeamInPlay, deck: PackedDeck) -> None:
    due = (side.happened | c.HOOK_TICK) & deck.hooked
    for hook in range(c.HOOKS):
        if due >> hook & 1 and side.hook_ticks[hook] <= w.now.tick:
            side.hook_ticks[hook] = w.now.tick + deck.hook_cooldown_ticks[hook]
            begin_cast(w, side)
            side.cast += 1
            note(w, EventKind.HOOK, side.bodies[0], deck.screw_source, ZERO, hook)
            perform(w, side, foes, deck, deck.hooks[hook], u64(0), False)


@full_only
def play_deck(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    deck = w.contenders[side.contender].deck
    if side.release_count:
        play_payloads(w, side, foes, deck)
    able = not side.bodies[0].silenced and foes.end > foes.first
    side.next_cast = c.NEVER
    for number in range(deck.stream_count):
        if able and side.cursors[number].ready <= w.now.tick:
            cast_next(w, side, foes, deck, number)
        side.next_cast = min(side.next_cast, side.cursors[number].ready)
    if deck.hooked and able:
        play_hooks(w, side, foes, deck)
    if deck.hooked & c.HOOK_TICK:
        side.next_cast = min(side.next_cast, side.hook_ticks[TICK_HOOK_PLACE])
    side.happened = 0


@full_only_inlined
def cast_spells(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    if w.now.tick >= side.next_cast or side.release_count or side.happened & side.hooked:
        play_deck(w, side, foes)


@full_only
def load_deck(w: World, side: TeamInPlay) -> None:
    deck = w.contenders[side.contender].deck
    side.mana, side.hooked = deck.mana_max, deck.hooked
    for number in range(deck.stream_count):
        begin_pass(w.now, side.cursors[number], deck.streams[number], deck.shuffles)
