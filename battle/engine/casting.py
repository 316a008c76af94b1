"""Reading a deck: gates, mana, timers, payloads, and what traits cast."""

from battle.engine import constants as c
from battle.engine.actions import act
from battle.engine.answers import answer_all
from battle.engine.constants import ZERO, EventKind
from battle.engine.happenings import announce
from battle.engine.jit import called, copy, full_only, full_only_inlined, inlined
from battle.engine.layout import f32, u64
from battle.engine.maths import random_share, unit
from battle.engine.minions import clear_fallen
from battle.engine.setup import Kit, Span, Step, Stream
from battle.engine.state import Cursor, Fighter, Progress, TeamInPlay, World
from battle.engine.tape import count_budget, note, write_event
from battle.engine.teams import mana_now, nearest, share_of_hp, slot_of
from battle.engine.traits import resolve_traits

PRICE_ROUNDING = f32(1e-4)
"""Prices add up in float32, and a cast that costs exactly what there is must not fail by a last digit."""


@inlined
def is_open(w: World, body: Fighter, foes: TeamInPlay, gate: Step) -> bool:
    if gate.op == c.EVERY_N:
        readings = body.caster.counters.readings[gate.card] + 1
        due = f32(readings) >= gate.value
        body.caster.counters.readings[gate.card] = 0 if due else readings
        return due
    if gate.op == c.HP_BELOW:
        return share_of_hp(body) < gate.value
    quarry = nearest(w, foes, w.origin.x, w.origin.y)
    if quarry < 0:
        return False
    dx, dy = foes.bodies[quarry].x - w.origin.x, foes.bodies[quarry].y - w.origin.y
    return dx * dx + dy * dy <= gate.value * gate.value


@called
def judge(w: World, body: Fighter, foes: TeamInPlay, kit: Kit, span: Span) -> float:
    """Opens or shuts each gate that the steps reach, and gives the price of what is left."""
    price, place = ZERO, span.start
    while place < span.end:
        step = kit.steps[place]
        price += step.price
        place += 1
        if step.op <= c.ENEMY_NEARBY:
            step.open = is_open(w, body, foes, step)
            if not step.open:
                place = step.skip_to
    w.now.work += span.end - span.start
    return price


@called
def perform(w: World, body: Fighter, foes: TeamInPlay, kit: Kit, span: Span, remembered: int, remembers: bool) -> int:
    """Plays steps that were just judged, and gives the modifiers that the core now remembers."""
    side, place = w.sides[1 - foes.place], span.start
    while place < span.end:
        step = kit.steps[place]
        if step.op == c.ACT:
            act(w, side, foes, kit, place, remembered if step.takes_memory else u64(0))
        elif step.op == c.PLAY:
            if remembers:
                remembered |= step.modifiers
        elif step.op == c.RESONATE:
            note(w, EventKind.RESONANCE, body, step.source, ZERO, place)
        elif step.op == c.OVERRUN:
            count_budget(w, step.card, step.source, 1)
        else:
            note(w, EventKind.GATE, body, step.source, f32(step.open), place)
            if not step.open:
                place = step.skip_to - 1
        place += 1
    return remembered


@inlined
def set_origin(w: World, x: float, y: float, rim: float, kit: int, owner: int, power: float) -> None:
    origin = w.origin
    origin.x, origin.y, origin.rim, origin.kit, origin.owner, origin.power = x, y, rim, kit, owner, power
    origin.is_payload, origin.aimed, origin.depth, origin.credit = False, False, 0, 0


@inlined
def begin_cast(w: World, side: TeamInPlay) -> None:
    w.origin.cast = side.cast + 1
    side.spawned[w.origin.cast % c.CAST_MEMORY] = 0


@inlined
def begin_pass(now: Progress, cursor: Cursor, stream: Stream, shuffles: bool) -> None:
    cursor.position = cursor.remembered = 0
    for place in range(stream.lengths[cursor.lap]):
        other = min(place, int(random_share(now) * f32(place + 1))) if shuffles else place
        cursor.order[place] = cursor.order[other]
        cursor.order[other] = place


