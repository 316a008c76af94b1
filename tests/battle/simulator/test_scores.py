import numpy as np
import pytest

from battle.simulator.scores import mean, paired_change, rate, score


def test_wilson_interval_matches_the_worked_value():
    found = rate(81, 263)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_clean_sweep_is_not_certain():
    assert rate(20, 20).low == pytest.approx(0.839, abs=1e-3)
    assert score(20, 0, 0).low < 0.9
    assert score(20, 0, 0).high == score(20, 0, 0).value == 1


def test_draws_count_half_and_narrow_the_interval():
    assert score(100, 800, 100).value == score(500, 0, 500).value == 0.5
    assert score(100, 800, 100).margin < score(500, 0, 500).margin / 2


@pytest.mark.parametrize("chances", [(0.4, 0.2, 0.4), (0.9, 0.05, 0.05), (0.02, 0, 0.98)])
def test_the_score_interval_covers_the_truth_19_times_in_20(chances):
    runs = np.random.default_rng(1).multinomial(200, chances, 2000).tolist()
    missed = np.mean([score(*run).excludes(chances[0] + chances[1] / 2) for run in runs])
    assert 0.01 < missed < 0.065


def test_noise_is_rarely_called_a_change():
    pairs = np.random.default_rng(2).integers(0, 3, (1000, 2, 300)) / 2
    assert np.mean([paired_change(*pair).beyond_noise for pair in pairs]) < 0.065


def test_pairing_finds_a_change_that_two_separate_intervals_would_hide():
    before = np.tile([0.0, 1.0], 1000)
    after = before.copy()
    after[:40] = 1
    assert not mean(after).excludes(0.5)
    assert paired_change(after, before).beyond_noise
    assert paired_change(after, before).value == pytest.approx(0.01)


def test_a_few_duels_prove_nothing():
    assert not paired_change([1, 1], [0, 0]).beyond_noise
    assert not paired_change([1] * 500, [1] * 500).beyond_noise
