import json
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from battle.simulator import Matchup
from tests.battle.engine.reference import CASES
from tests.helpers import saved
from workshop.store.draft import Draft

pytestmark = pytest.mark.usefixtures("starter")


def simulate(*arguments, b="default_blaster"):
    call_command("simulate", "default_blade", b, *arguments, stdout=(output := StringIO()))
    return json.loads(output.getvalue()) if "--json" in arguments else output.getvalue()


def test_json_holds_the_counts_on_any_number_of_threads():
    report = simulate("--duels", "500", "--seed", "3", "--json", "--threads", "1")
    results = Matchup(Draft().catalogue(), "default_blade", "default_blaster").run(duels=500, seed=3)
    for name in ("a_wins", "b_wins", "draws", "mean_seconds"):
        assert report[name] == getattr(results, name)
    assert (report["duels"], report["ticks"]) == (500, results.total_ticks)
    assert simulate("--duels", "500", "--seed", "3", "--json", "--threads", "3") == report


def test_the_starter_defaults_follow_the_games_trace():
    expected = CASES[0]["traces"][0]
    report = simulate("--angles", "3.11,2.82", "--json")
    assert (report["duels"], len(report["trace"])) == (1, report["ticks"])
    np.testing.assert_allclose(report["trace"][29:300:30], expected["rows"], atol=0.05)


def test_angles_may_be_negative():
    assert simulate("--angles", "-1.5,-.5", "--json")["trace"][0][2] < 0


def test_overrides_change_the_run_and_not_the_draft():
    sets = ["--set", "weapon.basic_blade.base_damage=1000", "--set", "tuning.collision_damage_k=0"]
    report = simulate("--duels", "100", "--json", *sets)
    assert report["a_wins"] > 90 and "build" not in {source["kind"] for source in report["damage_taken"]["a"]}
    assert saved("weapon", "basic_blade")["base_damage"] == 5.5


def test_text_names_sources_and_budgets():
    sets = [f"--set=weapon.basic_blaster.{value}" for value in ("burst_count=64", "fire_rate=60", "projectile_speed=1")]
    text = simulate("--duels", "2", *sets)
    assert "B wins (default_blaster)" in text and "Standard Blaster met a budget" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--map", "nowhere"], "nowhere"),
        (["--duels", "0"], "--duels"),
        (["--threads", "0"], "--threads"),
        (["--angles", "1"], "--angles"),
        (["--angles", "nan,1"], "--angles"),
        (["--set", "weapon.basic_blade.base_damage"], "--set"),
        (["--set", "weapon.basic_blade.base_damage=NaN"], "base_damage"),
        (["--set", "weapon.basic_blade.sharpness=1"], "sharpness"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(*arguments)


@pytest.mark.parametrize(
    ("path", "is_used"),
    [
        ("weapon.basic_blade.base_damage", True),
        ("tuning.max_speed", True),
        ("weapon.basic_blade.fire_rate", False),
        ("weapon.quake_maul.base_damage", False),
    ],
)
def test_an_override_that_the_fight_does_not_use_is_warned_of(capsys, path, is_used):
    simulate("--duels", "2", "--set", f"{path}=9")
    assert (f"does not use {path}" in capsys.readouterr().err) != is_used
