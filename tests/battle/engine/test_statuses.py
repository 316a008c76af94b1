import math

import numpy as np
import pytest
from pytest import approx

from battle.simulator import B, Budget, EventKind
from tests.battle.engine.content import starter_catalogue
from tests.battle.engine.scenes import (
    ONCE,
    actions,
    bolt,
    budgets,
    duel,
    dummy,
    events,
    gun,
    hits,
    modifier,
    steps,
    zone,
)
from workshop.specs.enums import DamageType, Stacking, StatusType

THRICE = {"recharge_time": 60}


def status(**values):
    return [{"id": "status", "index": 1, "duration": 0.5, **values}]


def afflicted(b, **values):
    """B takes the status on tick 2."""
    a = {"deck": [zone(status=1, damage=0, lifetime=0)], "core": ONCE}
    return duel(a, b, status=status(**values), angles=(0, math.pi / 2))


@pytest.mark.parametrize(
    ("stacking", "stack_seconds"),
    [
        (Stacking.REFRESH, 3),  # From the first hit to two seconds after the third.
        (Stacking.INTENSITY, 0.5 + 2 * 2.5),  # The second stack is the last, and the third hit only restarts.
        (Stacking.INDEPENDENT, 3 + 2),  # The third hit restarts the oldest timer.
    ],
)
def test_stacking(stacking, stack_seconds):
    burn = status(duration=2, damage_per_second=6, stacking=stacking, max_stacks=2)
    run = dummy([bolt(status=1, damage=0)] * 3, THRICE, status=burn)
    assert run.dps * run.seconds == approx(6 * stack_seconds, abs=0.21)
    assert events(run.recording, EventKind.DAMAGE_OVER_TIME)["value"].sum() == approx(run.dps * run.seconds)


def test_movement_factor():
    recording = afflicted({"wheel": {"move_speed": 6, "accel": 1000}}, move_factor=0.25)
    assert steps(recording, B)[[2, 3, 32, 33]] * 60 == approx([6, 1.5, 1.5, 6], abs=1e-3)


def test_fire_rate_factor():
    recording = afflicted({"weapon": gun(fire_rate=2)}, fire_rate_factor=0.625, duration=1)
    assert events(recording, EventKind.FIRE)["tick"][:4].tolist() == [1, 31, 80, 110]


def test_stopping_attacks_stops_casts_too():
    recording = afflicted({"deck": [bolt()], "core": {"cast_delay": 0, "recharge_time": 0}}, stops_attacks=True)
    assert [tick for tick, spell in actions(recording, until=33) if spell == "bolt"] == [1, 2, 33]


@pytest.mark.parametrize(("is_control", "ticks"), [(True, 30), (False, 49)])
def test_control_reduction_shortens_only_control(is_control, ticks):
    recording = afflicted({"wheel": {"control_reduction": 0.375}}, duration=0.8, is_control=is_control)
    assert np.count_nonzero(recording.frames_of(B)["statuses"][:200]) == ticks


@pytest.mark.parametrize(("only", "expected"), [(None, [1, 2, 4]), (DamageType.FIRE, [1, 1, 4])])
def test_amplification_multiplies_for_each_stack(only, expected):
    vuln = status(duration=5, damage_taken_mul=2, damage_taken_type=only, stacking=Stacking.INTENSITY)
    deck = [bolt(status=1), bolt(status=1), bolt("fire", damage_type=DamageType.FIRE)]
    assert [lost for _tick, lost in hits(dummy(deck, THRICE, status=vuln).recording)] == expected


def test_too_many_timers_are_reported():
    statuses = [{"id": f"s{n}", "index": n, "stacking": Stacking.INDEPENDENT, "max_stacks": 16} for n in range(1, 6)]
    run = dummy([bolt(f"bolt{n}", status=n, count=16) for n in range(1, 6)], THRICE, status=statuses)
    assert budgets(run.recording.result) == {(Budget.STATUSES, "bolt5"): 16}


@pytest.mark.parametrize(
    ("index", "hurts", "amplifies", "slows", "stops"),
    [
        (StatusType.BURN, True, [], False, False),
        (StatusType.POISON, True, [], False, False),
        (StatusType.FREEZE, False, [], True, False),
        (StatusType.STUN, False, [], True, True),
        (StatusType.WET, False, [DamageType.LIGHTNING], False, False),
        (StatusType.OILY, False, [DamageType.FIRE], False, False),
        (StatusType.COMBO, False, list(DamageType), False, False),
        (StatusType.VULN, False, list(DamageType), False, False),
    ],
)
def test_the_starter_statuses_do_what_their_names_say(index, hurts, amplifies, slows, stops):
    bolts = [bolt(kind.name, damage_type=kind) for kind in DamageType]
    deck = [modifier(multicast=6), zone(status=index, damage=0, lifetime=0), *bolts]
    recording = dummy(deck, ONCE, status=starter_catalogue().every("status")).recording
    assert bool(len(events(recording, EventKind.DAMAGE_OVER_TIME))) == hurts
    assert [kind for kind in DamageType if hits(recording, kind.name)[0][1] > 1] == amplifies
    assert recording.frames_of(B)[5][["slowed", "stunned"]].tolist() == (slows, stops)
