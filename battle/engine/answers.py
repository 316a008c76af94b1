"""A body's traits answer an event: each that fires picks its targets, and its effects wait for the rest."""

from battle.engine import constants as c
from battle.engine.changes import change_stat
from battle.engine.constants import Budget
from battle.engine.jit import called, copy, inlined, is_full
from battle.engine.judging import UNCONCERNED, kit_in_layer, other_slot, spend, value_of, verdict_on
from battle.engine.setup import PackedTrait
from battle.engine.state import Fighter, TraitState, World
from battle.engine.tape import meet_budget
from battle.engine.teams import is_standing, nearest_standing, slot_of, slots


@called
def aim_at(
    w: World, body: Fighter, other: Fighter, target: Fighter, kit: int, number: int, trait: PackedTrait, value: float
) -> None:
    now, side = w.now, w.sides[body.place]
    if trait.effect == c.CHANGE:
        change_stat(w, target, trait, kit * c.TRAITS + number, value)
        return
    is_cast = is_full(w) and trait.effect == c.FREE_CAST
    if side.free_cast_count == c.FREE_CASTS if is_cast else now.firing_count == c.QUEUE:
        meet_budget(w, Budget.TRAIT_ROOM, trait.source, 1)
        return
    if is_cast:
        # In the order of the traits, whichever event came first.
        place = side.free_cast_count
        while place and (side.free_casts[place - 1].kit, side.free_casts[place - 1].number) > (kit, number):
            copy(side.free_casts[place], side.free_casts[place - 1])
            place -= 1
        firing = side.free_casts[place]
        side.free_cast_count += 1
        side.next_cast = 0
    else:
        firing = w.firings[now.firing_count]
        now.firing_count += 1
        now.effects |= 1 << trait.effect
    firing.effect, firing.kit, firing.number, firing.value = trait.effect, kit, number, value
    firing.place, firing.target, firing.is_own = target.place, target.uid, target.uid == body.uid
    firing.owner, firing.depth = body.uid, w.happening.cause.depth + 1
    firing.power = body.stats.touch.power if side.first else side.power
    origin = other if firing.is_own and trait.effect == c.PUSH else body
    firing.x, firing.y, firing.rim = origin.x, origin.y, origin.stats.radius
    firing.aim_x, firing.aim_y = target.x, target.y


@inlined
def fire_trait(w: World, body: Fighter, slot: int, kit: int, number: int, trait: PackedTrait, value: float) -> int:
    """Gives the uid of its first target, or -1 if it has none. `slot` is the other's."""
    foes = w.sides[1 - body.place]
    other = foes.bodies[max(0, slot)]
    if trait.effect == c.FREE_CAST:
        if body.silenced and trait.event != c.FALL:
            return -1
        if trait.target == c.SELF and nearest_standing(w, foes, body) < 0:
            return -1
    if trait.target == c.SELF and (slot >= 0 or trait.effect != c.PUSH):
        aim_at(w, body, other, body, kit, number, trait, value)
        return body.uid
    if slot >= 0 and trait.target == c.NEXT:
        slot = nearest_standing(w, foes, other)
    if slot < 0:
        return -1
    if trait.target <= c.NEXT:
        aim_at(w, body, other, foes.bodies[slot], kit, number, trait, value)
        return foes.bodies[slot].uid
    centre, first = body if trait.target == c.AROUND else other, -1
    w.now.trait_work += 4 * foes.end
    for place in slots(w, foes):
        foe = foes.bodies[place]
        dx, dy = foe.x - centre.x, foe.y - centre.y
        if dx * dx + dy * dy <= trait.radius * trait.radius and is_standing(foe):
            aim_at(w, body, other, foe, kit, number, trait, value)
            first = foe.uid if first < 0 else first
    return first


@inlined
def look_again(w: World, trait: PackedTrait, state: TraitState, verdict: int) -> None:
    """For `always` and `interval`, whose events are reviews: says when the next is needed."""
    now = w.now
    if trait.event == c.INTERVAL and verdict == c.UNLUCKY:
        state.ready = now.tick + trait.cooldown_ticks
    if trait.event == c.INTERVAL and state.ready > now.tick:
        due = state.ready
    elif verdict == c.NO_TARGET and trait.effect == c.FREE_CAST:
        due = now.tick + 1
    else:
        now.watching = True
        late = now.tick % trait.beat
        # The look just after the beat makes `seconds > 5` as prompt as `seconds >= 5`.
        due = now.tick + (1 if trait.reads_clock and late == 0 else trait.beat - late)
    now.next_review = min(now.next_review, due)


@called
def answer(w: World, body: Fighter) -> None:
    now, event = w.now, w.happening.event
    slot = other_slot(w, body, w.happening.other)
    other = w.sides[1 - body.place].bodies[max(0, slot)]
    for layer in range(1 + body.has_status_traits):
        kit_number = kit_in_layer(w, body, layer)
        kit = w.kits[kit_number]
        for number in range(kit.index.starts[event], kit.index.starts[event + 1]):
            trait, state = kit.traits[number], body.states[layer * c.TRAITS + number]
            if not w.happening.effects >> trait.effect & 1:
                continue
            if event == c.INTERVAL and now.tick == 0:
                state.ready = 1
            verdict = verdict_on(w, kit, trait, state, body, other)
            if verdict == UNCONCERNED:
                continue
            is_news = event != c.INTERVAL or (verdict != c.COOLING and verdict != c.USED_UP)
            if verdict == c.FIRED and w.happening.cause.depth >= c.CHAIN:
                verdict = c.OVER_BUDGET
                meet_budget(w, Budget.TRAIT_CHAIN, trait.source, 1)
            if verdict == c.FIRED:
                value = value_of(w, kit, trait, body, other)
                target = fire_trait(w, body, slot, kit_number, number, trait, value)
                is_news = target < 0 or event != c.ALWAYS or not state.fired or state.ready != now.review - 1
                if target < 0:
                    verdict = c.NO_TARGET
                elif is_news:
                    spend(w, trait, state, body, value, target)
                if event == c.ALWAYS and target >= 0:
                    state.ready = now.review
            w.tallies[trait.source * c.TALLIES + verdict] += is_news
            if (event == c.ALWAYS or event == c.INTERVAL) and verdict != c.USED_UP:
                look_again(w, trait, state, verdict)


@called
def answer_all(w: World, effects: int) -> None:
    """Only the traits whose effects have a bit. The events stay queued for the others."""
    happening = w.happening
    for place in range(w.now.happening_count):
        copy(happening, w.happenings[place])
        happening.effects &= effects
        w.happenings[place].effects &= ~effects
        slot = slot_of(w, w.sides[happening.place], happening.uid)
        if slot >= 0 and happening.effects:
            answer(w, w.sides[happening.place].bodies[slot])
