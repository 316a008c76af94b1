"""Formulas, run from their postfix steps."""

import math

from battle.engine import constants as c
from battle.engine.constants import MOST_NUMBER, ONE, ZERO
from battle.engine.jit import called, inlined, is_full
from battle.engine.layout import f32
from battle.engine.setup import Kit, PackedTrait, Span
from battle.engine.state import Afflicted, Fighter, World
from battle.engine.teams import mana_now, slots

TICKS = f32(c.TICKS_PER_SECOND)


@inlined
def moment(w: World) -> int:
    """The hits of a tick are one moment, and so is each round of effects."""
    return w.now.tick + w.now.rounds


@inlined
def stacks_of(w: World, body: Afflicted, status: int, earlier: bool) -> int:
    stacks = 0
    for place in range(body.affliction_count if is_full(w) else 0):
        affliction = body.afflictions[place]
        if affliction.status == status:
            stacks += affliction.acting if earlier else affliction.stacks
        w.now.trait_work += 1
    return stacks


@inlined
def reading(w: World, op: int, body: Fighter, other: Fighter, trait: PackedTrait) -> float:
    """An amplifier is asked in the midst of the hits, so it reads what was there before any of them."""
    earlier = trait.effect == c.AMPLIFY
    undone = earlier and body.hurt_at == moment(w)
    hp = body.hp_before if undone else body.hp
    if op == c.HP_SHARE:
        return hp / body.stats.hp if hp > ZERO else ZERO
    if op == c.DAMAGE:
        return w.happening.damage
    if op == c.HP:
        return hp
    if op == c.HP_MAX:
        return body.stats.hp
    if op == c.SHIELD_LEFT:
        return body.shield_before if undone else body.shield
    if op == c.MANA:
        return mana_now(w, body)
    if op == c.SPEED:
        return body.speed * body.boost * body.pace
    if op == c.STACKS or op == c.STACKS_BEFORE:
        return f32(stacks_of(w, body, trait.blow.status, earlier or op == c.STACKS_BEFORE))
    if op == c.SECONDS:
        return f32(w.now.tick) / TICKS
    if op == c.DISTANCE:
        # With no enemy on the field, the other is a blank body.
        dx, dy = other.x - body.x, other.y - body.y
        return math.sqrt(dx * dx + dy * dy) if other.stats.radius > ZERO else ZERO
    foes, count = w.sides[1 - body.place], 0
    for slot in slots(w, foes):
        count += foes.bodies[slot].hp > ZERO or (earlier and foes.bodies[slot].hurt_at == moment(w))
    w.now.trait_work += foes.end
    return f32(count)


@inlined
def combined(op: int, one: float, other: float) -> float:
    if op == c.ADD:
        return one + other
    if op == c.SUBTRACT:
        return one - other
    if op == c.MULTIPLY:
        return one * other
    if op == c.DIVIDE:
        return one / other if other != ZERO else ZERO
    if op == c.MIN:
        return min(one, other)
    if op == c.MAX:
        return max(one, other)
    if op == c.LESS:
        holds = one < other
    elif op == c.AT_MOST:
        holds = one <= other
    elif op == c.GREATER:
        holds = one > other
    elif op == c.AT_LEAST:
        holds = one >= other
    elif op == c.EQUAL:
        holds = one == other
    elif op == c.UNEQUAL:
        holds = one != other
    elif op == c.AND:
        holds = one != ZERO and other != ZERO
    else:
        holds = one != ZERO or other != ZERO
    return ONE if holds else ZERO


@inlined
def bounded(value: float) -> float:
    """Two such numbers have a finite product, and an infinite quotient is cut back at once."""
    return value if abs(value) <= MOST_NUMBER else MOST_NUMBER if value > ZERO else -MOST_NUMBER


@called
def evaluate(w: World, kit: Kit, trait: PackedTrait, formula: Span, body: Fighter, other: Fighter) -> float:
    """An empty formula gives 1."""
    value, depth = ONE, 0
    for place in range(formula.start, formula.end):
        step = kit.formulas[place]
        if step.op < c.NEGATE:
            w.stack[depth] = value
            depth += 1
            subject = other if step.of_other else body
            value = step.number if step.op == c.NUMBER else reading(w, step.op, subject, other, trait)
        elif step.op >= c.ADD:
            depth -= 1
            value = combined(step.op, w.stack[depth], value)
        else:
            value = -value if step.op == c.NEGATE else abs(value) if step.op == c.ABS else f32(value == ZERO)
        value = bounded(value)
    w.now.trait_work += 2 * (formula.end - formula.start)
    return value
