import numpy as np
import pytest

from tests.battle.engine.reference import CASES, CONTENT, FIGURES, matchup_of, name_of
from workshop.content.stats import build_stats

every_case = pytest.mark.parametrize("case", CASES, ids=name_of)


@pytest.mark.parametrize("expected", FIGURES["effective_stats"], ids=lambda expected: expected["build"])
def test_effective_stats(expected):
    stats = build_stats(CONTENT, CONTENT.entry("build", expected["build"]))
    del stats["spin_efficiency"]  # The idle drain stands for it.
    assert {name: stat.value for name, stat in stats.items()} == pytest.approx(expected["stats"])


@every_case
def test_rates(case):
    results = matchup_of(case).run(20_000, seed=1)
    for name in ("a_wins", "b_wins", "draws"):
        assert getattr(results, name) / 20_000 == pytest.approx(case[name] / case["duels"], abs=0.015)
    assert results.mean_seconds == pytest.approx(case["mean_seconds"], rel=0.03)


@every_case
def test_traces(case):
    for expected in case["traces"]:
        trace = matchup_of(case).record(0, angles=expected["angles"]).trace()
        np.testing.assert_allclose([trace[row[0] - 1] for row in expected["rows"]], expected["rows"], atol=0.05)