@full_only
def cast_next(w: World, side: TeamInPlay, foes: TeamInPlay, body: Fighter, kit: Kit, number: int) -> None:
    caster, core, deck = body.caster, body.caster.core, kit.deck
    cursor, stream = caster.cursors[number], deck.streams[number]
    span = stream.casts[cursor.lap * c.SLOTS + cursor.order[cursor.position]]
    set_origin(w, body.x, body.y, body.stats.radius, body.kit, body.uid, body.stats.damage_out)
    begin_cast(w, side)
    copy(w.saved_counters, caster.counters)
    price = judge(w, body, foes, kit, span)
    needed, mana = price - PRICE_ROUNDING, mana_now(w, body)
    cursor.lacks_mana = mana < needed <= core.mana_max
    if needed > core.mana_max:
        note(w, EventKind.SKIP, body, deck.core_source, price, span.start)
    elif needed > mana:
        copy(caster.counters, w.saved_counters)
        cursor.ready = w.now.tick + 1 + int(min((needed - mana) / max(core.mana_regen, c.TINY), f32(c.NEVER)))
        return
    else:
        side.cast += 1
        caster.mana, caster.mana_tick = max(ZERO, mana - price), w.now.tick
        note(w, EventKind.CAST, body, deck.core_source, price, side.cast)
        cursor.remembered = perform(w, body, foes, kit, span, cursor.remembered, deck.remembers)
        if deck.always.end:
            perform(w, body, foes, kit, deck.always, u64(0), False)
        cursor.ready = w.now.tick + core.cast_delay_ticks
        announce(w, body, c.CAST, ZERO)
    cursor.position += 1
    if cursor.position == stream.lengths[cursor.lap]:
        cursor.ready, cursor.lap = w.now.tick + max(core.cast_delay_ticks, core.recharge_ticks), 1
        begin_pass(w.now, cursor, stream, deck.shuffles)


@full_only_inlined
def play_payloads(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    origin = w.origin
    for place in range(side.release_count):
        queued, charge = side.releases[place], side.releases[place].charge
        x, y, distance = unit(queued.x, queued.y)
        distance = min(distance, w.tuning.arena_radius)
        set_origin(w, x * distance, y * distance, ZERO, charge.kit, charge.owner, charge.power)
        origin.is_payload, origin.cast = True, charge.cast
        if w.recording:
            write_event(w, EventKind.RELEASE, charge.owner, queued.source, origin.x, origin.y, ZERO, origin.cast)
        # The gates of an enemy that has gone are judged on its side's blank top.
        body, kit = side.bodies[max(0, slot_of(w, side, charge.owner))], w.kits[origin.kit]
        judge(w, body, foes, kit, charge.payload)
        perform(w, body, foes, kit, charge.payload, u64(0), False)
    side.release_count = 0


@full_only_inlined
def play_free_casts(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    origin = w.origin
    for place in range(side.free_cast_count):
        firing = side.free_casts[place]
        kit = w.kits[firing.kit]
        trait = kit.traits[firing.number]
        set_origin(w, firing.x, firing.y, firing.rim, firing.kit, firing.owner, firing.power)
        origin.depth, origin.credit, origin.aimed = firing.depth, trait.source, not firing.is_own
        origin.aim_x, origin.aim_y = firing.aim_x, firing.aim_y
        begin_cast(w, side)
        side.cast += 1
        if w.recording:
            write_event(w, EventKind.HOOK, firing.owner, trait.source, firing.x, firing.y, ZERO, trait.hook)
        perform(w, side.bodies[0], foes, kit, trait.steps, u64(0), False)
    side.free_cast_count = 0


@full_only_inlined
def play_decks(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    side.next_cast = c.NEVER
    for slot in range(side.first, side.end if side.first else 1):
        body = side.bodies[slot]
        kit, able = w.kits[body.kit], not body.silenced and foes.end > foes.first
        for number in range(kit.deck.stream_count):
            if able and body.caster.cursors[number].ready <= w.now.tick:
                cast_next(w, side, foes, body, kit, number)
            side.next_cast = min(side.next_cast, body.caster.cursors[number].ready)


@full_only
def play_casts(w: World) -> None:
    now = w.now
    for place in range(2):
        side, foes = w.sides[place], w.sides[1 - place]
        if side.release_count:
            play_payloads(w, side, foes)
        if now.tick >= side.next_cast:
            play_decks(w, side, foes)
        # A cast that these set off is played at once. Other traits wait until both sides have cast.
        if now.happening_count:
            answer_all(w, 1 << c.FREE_CAST)
        if side.free_cast_count:
            play_free_casts(w, side, foes)
    if now.tick >= now.due:
        resolve_traits(w)
        if now.meddling:
            clear_fallen(w, w.sides[0])
            clear_fallen(w, w.sides[1])


@full_only_inlined
def cast_spells(w: World, left: TeamInPlay, right: TeamInPlay) -> None:
    if w.now.tick >= min(left.next_cast, right.next_cast) or left.release_count | right.release_count:
        play_casts(w)


@full_only
def load_deck(w: World, body: Fighter) -> None:
    deck = w.kits[body.kit].deck
    for number in range(deck.stream_count):
        begin_pass(w.now, body.caster.cursors[number], deck.streams[number], deck.shuffles)
        w.sides[body.place].next_cast = 0
