"""Damage in a battle with traits: past the amplifiers and the shield, and with a note of who felled a body."""

from battle.engine import constants as c
from battle.engine.constants import ZERO, EventKind
from battle.engine.formulas import moment
from battle.engine.happenings import stir, striker
from battle.engine.jit import called, copy, inlined
from battle.engine.judging import amplify
from battle.engine.setup import Blow, BlowCause
from battle.engine.state import Fighter, World
from battle.engine.tape import note, tally_amount
from battle.engine.teams import slot_of


@inlined
def amplified(w: World, body: Fighter, amount: float, armor: float, exposure: float, cause: BlowCause) -> float:
    foes = w.sides[1 - body.place]
    if amount > ZERO and foes.listens >> c.DEALING & 1:
        dealer = slot_of(w, foes, cause.owner)
        if dealer >= 0:
            amount = amplify(w, foes.bodies[dealer], c.DEALING, body.uid, amount, cause)
    amount = max(ZERO, amount - armor) * exposure
    if amount > ZERO and body.listens >> c.TAKING & 1:
        amount = amplify(w, body, c.TAKING, striker(cause), amount, cause)
    return amount


@inlined
def soak(w: World, body: Fighter, amount: float, cause: BlowCause) -> tuple[float, float]:
    """Gives the shield lost and the HP lost."""
    if body.hurt_at != moment(w):
        body.hurt_at, body.hp_before, body.shield_before = moment(w), body.hp, body.shield
    absorbed = min(body.shield, amount)
    lost = min(body.hp, amount - absorbed)
    body.shield -= absorbed
    body.hp -= lost
    if absorbed > ZERO:
        tally_amount(w, body.shield_source, c.PREVENTED, absorbed)
    if body.hp <= ZERO < lost:
        body.last_damage = absorbed + lost
        copy(body.killer, cause)
        w.now.falling, w.now.due = True, 0
    return absorbed, lost


@called
def wound(w: World, body: Fighter, amount: float, blow: Blow) -> float:
    """Gives what the body lost, of shield and HP together."""
    amount = amplified(w, body, amount, body.stats.armor, body.exposure[blow.damage_type], blow.cause)
    absorbed, lost = soak(w, body, amount, blow.cause)
    w.damage[blow.source] += lost
    if blow.credit:
        tally_amount(w, blow.credit, c.DEALT, absorbed + lost)
    if absorbed > ZERO:
        note(w, EventKind.ABSORB, body, blow.source, absorbed, blow.damage_type)
    if lost > ZERO:
        note(w, EventKind.DAMAGE, body, blow.source, lost, blow.damage_type)
    stir(w)
    return absorbed + lost
