"""Hits. All that a hit does besides damage waits for the next step, so that neither side goes first."""

from battle.engine import constants as c
from battle.engine.constants import ZERO, EventKind
from battle.engine.happenings import queue_event, striker
from battle.engine.jit import called, inlined
from battle.engine.maths import unit
from battle.engine.setup import Blow
from battle.engine.state import Fighter, TeamInPlay, World
from battle.engine.statuses import afflict
from battle.engine.tape import note
from battle.engine.wounds import wound


@inlined
def hurt(w: World, body: Fighter, amount: float, blow: Blow) -> float:
    """The short way, for a battle in which no kit meddles."""
    lost = min(body.hp, max(ZERO, amount - body.stats.armor) * body.exposure[blow.damage_type])
    body.hp -= lost
    w.damage[blow.source] += lost
    if lost > ZERO:
        note(w, EventKind.DAMAGE, body, blow.source, lost, blow.damage_type)
    return lost


@called
def strike(
    w: World, side: TeamInPlay, target: Fighter, blow: Blow, scale: float, along_x: float, along_y: float
) -> None:
    if w.now.meddling:
        lost = wound(w, target, blow.damage * scale * (blow.power if side.first else side.power), blow)
    else:
        lost = hurt(w, target, blow.damage * scale * side.power, blow)
    raised = side.listens & blow.raises
    if raised >> c.HIT & 1:
        queue_event(w, side.place, blow.cause.owner, c.HIT, target.uid, lost, blow.cause)
    if raised >> c.CLASH & 1:
        queue_event(w, side.place, blow.cause.owner, c.CLASH, target.uid, lost, blow.cause)
    if target.listens >> c.HURT & 1:
        queue_event(w, target.place, target.uid, c.HURT, striker(blow.cause), lost, blow.cause)
    control = target.stats.control
    if blow.stun + blow.slow > ZERO:
        target.hampered = True
        target.stun_timer = max(target.stun_timer, blow.stun * control)
        if blow.slow > ZERO:
            target.slow_ratio = max(blow.slow_ratio, target.slow_ratio if target.slow_timer > ZERO else ZERO)
            target.slow_timer = max(target.slow_timer, blow.slow * control)
    if blow.knockback > ZERO:
        x, y, _length = unit(along_x, along_y)
        distance = blow.knockback * control * target.stats.inverse_mass
        target.push_x += x * distance
        target.push_y += y * distance
        w.now.pushed = True
    if blow.status:
        afflict(w, target, blow)
