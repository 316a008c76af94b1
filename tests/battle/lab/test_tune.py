"""The search: each proposal is judged by a matrix on seeds of its own."""

import math

import pytest

from battle.lab.studies import Tune
from battle.lab.studies.base import BadSetting
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tuning.levers import Lever
from battle.lab.studies.tuning.patterns import movable
from tests.battle.lab.work import BLADE, BLASTER, BRUTE, DAMAGE, finished, result_of
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.writing import Change, write

BRUTE_DAMAGE = "weapon.brute_blade.base_damage"
WIDE = [0.4, 0.6]


def set_values(values):
    for path, value in values.items():
        varied = Varied.at(Draft(), path)
        write(Draft(), None, [Change(varied.kind.key, {varied.spec.name: value}, varied.entry["uid"])], Origin.FORM)


def changes_of(result):
    return {change["path"]: change["after"] for change in result["changes"]}


def judged(result, builds, duels=1500):
    set_values(changes_of(result))
    matrix = result_of("matrix", builds=builds, duels=duels, precision=0, seed=4321)
    return {row["build"]: row["score"]["value"] for row in matrix["standings"]}


@pytest.mark.slow
def test_three_builds_too_strong_through_different_numbers_are_evened_out(starter):
    raised = {"weapon.quake_maul.base_damage": 12, "wheel.storm_eye.spin_hp_max": 160, "spell.glacial_lance.damage": 8}
    set_values(raised)
    result = result_of("tune")
    assert result["reached"] and raised.keys() <= changes_of(result).keys() and len(result["changes"]) <= 8
    scores = judged(result, [])
    assert len(scores) == 12 and all(0.45 <= score <= 0.55 for score in scores.values())


def test_the_number_that_broke_a_build_is_the_one_that_moves(starter):
    builds = [BLADE, "crimson_comet", "mountain_king"]
    set_values({"weapon.quake_maul.base_damage": 40})
    result = result_of("tune", builds=builds, band=[0.35, 0.65])
    assert result["before"]["standings"][2]["score"]["value"] > 0.95
    [change] = result["changes"]
    assert result["reached"] and (change["path"], change["before"]) == ("weapon.quake_maul.base_damage", 40)
    assert [clause["why"] for clause in change["reason"]] == ["too_strong", "edited"]
    assert all(0.35 <= score <= 0.65 for score in judged(result, builds).values())


def test_only_what_may_move_moves_and_workers_find_the_same(trio):
    settings = {"builds": trio, "band": WIDE, "vary": ["weapon.*.*"], "lock": ["*.*.base_damage"], "seed": 5}
    result = result_of("tune", **settings)
    assert result["reached"] and result["changes"] and finished("tune", **settings).result == result
    assert all(path.startswith("weapon.") and not path.endswith("base_damage") for path in changes_of(result))
    assert all(0.4 <= score <= 0.6 for score in judged(result, trio).values())


def test_content_within_the_band_is_left_alone(starter):
    result = result_of("tune", builds=[BLADE, "crimson_comet"], band=[0.3, 0.7])
    assert result["reached"] and result["changes"] == [] and result["after"]["outside"] == []


def test_a_missed_goal_is_not_claimed_and_the_best_is_still_proposed(trio):
    set_values({"weapon.basic_blaster.projectile_damage": 3.5})
    builds = [*trio, "crimson_comet"]
    result = result_of("tune", builds=builds, band=WIDE, vary=[BRUTE_DAMAGE])
    assert result["reached"] is False and BLASTER in result["after"]["outside"]
    assert changes_of(result)[BRUTE_DAMAGE] < 8


def test_a_number_that_does_nothing_is_not_proposed(trio):
    result = result_of("tune", builds=[BLADE, BRUTE], band=WIDE, vary=["tuning.obstacle_damage"])
    assert result["reached"] is False and result["changes"] == []


def test_no_more_numbers_change_than_allowed(trio):
    set_values({"weapon.basic_blaster.projectile_damage": 3.5})
    result = result_of("tune", builds=[*trio, "crimson_comet"], band=WIDE, vary=["weapon.*.*"], most_changes=1)
    assert len(result["changes"]) == 1


@pytest.mark.parametrize(
    ("path", "exact", "leeway", "expected"),
    [
        (DAMAGE, 4.9731, 0.01, 5),
        (DAMAGE, 4.6731, 0.01, 4.7),
        (DAMAGE, 4.6731, 0, 4.67),
        ("wheel.default_top.spin_hp_max", 93.4, 0, 93),
        ("wheel.default_top.radius", 9, 0, 1.3),
        ("weapon.basic_blaster.burst_count", 2.3, 0, 2),
        ("weapon.basic_blaster.burst_count", 0.2, 0, 1),
        ("weapon.basic_blade.hitbox_angle", math.radians(47.3), 0, math.radians(47)),
        ("screw.berserker_pin.spin_hp_max_add", 2.04, 0.01, 2),
    ],
)
def test_values_are_round_and_valid(starter, path, exact, leeway, expected):
    lever = Lever(Varied.at(Draft(), path), [0], [])
    assert lever.rounded(lever.position(exact), leeway) == expected


def test_a_star_stands_for_a_kind_an_id_or_a_field(starter):
    paths = [DAMAGE, "weapon.basic_blade.point_cost", "weapon.quake_maul.base_damage", "tuning.max_speed"]
    fields = [Varied.at(Draft(), path) for path in paths]

    def moving(vary, lock=()):
        return [paths.index(varied.path) for varied in movable(fields, vary, lock)]

    assert moving([]) == [0, 1, 2, 3]
    assert moving(["weapon.*.base_damage"]) == moving([" Weapon．＊．BASE_DAMAGE "]) == [0, 2]
    assert moving(["weapon.basic_blade.*", "tuning.*"], ["*.*.point_cost"]) == [0, 3]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"vary": ["weapon.*"]}, "vary: .* should look like KIND.ID.FIELD"),
        ({"vary": ["wepon.*.*"]}, "vary: “wepon” is not one of"),
        ({"lock": ["weapon.*.damagee"]}, "lock: weapon has no field “damagee”"),
        ({"lock": ["*.*.damagee"]}, "lock: No kind has a field"),
        ({"lock": ["weapon.nothing.*"]}, "lock: There is no Weapon “nothing”"),
        ({"lock": ["*.nothing.*"]}, "lock: .* matches nothing"),
        ({"vary": ["spell.*.damage"]}, "vary: .* matches no number"),
        ({"vary": ["weapon.*.price"]}, "vary: .* matches no number"),
        ({"vary": [DAMAGE], "lock": ["weapon.*.*"]}, "lock: Every number that could move is locked"),
        ({"band": [0.6, 0.7]}, "band: .* average a half"),
        ({"band": [0.4]}, "band: Give the lowest"),
        ({"builds": [BLADE]}, "builds: .* at least two"),
    ],
)
def test_bad_settings_are_refused_before_any_duel(starter, settings, message):
    with pytest.raises(BadSetting, match=message):
        Tune.read(**{"builds": [BLADE, BLASTER], **settings}).prepare(Draft())
