import math
from dataclasses import replace

import pytest

from battle.lab.jobs.bouts import Bout, Fight
from battle.lab.jobs.tasks import Content, Meter
from battle.lab.studies.tools.ownership import OWN_BUILD, own_copy
from battle.lab.studies.weights import own_numbers
from battle.simulator import Matchup
from tests.battle.engine.content import starter_catalogue
from tests.battle.lab.work import BLADE, BLASTER, BRUTE, DAMAGE, result_of
from tests.helpers import create, update
from workshop.specs import Invalid
from workshop.store.draft import Draft

DUEL = {"build": BLADE, "opponents": [BLASTER]}


def true_score(path, value, opponent=BLASTER):
    return (
        Matchup(Draft().catalogue().with_value(path, value), BLADE, opponent).run(duels=10_000, seed=987).scores.mean()
    )


def test_a_sweep_rises_with_damage_and_includes_todays_value(starter):
    points = result_of("sweep", **DUEL, vary=DAMAGE, low=3, high=9, steps=4, duels=400)["points"]
    assert [point["value"] for point in points] == [3, 5, 5.5, 7, 9]
    scores = [point["score"]["value"] for point in points]
    assert scores == sorted(scores) and scores[0] < 0.2 and scores[-1] > 0.7


def test_a_sweep_takes_whole_numbers_degrees_choices_and_parts(starter):
    def values(vary, **settings):
        return [point["value"] for point in result_of("sweep", **DUEL, vary=vary, duels=10, **settings)["points"]]

    assert values("weapon.basic_blaster.burst_count", low=1, high=3) == [1, 2, 3]
    assert values("weapon.basic_blade.hitbox_angle", low="90°", high="180°", steps=2) == [math.pi / 2, math.pi]
    assert values("weapon.basic_blaster.aim_mode") == ["FollowSpin", "SeekNearestTarget"]
    assert values("build.default_blade.shaft") == [shaft["id"] for shaft in Draft().catalogue().every("shaft")]


def test_the_usual_range_of_an_arena_keeps_its_items_inside(starter):
    create("map", "rim", placements=[{"grid_x": 22, "grid_y": 0, "item": "Obstacle"}])
    points = result_of("sweep", **DUEL, vary="map.rim.arena_radius", maps=["rim"], steps=2, duels=2)["points"]
    assert [point["value"] for point in points] == [12, 18]


@pytest.mark.parametrize(
    ("vary", "low", "high", "target"),
    [(DAMAGE, 0, 10_000, 0.7), ("weapon.basic_blaster.projectile_damage", 1, 20, 0.3)],
)
def test_a_solved_value_holds_on_other_seeds(starter, vary, low, high, target):
    result = result_of("solve", **DUEL, vary=vary, low=low, high=high, target=target)
    assert result["outcome"] == "solved"
    assert result["confirmation"]["duels"] >= 9600
    assert true_score(vary, result["value"]) == pytest.approx(target, abs=0.02)


def test_solve_against_several_opponents_hits_their_mean(trio):
    value = result_of("solve", build=BLADE, opponents=[BLASTER, BRUTE], vary=DAMAGE, precision=0.02)["value"]
    assert (true_score(DAMAGE, value) + true_score(DAMAGE, value, BRUTE)) / 2 == pytest.approx(0.5, abs=0.03)


def test_solve_says_when_the_range_falls_short(starter):
    result = result_of("solve", **DUEL, vary=DAMAGE, low=1, high=4, precision=0.03)
    assert (result["outcome"], result["value"], result["confirmation"]["value"]) == ("out_of_range", None, 4)


