"""Enemies and summons: how they come, fight and go."""

from battle.engine.constants import DT, NEVER, ONE, PATIENCE, SUMMON_KIT, TAU, ZERO, EventKind
from battle.engine.happenings import stir
from battle.engine.jit import copier, copy, full_only, full_only_inlined
from battle.engine.layout import f32
from battle.engine.maths import direction
from battle.engine.payloads import lives_on, on_end
from battle.engine.setup import BodyStats
from battle.engine.state import Body, TeamInPlay, World
from battle.engine.statuses import report_all
from battle.engine.tape import note
from battle.engine.teams import enter, new_uid
from battle.engine.weapons import attack

GOLDEN_TURN = 40503
"""0.618 of 65,536: steps of this much of a turn spread evenly however many there are."""
FOREVER = f32(1e30)
copy_body = copier(Body)


@full_only
def muster(w: World, side: TeamInPlay, stats: BodyStats, x: float, y: float) -> None:
    body = side.bodies[side.end]
    side.end += 1
    enter(w, side, body, stats, x, y)
    body.uid, body.life, body.kit = new_uid(w), FOREVER, SUMMON_KIT
    body.flank_x, body.flank_y = direction(f32(body.uid * GOLDEN_TURN & 0xFFFF) * (TAU / f32(0x10000)))
    body.patient_until = w.now.tick + PATIENCE if side.first else NEVER
    body.stats.inverse_mass = ONE / (ONE + stats.radius + stats.stability)
    stir(w)
    note(w, EventKind.SPAWN, body, stats.touch.source, body.hp, 0)


@full_only
def dismiss(w: World, side: TeamInPlay, slot: int) -> None:
    body = side.bodies[slot]
    report_all(w, body)
    on_end(w, side, body, body.stats.touch.source)
    note(w, EventKind.DEATH, body, body.stats.touch.source, ZERO, 0)
    side.end -= 1
    last = side.bodies[side.end]
    if last.listens or last.has_terms:
        copy(body, last)
    else:
        copy_body(body, last)
        for place in range(last.affliction_count):
            copy(body.afflictions[place], last.afflictions[place])
    stir(w)


@full_only
def clear_fallen(w: World, side: TeamInPlay) -> None:
    for slot in range(side.end - 1, 0, -1):
        if side.bodies[slot].hp <= ZERO:
            dismiss(w, side, slot)


@full_only_inlined
def arm_minions(w: World, side: TeamInPlay, foes: TeamInPlay) -> None:
    """Summons have no weapons, and only a side without a top has enemies."""
    for slot in range(1, side.end if side.first else 1):
        attack(w, side, foes, side.bodies[slot], False, False)


@full_only_inlined
def age_minions(w: World, side: TeamInPlay) -> None:
    for slot in range(side.end - 1, 0, -1):
        body = side.bodies[slot]
        body.life -= DT
        if body.hp <= ZERO or (body.life <= ZERO and not lives_on(w, side, body, body.stats.touch.source)):
            dismiss(w, side, slot)
