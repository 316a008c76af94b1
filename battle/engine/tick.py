"""The loop: one tick after another, in the order that the rules give."""

from battle.engine.casting import cast_spells
from battle.engine.constants import ZERO
from battle.engine.contact import bounce, clash, overlap
from battle.engine.flight import guide_shots
from battle.engine.floor import read_floor
from battle.engine.hazards import take_harm
from battle.engine.jit import called, full_only, inlined, is_full
from battle.engine.minions import age_minions, arm_minions
from battle.engine.motion import knock_back, move_minions, move_top, steer_minions
from battle.engine.state import TeamInPlay, World
from battle.engine.teams import has_top, slots_of
from battle.engine.things import fly_shots, pulse_zones
from battle.engine.traits import resolve_traits
from battle.engine.weapons import attack


@inlined
def fallen(w: World, side: TeamInPlay) -> bool:
    return has_top(w, side) and side.bodies[0].hp <= ZERO


@inlined
def hit(w: World, side: TeamInPlay, foes: TeamInPlay, tops_only: bool) -> None:
    fly_shots(w, side, foes, tops_only)
    if is_full(w) and side.zone_count:
        pulse_zones(w, side, foes)
    if tops_only or has_top(w, side):
        attack(w, side, foes, side.bodies[0], True, tops_only)


@called
def play_interlude(w: World) -> None:
    """What must wait until both sides have moved."""
    w.now.interlude = False
    if w.now.harmed:
        take_harm(w)
    for place in range(2):
        if w.sides[place].guided:
            guide_shots(w, w.sides[place], w.sides[1 - place])


@inlined
def tick(w: World, tops_only: bool) -> None:
    left, right = w.sides[0], w.sides[1]
    two_tops = tops_only or has_top(w, right)
    w.now.tick += 1
    if w.has_pads:
        read_floor(w, left, left.bodies[0])
        if two_tops:
            read_floor(w, right, right.bodies[0])

    if not tops_only:
        steer_minions(w, left, right)
        steer_minions(w, right, left)
    move_top(w, left, right)
    if two_tops:
        move_top(w, right, left)
    if not tops_only:
        move_minions(w, left, right)
        move_minions(w, right, left)
    if w.now.interlude:
        play_interlude(w)

    for one in slots_of(left, tops_only):
        for other in slots_of(right, tops_only):
            if overlap(left.bodies[one], right.bodies[other]):
                clash(w, left.bodies[one], right.bodies[other])
    hit(w, left, right, tops_only)
    hit(w, right, left, tops_only)
    if not tops_only:
        arm_minions(w, left, right)
        arm_minions(w, right, left)
    if w.now.tick >= w.now.due:
        resolve_traits(w)
    if not tops_only:
        age_minions(w, left)
        age_minions(w, right)
    cast_spells(w, left, right)

    if w.now.touching:
        bounce(w)
    if w.now.pushed:
        knock_back(w, left)
        knock_back(w, right)
        w.now.pushed = False


@inlined
def tops_are_alone(w: World) -> bool:
    return not is_full(w) or w.sides[0].end + w.sides[1].end + w.sides[1].first == 2


@inlined
def run_ticks(w: World, until: int, tops_only: bool) -> None:
    left, right = w.sides[0], w.sides[1]
    had_foes = right.end > right.first
    while w.now.tick < until and tops_are_alone(w) == tops_only:
        tick(w, tops_only)
        if left.bodies[0].hp <= ZERO or (right.bodies[0].hp <= ZERO and (tops_only or has_top(w, right))):
            return
        if not tops_only and had_foes and right.end == right.first:
            return


@called
def run_tops(w: World, until: int) -> None:
    run_ticks(w, until, True)


@full_only
def run_crowd(w: World, until: int) -> None:
    run_ticks(w, until, False)


@inlined
def advance(w: World, until: int) -> None:
    """Runs to a tick at most. It stops when a top falls, or the first minion comes, or the last one goes."""
    # Two calls with a constant each, so that the common case of two lone tops is compiled on its own.
    if tops_are_alone(w):
        run_tops(w, until)
    else:
        run_crowd(w, until)
