"""Tune's other goal, an open meta, on a small game with one part that is far too strong."""

import numpy as np
import pytest

from battle.lab.studies.base import BadSetting
from battle.lab.studies.tuning.handicaps import handicaps
from tests.battle.lab.test_tune import changes_of, set_values
from tests.battle.lab.work import BLADE, result_of
from tests.helpers import create

QUICK = {"meta": True, "effort": 0.01, "maps": ["default_arena"]}
SHARPNESS = "screw.broken.damage_out_mult"


@pytest.fixture
def broken(least_game):
    """Every other slot has a choice of equals."""
    for kind in ("wheel", "weapon", "shaft", "chassis", "screw"):
        for name in ("left", "right"):
            create(kind, f"{name}_{kind}")
    create("screw", "broken", damage_out_mult=1.6)


def test_of_two_items_that_go_together_the_preferred_one_gives_up_the_lead():
    strengths = np.array([0.8, 0, 0])
    scores = 1 / (1 + np.exp(strengths - strengths[:, None]))
    holders = np.array([[1, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 1]], float)
    taken = handicaps(scores, holders, np.full(4, 0.5), preference=np.array([1, 2, 3, 4.0]), start=np.zeros(4))
    assert taken == pytest.approx([0, 0.8, 0, 0], abs=0.1)


@pytest.mark.slow
def test_what_is_in_everything_is_weakened_until_a_new_search_finds_variety(broken):
    result = result_of("tune", **{**QUICK, "effort": 0.25})
    assert result["before"]["shares"]["screw.broken"] > 0.9 and result["reached"]
    assert 1 <= changes_of(result)[SHARPNESS] < 1.1
    set_values(changes_of(result))
    judged = result_of("meta", effort=0.25, seed=77)
    assert judged["effective_builds"] >= 5 and judged["items"]["screw.broken"]["share"] <= 0.6


def test_a_goal_that_locks_put_out_of_reach_is_not_claimed(broken):
    result = result_of("tune", **QUICK, lock=["screw.*.*"])
    assert result["reached"] is False and result["after"]["shares"]["screw.broken"] > 0.9
    assert not [path for path in changes_of(result) if path.startswith("screw.")]


def test_the_meta_takes_no_choice_of_builds(least_game):
    with pytest.raises(BadSetting, match="builds: This is only for evening"):
        result_of("tune", **QUICK, builds=[BLADE])
