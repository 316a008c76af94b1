"""The search alone, on known curves with the noise of real duels."""

import math

import numpy as np
import pytest

from battle.lab.studies import Solve
from battle.simulator.roster import FOUGHT
from tests.battle.engine.content import starter_catalogue
from tests.battle.lab.work import BLADE, BLASTER, DAMAGE

STARTER = starter_catalogue()
SEEDS = range(40)


def rising(value, steepness=0.55):
    return (1 + math.tanh((value - 5.7) * steepness / 2)) / 2


def solved(curve, seed, **settings):
    random = np.random.default_rng(seed)

    def pretend(bout):
        fought = np.zeros(bout.duels, FOUGHT)
        fought["points"] = 2 * (random.random(bout.duels) < curve(bout.edits[0][2]["base_damage"]))
        return fought.tobytes()

    study = Solve(build=BLADE, opponents=[BLASTER], vary=DAMAGE, **settings)
    rounds, results = study.run(study.prepare(STARTER)), None
    try:
        while True:
            tasks = rounds.send(results).tasks
            results = [b"".join(map(pretend, task.bouts)) for task in tasks]
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize(
    ("curve", "low", "high", "target"),
    [
        pytest.param(rising, 3, 9, 0.5, id="plain"),
        pytest.param(lambda value: 1 - rising(value), 3, 9, 0.35, id="falling"),
        pytest.param(rising, 0, 10_000, 0.5, id="a huge range"),
        pytest.param(rising, 5.65, 9, 0.5, id="at the range's end"),
        pytest.param(lambda value: 0.92 * rising(value), 0, 10_000, 0.7, id="a long plateau"),
        pytest.param(rising, 1, 20, 0.95, id="near a sure win"),
        pytest.param(lambda value: rising(value, 20), 3, 9, 0.5, id="steep"),
        pytest.param(lambda value: 0.6 - 0.02 * (value - 6) ** 2, 1, 11, 0.5, id="a hump"),
        pytest.param(lambda value: 0.5, 3, 9, 0.5, id="flat"),
    ],
)
def test_nineteen_answers_in_twenty_are_within_a_point(curve, low, high, target):
    values = [solved(curve, seed, low=low, high=high, target=target)["value"] for seed in SEEDS]
    assert np.mean([value is not None and abs(curve(value) - target) <= 0.01 for value in values]) >= 0.95


@pytest.mark.parametrize(
    ("curve", "high", "outcome"),
    [(lambda value: 0.42 if value < 5 else 0.58, 9, "jumps"), (rising, 5.4, "out_of_range")],
)
def test_no_answer_is_made_up(curve, high, outcome):
    assert {solved(curve, seed, low=1, high=high)["outcome"] for seed in SEEDS} == {outcome}