def test_solve_says_when_the_score_jumps_past_the_target(starter):
    result = result_of(
        "solve", **DUEL, vary="weapon.basic_blaster.burst_count", low=1, high=4, target=0.3, precision=0.03
    )
    assert (result["outcome"], result["value"]) == ("jumps", None)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"vary": "weapon.basic_blade.fire_rate"}, "no effect on a duel"),
        ({"vary": "weapon.basic_blade.price"}, "no effect on a duel"),
        ({"vary": "weapon.basic_blade.kind"}, "not a number"),
        ({"vary": "weapon.brute_blade.base_damage"}, "None of the chosen builds"),
        ({"vary": "damage"}, "KIND.ID.FIELD"),
        ({"vary": DAMAGE, "low": 9, "high": 3}, "must end above"),
        ({"vary": DAMAGE, "low": -1}, "low: .*outside"),
        ({"vary": DAMAGE, "target": 50}, "target: .*outside 0 to 1"),
    ],
)
def test_a_solve_that_cannot_work_is_refused_with_the_cause(trio, settings, message):
    with pytest.raises(Invalid, match=message):
        result_of("solve", **DUEL, **settings)


def test_weights_change_a_shared_part_for_the_one_build(starter):
    result = result_of("weights", **DUEL, duels=500)
    rows = {row["field"]: row for row in result["weights"]}
    assert rows["wheel.default_top.spin_hp_max"]["weight"]["low"] > 0.05
    assert rows["screw.standard_screw.damage_in_mult"]["weight"]["high"] < -0.05
    assert rows[DAMAGE]["marked"]
    assert rows["wheel.default_top.accel"]["weight"]["value"] == 0
    assert not rows["wheel.default_top.accel"]["marked"]


def test_solve_offers_no_value_for_a_field_that_changes_no_duel(starter):
    result = result_of("solve", build=BLADE, opponents=[BLADE], vary="wheel.default_top.accel", precision=0.05)
    assert (result["outcome"], result["value"]) == ("no_effect", None)


def test_solve_keeps_todays_value_where_any_would_do(starter):
    result = result_of("solve", build=BLADE, opponents=[BLADE], vary=DAMAGE, precision=0.05)
    assert (result["outcome"], result["value"]) == ("solved", 5.5)


def test_a_weight_is_what_the_rise_really_gains(starter):
    [row] = [row for row in result_of("weights", **DUEL, duels=400, step=0.5)["weights"] if row["field"] == DAMAGE]
    scores = result_of("sweep", **DUEL, vary=DAMAGE, low=5.5, high=8.25, steps=2, duels=400, precision=0)["points"]
    assert row["rise"] == 2.75
    assert row["weight"]["value"] == pytest.approx(scores[1]["score"]["value"] - scores[0]["score"]["value"])


def test_a_builds_own_copy_of_any_record_fights_like_the_original():
    content = Content(starter_catalogue())
    for build in content.draft.every("build"):
        bout = Bout(build["id"], build["id"], "default_arena", seed=1, duels=4)
        original = Fight([bout]).answer(content, Meter())
        for varied in {field.path.rpartition(".")[0]: field for field in own_numbers(content.draft, build)}.values():
            copy = replace(bout, a=OWN_BUILD, edits=own_copy(content.draft, build, varied, varied.value))
            assert Fight([copy]).answer(content, Meter()) == original, varied.path


def test_weights_cover_statuses_and_resonances_for_the_one_build(starter):
    create("status", "rot", index=20, damage_per_second=3)
    create("spell", "one", element_tags=["left"], status=20)
    create("spell", "two", element_tags=["right"])
    create("resonance", "duet", pattern=["left", "right"])
    create("core", "plain")
    update("build", BLADE, core_id="plain", deck=["one", "two"])
    result = result_of("weights", build=BLADE, opponents=[BLADE], duels=200, step=0.5)
    rows = {row["field"]: row for row in result["weights"]}
    assert rows["status.rot.damage_per_second"]["weight"]["low"] > 0
    assert rows["resonance.duet.damage_mul"]["weight"]["low"] > 0


def test_weights_cover_the_core_and_cards(starter):
    create("spell", "bolt", damage=10)
    create("core", "plain")
    update("build", BLADE, core_id="plain", deck=["bolt"])
    update("weapon", "basic_blaster", projectile_damage=14)
    rows = {row["field"]: row for row in result_of("weights", **DUEL, duels=400, step=0.5)["weights"]}
    assert rows["spell.bolt.damage"]["weight"]["low"] > 0
    assert rows["core.plain.recharge_time"]["weight"]["high"] < 0
