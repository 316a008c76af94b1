"""The loop: one tick after another, in the order that the rules give."""

from battle.engine.casting import cast_spells
from battle.engine.constants import ZERO
from battle.engine.contact import bounce, clash, overlap
from battle.engine.jit import inlined, is_full
from battle.engine.minions import age_minions, arm_minions
from battle.engine.motion import knock_back, move_minions, move_top, steer_minions
from battle.engine.state import Side, World
from battle.engine.teams import has_top, slots
from battle.engine.things import fly_shots, pulse_zones
from battle.engine.weapons import attack


@inlined
def has_minions(w: World) -> bool:
    return is_full(w) and w.sides[0].end + w.sides[1].end > 2


@inlined
def fallen(w: World, side: Side) -> bool:
    return has_top(w, side) and side.bodies[0].hp <= ZERO


@inlined
def hit(w: World, side: Side, foes: Side) -> None:
    fly_shots(w, side, foes)
    if is_full(w) and side.zone_count:
        pulse_zones(w, side, foes)
    if has_top(w, side):
        attack(w, side, foes, side.bodies[0], True)


@inlined
def tick(w: World) -> None:
    left, right = w.sides[0], w.sides[1]
    w.now.tick += 1
    crowded = has_minions(w)
    if crowded:
        steer_minions(w, left, right)
        steer_minions(w, right, left)
    move_top(w, left, right)
    if has_top(w, right):
        move_top(w, right, left)
    if crowded:
        move_minions(w, left, right)
        move_minions(w, right, left)

    for one in slots(w, left):
        for other in slots(w, right):
            if overlap(left.bodies[one], right.bodies[other]):
                clash(w, left.bodies[one], right.bodies[other])
    hit(w, left, right)
    hit(w, right, left)
    if crowded:
        arm_minions(w, left, right)
        arm_minions(w, right, left)
        age_minions(w, left)
        age_minions(w, right)
    cast_spells(w, left, right)
    cast_spells(w, right, left)

    if w.now.touching:
        bounce(w)
    if w.now.pushed:
        knock_back(w, left)
        knock_back(w, right)
        w.now.pushed = False


@inlined
def advance(w: World, until: int) -> None:
    """Runs to a tick, or until a top falls or the last enemy does."""
    right = w.sides[1]
    had_foes = right.end > right.first
    while w.now.tick < until:
        tick(w)
        if fallen(w, w.sides[0]) or fallen(w, right) or (is_full(w) and had_foes and right.end == right.first):
            return
