"""Hits. All that a hit does besides damage waits for the next step, so that neither side goes first."""

from battle.engine.constants import ZERO, EventKind
from battle.engine.jit import called, inlined
from battle.engine.maths import unit
from battle.engine.setup import Blow
from battle.engine.state import Afflicted, Body, TeamInPlay, World
from battle.engine.statuses import afflict
from battle.engine.tape import note


@inlined
def hurt(w: World, body: Body, amount: float, damage_type: int, source: int) -> None:
    lost = min(body.hp, max(ZERO, amount - body.stats.armor) * body.exposure[damage_type])
    body.hp -= lost
    w.damage[source] += lost
    if lost > ZERO:
        note(w, EventKind.DAMAGE, body, source, lost, damage_type)


@called
def strike(
    w: World, side: TeamInPlay, target: Afflicted, blow: Blow, scale: float, along_x: float, along_y: float
) -> None:
    hurt(w, target, blow.damage * scale * side.power, blow.damage_type, blow.source)
    side.happened |= blow.hooks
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
        afflict(w, side, target, blow)
