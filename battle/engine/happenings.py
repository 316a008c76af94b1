"""Gathering the events that traits answer to. Nothing is resolved here, so that neither side goes first."""

from battle.engine import constants as c
from battle.engine.constants import ZERO, Budget
from battle.engine.jit import called, copy, inlined
from battle.engine.setup import BlowCause
from battle.engine.state import Body, Fighter, TeamInPlay, World
from battle.engine.tape import meet_budget


@inlined
def striker(cause: BlowCause) -> int:
    """The body on the far side, as the one struck sees it."""
    return cause.summon if cause.summon else cause.owner


@called
def queue_event(w: World, place: int, uid: int, event: int, other: int, damage: float, cause: BlowCause) -> bool:
    now, side = w.now, w.sides[place]
    # With hooks alone nothing is tallied, so an event that finds its hook cooling down need go no further.
    if not now.meddling and side.bodies[0].states[w.kits[side.contender].index.starts[event]].ready > now.tick:
        return False
    if now.happening_count == c.QUEUE:
        meet_budget(w, Budget.TRAIT_ROOM, now.last_trait, 1)
        return False
    queued = w.happenings[now.happening_count]
    now.happening_count += 1
    now.due = 0
    queued.event, queued.place, queued.uid, queued.other, queued.damage = event, place, uid, other, damage
    queued.status, queued.effects = 0, c.EVERY_EFFECT
    copy(queued.cause, cause)
    return True


@inlined
def announce(w: World, body: Body, event: int, damage: float) -> None:
    """An event with nobody on its far side."""
    if body.listens >> event & 1:
        queue_event(w, body.place, body.uid, event, w.hazard.cause.owner, damage, w.hazard.cause)


@inlined
def stir(w: World) -> None:
    """Something that formulas read has changed, so standing conditions are looked at in this tick."""
    if w.now.watching:
        w.now.next_review = w.now.due = 0


@called
def listen(w: World, body: Fighter, kit_number: int, first_state: int) -> None:
    """Gives a body fresh states for a kit's traits."""
    kit, now = w.kits[kit_number], w.now
    for number in range(kit.index.starts[c.EVENTS]):
        state = body.states[first_state + number]
        state.ready = state.fired = 0
    if kit.index.listens:
        now.due, now.next_review, now.last_trait = 0, 0, kit.traits[0].source
    now.meddling |= kit.index.meddles
    if kit.index.left_out:
        meet_budget(w, Budget.TRAIT_ROOM, kit.index.left_out, 1)


@called
def equip(w: World, side: TeamInPlay, body: Fighter, kit_number: int) -> None:
    """Makes a top or an enemy that has just entered the owner of its kit's blows, core and traits."""
    kit = w.kits[kit_number]
    body.kit, body.listens = kit_number, kit.index.listens
    body.stats.touch.cause.owner = body.stats.weapon.blow.cause.owner = body.uid
    copy(body.caster.core, kit.deck.core)
    body.caster.mana = kit.deck.core.mana_max
    side.listens |= body.listens
    w.now.entered |= body.listens != 0
    listen(w, body, kit_number, 0)
    announce(w, body, c.START, ZERO)
