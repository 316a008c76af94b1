import math

import numpy as np
import pytest
from pytest import approx

from battle.engine.maths import direction
from battle.simulator import A, B, EventKind, Outcome
from tests.battle.engine.scenes import duel, events, gun, hits, steps

RUNNER = {"wheel": {"move_speed": 6}}
LEFT, UP = (math.pi, 0), (math.pi / 2, 0)


def test_the_kernels_trigonometry_is_as_good_as_float32():
    for angle in np.linspace(-4, 13, 1001, dtype=np.float32):
        assert direction(angle) == approx((math.cos(angle), math.sin(angle)), abs=4e-7)


def test_a_duel_in_which_nothing_happens_is_a_draw_at_three_minutes():
    recording = duel()
    assert (recording.outcome, recording.ticks) == (Outcome.DRAW, 180 * 60)


def test_a_double_knockout_is_a_draw():
    recording = duel(tuning={"spin_drain_idle_per_sec": 70})
    assert (recording.outcome, recording.ticks) == (Outcome.DRAW, math.ceil(100 / 70 * 60))


@pytest.mark.parametrize("flaw", [{"shaft": {"spin_efficiency": 0}}, {"screw": {"spin_hp_max_add": -100}}])
def test_a_top_with_no_efficiency_or_no_hp_loses_on_the_first_tick(flaw):
    recording = duel(flaw)
    assert (recording.outcome, recording.ticks) == (Outcome.B_WINS, 1)


def test_idle_drain_ignores_damage_multipliers():
    recording = duel({"screw": {"damage_in_mult": 5}}, tuning={"spin_drain_idle_per_sec": 2})
    assert recording.frames_of(A)["hp"][60] == approx(98, abs=1e-3)


def test_the_wall_reflects_damps_and_hurts():
    recording = duel({"wheel": {"move_speed": 6, "radius": 1.25}}, angles=LEFT, tuning={"wall_bounce_damping": 0.5})
    assert hits(recording)[0] == (78, 0.3)  # 7.75 m at 0.1 m a tick.
    assert recording.frames_of(A)["x"][[78, 88]] == approx([-10.75, -10.25], abs=1e-4)


def test_obstacles_met_together_cost_once():
    recording = duel(RUNNER, angles=LEFT, items=[(-6, 0.5, "Obstacle"), (-6, -0.5, "Obstacle")])
    assert hits(recording, until=30) == [(16, 2)]  # They touch 1.467 m short of x = -6.
    assert recording.frames_of(A)["x"][30] > recording.frames_of(A)["x"][16]


def test_shots_fly_over_obstacles():
    assert hits(duel({"weapon": gun()}, items=[(0, 0, "Obstacle")]), until=60) == [(7, 1)]


def test_a_speed_pad_lasts_180_ticks_counting_the_last_touch_and_does_not_stack():
    pads = [(-3, -1.5, "SpeedBoost"), (-3, -1, "SpeedBoost")]
    recording = duel({"wheel": {"move_speed": 1}}, angles=UP, items=pads, tuning={"speed_boost_factor": 2.4})
    last_touch = 14  # It reaches to y = 0.55, and tick 14 starts at 13 x 0.04.
    assert steps(recording)[[1, last_touch + 179, last_touch + 180]] * 60 == approx([2.4, 2.4, 1], abs=1e-3)


def test_a_damage_pad_boosts_only_the_top_on_it():
    pads = [(-3, 0, "DamageBoost"), (-3, 0.5, "DamageBoost")]
    recording = duel({"weapon": gun()}, {"weapon": gun()}, items=pads)
    assert (hits(recording, "a", 60), hits(recording, "b", 60)) == ([(7, 1.5)], [(7, 1)])


def test_pads_are_touched_exactly_where_they_overlap_the_top():
    random = np.random.default_rng(1)
    places = np.unique(random.integers(-16, 17, (60, 2)), axis=0) / 2
    for radius in (0.05, 0.7, 1.3):
        top = {"wheel": {"move_speed": 7, "radius": radius, "spin_hp_max": 1000}}
        frames = duel(top, angles=(1, 0), items=[(x, y, "DamageBoost") for x, y in places]).frames_of(A)
        gaps = np.hypot(frames["x"][:-1, None] - places[:, 0], frames["y"][:-1, None] - places[:, 1]).min(axis=1)
        clear = np.abs(gaps - radius - 0.25) > 1e-5
        assert frames["empowered"].any()
        assert np.array_equal(frames["empowered"][1:][clear], (gaps < radius + 0.25)[clear])


def test_gravity_turns_a_top_without_changing_its_speed():
    frame = duel(RUNNER, angles=UP, items=[(0, 0, "GravityDevice")]).frames_of(A)[1]
    assert (frame["x"] + 3, frame["y"]) == approx(np.array([0.05, 0.95]) / math.hypot(0.05, 0.95) * 0.1, abs=1e-6)


def test_a_clash_hurts_by_closing_speed_and_bounces_by_mass():
    light, heavy = {**RUNNER, "shaft": {"stability": 0}}, {"shaft": {"stability": 2}, "wheel": {"radius": 1.25}}
    recording = duel(light, heavy)
    assert hits(recording, until=40) == [(35, 3), (35, 3)]
    assert events(recording, EventKind.CLASH)[0]["value"] == approx(6)
    # Masses 1 and 3, fully elastic: both leave at half the speed.
    assert (steps(recording, A)[40], steps(recording, B)[40]) == approx((0.05, 0.05), abs=1e-5)


def test_damage_is_multiplied_by_both_screws():
    a, b = {"weapon": gun(), "screw": {"damage_out_mult": 3}}, {"screw": {"damage_in_mult": 0.5}}
    assert hits(duel(a, b), until=60) == [(7, 1.5)]
