"""Shots that home, bounce or orbit."""

import math

import numpy as np
import pytest
from pytest import approx

from battle.simulator import A
from tests.battle.engine.scenes import ONCE, bolt, duel, gun, hits, trigger

ASIDE = math.pi
"""A single shot of this spread leaves at a right angle to the enemy."""


def path(recording, uid=2):
    return recording.things[recording.things["uid"] == uid]


@pytest.mark.parametrize(("homing", "lands"), [(0, False), (360, True)])
def test_a_homing_shot_turns_at_its_rate(homing, lands):
    recording = duel({"weapon": gun(spread_angle=ASIDE, projectile_speed=6, lifetime=5, homing=homing)})
    shot = path(recording)[:10]
    assert np.diff(np.arctan2(shot["vy"], shot["vx"])) == approx([math.radians(homing) / 60] * 9, abs=1e-5)
    assert np.hypot(shot["vx"], shot["vy"]) == approx([6] * 10)
    assert bool(hits(recording, until=300)) == lands


@pytest.mark.parametrize("bounces", [0, 1, 3])
def test_a_shot_bounces_so_often_and_then_leaves(bounces):
    weapon = gun(spread_angle=ASIDE, lifetime=9, projectile_radius=0.01, bounces=bounces)
    shot = path(duel({"weapon": weapon}, {"wheel": {"radius": 0.01}}))
    turns = np.flatnonzero(np.diff(shot["vx"])) + 1
    assert np.hypot(shot["x"], shot["y"])[turns] == approx([11.99] * bounces)
    assert np.hypot(shot["vx"], shot["vy"]) == approx(30, rel=1e-5) and len(shot) < 200


def test_orbiting_shots_form_a_ring_that_follows_its_caster_past_the_wall():
    deck = [bolt(count=3, orbit_radius=3, speed=9, lifetime=2)]
    recording = duel({"wheel": {"move_speed": 6}, "deck": deck, "core": ONCE}, angles=(math.pi, 0))
    top = recording.frames_of(A)[1:121]
    offsets = [
        (shot["x"] - top["x"]) + 1j * (shot["y"] - top["y"]) for shot in (path(recording, uid)[:120] for uid in (2, 3))
    ]
    assert np.abs(offsets) == approx(3, abs=1e-4)
    assert np.angle(offsets[0][1:] / offsets[0][:-1]) == approx(9 / 3 / 60, abs=1e-4)
    assert np.angle(offsets[1] / offsets[0]) == approx(math.tau / 3, abs=1e-3)


def test_an_orbiting_shot_hits_what_it_comes_round_to():
    """From the far side of a 6 m ring it has 6π m to go, less about the two radii, at 0.5 m a tick."""
    recording = duel({"deck": [bolt(count=2, orbit_radius=6)], "core": ONCE})
    quarter, three_quarters = (math.ceil((6 * turn * math.pi / 2 - 1.807) / 0.5) + 1 for turn in (1, 3))
    assert hits(recording, until=200) == [(quarter, 1), (three_quarters, 1)]


def test_a_payload_orbits_the_place_of_its_release():
    deck = [trigger("timer", trigger_delay=0.5), bolt(speed=0), bolt("moon", orbit_radius=1, radius=0.1)]
    recording = duel({"wheel": {"move_speed": 6}, "deck": deck, "core": ONCE}, angles=(math.pi, 0))
    carrier, moon = path(recording)[0], path(recording, 3)
    assert np.hypot(moon["x"] - carrier["x"], moon["y"] - carrier["y"]) == approx(1, abs=1e-4)
