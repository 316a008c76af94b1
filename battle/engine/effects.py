"""The effects of the traits that fired in one round, applied kind by kind so that neither side's come first."""

from battle.engine import constants as c
from battle.engine.changes import settle_mana
from battle.engine.constants import ONE, ZERO, EventKind
from battle.engine.happenings import queue_event, stir
from battle.engine.jit import called, copy, inlined
from battle.engine.maths import unit
from battle.engine.setup import PackedTrait
from battle.engine.state import Fighter, Firing, World
from battle.engine.statuses import afflict, cleanse
from battle.engine.tape import note, tally_amount
from battle.engine.teams import slot_of
from battle.engine.wounds import wound


@inlined
def heal(w: World, body: Fighter, trait: PackedTrait, value: float) -> None:
    hp = min(body.stats.hp, body.hp + value)
    if hp > body.hp and (body.hp > ZERO or trait.event == c.FALL) and not body.mourned:
        gain, body.hp = hp - body.hp, hp
        copy(body.killer, w.hazard.cause)
        w.sides[body.place].regained += gain if body.is_top else ZERO
        tally_amount(w, trait.source, c.HEALED, gain)
        note(w, EventKind.HEAL, body, trait.source, gain, 0)


@inlined
def shield(w: World, body: Fighter, trait: PackedTrait, value: float) -> None:
    before, body.shield = body.shield, max(ZERO, min(body.shield + value, c.MOST_DAMAGE))
    if body.shield > before:
        body.shield_source = trait.source
        tally_amount(w, trait.source, c.SHIELDED, body.shield - before)
    if body.shield != before:
        note(w, EventKind.SHIELD, body, trait.source, body.shield - before, 0)


@inlined
def push(w: World, body: Fighter, firing: Firing) -> None:
    """A pull ends where the rims meet."""
    x, y, apart = unit(body.x - firing.x, body.y - firing.y)
    gap = max(ZERO, apart - firing.rim - body.stats.radius)
    distance = max(-gap, firing.value * body.stats.control * body.stats.inverse_mass)
    body.push_x += x * distance
    body.push_y += y * distance
    w.now.pushed = True


@inlined
def apply(w: World, body: Fighter, firing: Firing) -> None:
    trait, blow = w.kits[firing.kit].traits[firing.number], w.blow
    if firing.effect == c.HEAL:
        heal(w, body, trait, firing.value)
    elif firing.effect == c.SHIELD:
        shield(w, body, trait, firing.value)
    elif firing.effect == c.GIVE_MANA:
        settle_mana(w, body, firing.value)
    elif firing.effect == c.PUSH:
        push(w, body, firing)
    elif firing.effect == c.CLEANSE:
        cleanse(w, body, trait.blow.status)
    else:
        copy(blow, trait.blow)
        blow.cause.owner, blow.cause.depth = -1 if firing.is_own else firing.owner, firing.depth
        blow.power = ONE if firing.is_own else firing.power
        if firing.effect == c.AFFLICT:
            afflict(w, body, blow)
        elif firing.value > ZERO:
            lost = wound(w, body, firing.value * blow.power, blow)
            if body.listens >> c.HURT & 1 and lost > ZERO and not firing.is_own:
                queue_event(w, body.place, body.uid, c.HURT, firing.owner, lost, blow.cause)


@called
def apply_all(w: World) -> None:
    now, effect = w.now, 0
    now.rounds += 1
    while now.effects:
        for place in range(now.firing_count if now.effects & 1 else 0):
            firing = w.firings[place]
            if firing.effect == effect:
                slot = slot_of(w, w.sides[firing.place], firing.target)
                if slot >= 0:
                    apply(w, w.sides[firing.place].bodies[slot], firing)
        now.effects >>= 1
        effect += 1
    now.trait_work += 20 * now.firing_count
    now.firing_count = 0
    stir(w)
