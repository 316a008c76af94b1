"""Whether a trait fires for the event in `w.happening`, and the amplifiers, which must be asked on the spot."""

from battle.engine import constants as c
from battle.engine.constants import ONE, ZERO, EventKind
from battle.engine.formulas import bounded, evaluate, stacks_of
from battle.engine.jit import called, copy, inlined
from battle.engine.maths import random_share
from battle.engine.setup import BlowCause, Kit, PackedTrait
from battle.engine.state import Fighter, TraitState, World
from battle.engine.tape import note, tally_amount
from battle.engine.teams import nearest_standing, slot_of

UNCONCERNED = -1
AT_ONCE = 1 << c.ALWAYS | 1 << c.START | 1 << c.INTERVAL | 1 << c.FALL
"""The events that a status answers on the very tick that it is put on."""


@inlined
def kit_in_layer(w: World, body: Fighter, layer: int) -> int:
    """A body's traits lie in two layers: its own, and those of statuses."""
    return c.STATUS_KIT + w.sides[body.place].contender if layer else body.kit


@inlined
def verdict_on(w: World, kit: Kit, trait: PackedTrait, state: TraitState, body: Fighter, other: Fighter) -> int:
    """FIRED, why not, or UNCONCERNED where the event is not this trait's."""
    now, cause = w.now, w.happening.cause
    now.trait_work += 10
    now.last_trait = trait.source
    if (
        (trait.maker and trait.maker != cause.maker)
        or (trait.modifiers and not trait.modifiers & cause.modifiers)
        or (trait.event == c.START and trait.holder != w.happening.status)
        or (trait.holder and not stacks_of(w, body, trait.holder, not AT_ONCE >> trait.event & 1))
    ):
        return UNCONCERNED
    # Or else any trait that casts on a hit would feed on its own shots.
    if trait.effect == c.FREE_CAST and trait.event == c.HIT and cause.depth and not trait.maker:
        return UNCONCERNED
    if trait.uses and state.fired >= trait.uses:
        return c.USED_UP
    if trait.event != c.ALWAYS and state.ready > now.tick:
        return c.COOLING
    if now.trait_work > c.WORK and now.meddling:
        return c.OVER_BUDGET
    if trait.condition.end and evaluate(w, kit, trait, trait.condition, body, other) == ZERO:
        return c.UNMET
    return c.UNLUCKY if trait.chance < ONE and random_share(now) >= trait.chance else c.FIRED


@inlined
def value_of(w: World, kit: Kit, trait: PackedTrait, body: Fighter, other: Fighter) -> float:
    scale = evaluate(w, kit, trait, trait.scale, body, other) if trait.scale.end else ONE
    return max(-c.MOST_DAMAGE, min(trait.amount * scale, c.MOST_DAMAGE))


@inlined
def spend(w: World, trait: PackedTrait, state: TraitState, body: Fighter, value: float, target: int) -> None:
    state.ready = w.now.tick + trait.cooldown_ticks
    state.fired += 1
    if trait.hook < 0:
        note(w, EventKind.TRAIT, body, trait.source, value, target)


@inlined
def other_slot(w: World, body: Fighter, uid: int) -> int:
    """The body on the far side of an event, or else the nearest enemy; or -1."""
    foes = w.sides[1 - body.place]
    slot = slot_of(w, foes, uid)
    return slot if slot >= 0 else nearest_standing(w, foes, body)


@called
def amplify(w: World, body: Fighter, event: int, other_uid: int, amount: float, cause: BlowCause) -> float:
    other = w.sides[1 - body.place].bodies[max(0, other_slot(w, body, other_uid))]
    w.happening.damage = amount
    copy(w.happening.cause, cause)
    for layer in range(1 + body.has_status_traits):
        kit = w.kits[kit_in_layer(w, body, layer)]
        for number in range(kit.index.starts[event], kit.index.starts[event + 1]):
            trait, state = kit.traits[number], body.states[layer * c.TRAITS + number]
            verdict = verdict_on(w, kit, trait, state, body, other)
            if verdict != UNCONCERNED:
                w.tallies[trait.source * c.TALLIES + verdict] += 1
            if verdict == c.FIRED:
                factor = max(ZERO, value_of(w, kit, trait, body, other))
                spend(w, trait, state, body, factor, other.uid if event == c.DEALING else body.uid)
                before, amount = amount, bounded(amount * factor)
                tally_amount(w, trait.source, c.DEALT if amount > before else c.PREVENTED, abs(amount - before))
    return amount
