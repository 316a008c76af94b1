import math

import numpy as np
import pytest
from pytest import approx

from battle.simulator import A, B, Budget, EventKind
from tests.battle.engine.scenes import blade, budgets, duel, events, gun, hits, steps

ASIDE = (0, math.pi / 2)


@pytest.mark.parametrize(("cooldown", "ticks"), [(0.5, 30), (0.8, 49), (0, 1)])
def test_timers_count_down_in_float32(cooldown, ticks):
    assert hits(duel(blade(hit_cooldown=cooldown)))[:2] == [(1, 1), (1 + ticks, 1)]


@pytest.mark.parametrize(("reach", "count"), [(3.39, 0), (3.41, 1)])
def test_a_blade_reaches_past_both_rims(reach, count):
    assert len(hits(duel(blade(hitbox_radius=reach)), until=60)) == count


def test_hits_per_rotation_are_capped():
    a = {**blade(hit_cooldown=0, max_hits_per_rotation=2, spin_rate_multiplier=3), "wheel": {"move_speed": 1}}
    # The blade turns 0.1 rad a tick.
    assert [tick for tick, _lost in hits(duel(a, angles=(math.pi, 0)), until=100)] == [1, 2, 63, 64]


def test_melee_damage_can_grow_with_speed():
    recording = duel({**blade(), "wheel": {"move_speed": 4}}, tuning={"melee_speed_scale_k": 0.5})
    assert hits(recording)[0] == (1, 3)


def test_a_stun_stops_moving_and_attacking_and_then_pace_returns_at_accel():
    b = {"wheel": {"move_speed": 6, "accel": 12}, "weapon": gun(fire_rate=60, projectile_damage=0)}
    recording = duel(blade(hit_control="Stun", hit_control_duration=0.5), b, angles=ASIDE)
    assert steps(recording, B)[[1, 2, 31, 32, 46, 61, 70]] * 60 == approx([6, 0, 0, 0.2, 3, 6, 6], abs=1e-3)
    assert events(recording, EventKind.FIRE)["tick"][:2].tolist() == [1, 32]


def test_tops_that_stun_each_other_on_one_tick_both_land_their_hit():
    stunner = blade(hit_control="Stun")
    assert hits(duel(stunner, stunner), until=1) == [(1, 1), (1, 1)]


def test_a_slow_takes_its_ratio_for_a_time_that_control_reduction_shortens():
    a = blade(hit_control="Slow", hit_control_duration=1, hit_control_ratio=0.75)
    recording = duel(a, {"wheel": {"move_speed": 6, "accel": 1000, "control_reduction": 0.5}}, angles=ASIDE)
    assert steps(recording, B)[[2, 31, 32]] * 60 == approx([1.5, 1.5, 6], abs=1e-3)


@pytest.mark.parametrize(("distance", "reduction", "x"), [(3, 0, 5), (3, 0.5, 4), (50, 0, 10.7)])
def test_knockback_is_divided_by_mass_and_stops_at_the_wall(distance, reduction, x):
    a = blade(hit_control="Knockback", hit_control_distance=distance)
    assert duel(a, {"screw": {"control_reduction": reduction}}).frames_of(B)["x"][1] == approx(x)


def test_a_shot_can_stun_and_knock_back():
    frames = duel({"weapon": gun(control_duration=0.5, knockback_distance=1.5)}).frames_of(B)[:100]
    assert frames["x"][[6, 7]] == approx([3, 4])
    assert np.flatnonzero(frames["stunned"]).tolist() == list(range(8, 38))


@pytest.mark.parametrize(("count", "angles"), [(3, [-0.5, 0, 0.5]), (1, [-0.5]), (0, [-0.5])])
def test_a_burst_leaves_the_rim_in_an_even_fan(count, angles):
    things = duel({"weapon": gun(burst_count=count, spread_angle=1)}).things
    shots = things[things["tick"] == 1]
    assert np.arctan2(shots["vy"], shots["vx"]) == approx(angles, abs=1e-6)
    assert np.hypot(shots["x"] + 3, shots["y"]) == approx(1.3)


def test_a_gun_fires_at_least_every_ten_seconds():
    assert np.diff(events(duel({"weapon": gun(fire_rate=0)}), EventKind.FIRE)["tick"]) == approx(600, abs=1)


def test_a_shot_can_still_hit_on_the_tick_that_it_expires():
    assert hits(duel({"weapon": gun(lifetime=5.5 / 60)}), until=60) == [(7, 1)]
    assert hits(duel({"weapon": gun(lifetime=4.5 / 60)})) == []


def test_the_fastest_shot_hits_the_smallest_top():
    a = {"weapon": gun(projectile_speed=1000, projectile_radius=0, aim_mode="SeekNearestTarget")}
    assert hits(duel(a, {"wheel": {"radius": 0.01}}), until=60) == [(2, 1)]


def test_a_full_pool_names_the_weapon():
    recording = duel({"weapon": gun(fire_rate=60, burst_count=64, projectile_speed=0, lifetime=60)})
    assert np.bincount(recording.things["tick"]).max() == 512
    assert budgets(recording.result)[Budget.POOL, "a"] > 0
    assert recording.truncated and recording.ticks < recording.result.ticks[0]
    assert len(recording.frames_of(A)) == recording.ticks + 1


def test_a_weapon_has_a_damage_type_and_a_status():
    wet = {"id": "wet", "index": 4, "duration": 60, "damage_taken_mul": 3, "damage_taken_type": 3}
    for damage_type, second in ((3, 3), (2, 1)):
        recording = duel(blade(hit_cooldown=0.5, damage_type=damage_type, status=4), status=[wet])
        assert hits(recording, until=31) == [(1, 1), (31, second)]
