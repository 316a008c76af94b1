import pytest

from battle.lab.studies.tools.sampling import stands_out
from battle.simulator import Matchup
from tests.battle.lab.work import BLADE, BLASTER, BRUTE, result_of
from tests.helpers import create, delete, update
from workshop.specs import Invalid
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish


def by_build(result):
    return {row["build"]: row for row in result["standings"]}


def test_a_cell_is_the_engines_result_on_its_seed(trio):
    for pair in result_of("matrix", builds=trio, duels=501, precision=0)["pairs"]:
        direct = Matchup(Draft(), pair["a"], pair["b"]).run(duels=501, seed=pair["seed"])
        assert (pair["wins"], pair["draws"], pair["losses"]) == (direct.a_wins, direct.draws, direct.b_wins)


def test_a_builds_score_counts_both_sides_of_the_table(trio):
    result = result_of("matrix", builds=trio, duels=300, precision=0)
    first, _, last = result["pairs"]
    points = first["losses"] + first["draws"] / 2 + last["wins"] + last["draws"] / 2
    assert by_build(result)[BLASTER]["score"]["value"] == pytest.approx(points / 600)
    assert result["standings"][0]["build"] == BRUTE


def test_a_lopsided_pair_stops_sooner_than_a_close_one(trio):
    close, lopsided, _ = result_of("matrix", builds=trio, duels=50_000, precision=0.02)["pairs"]
    assert lopsided["duels"] < close["duels"] < 4000
    assert all(pair["score"]["high"] - pair["score"]["low"] <= 0.04 for pair in (close, lopsided))


def test_duels_are_shared_between_maps(trio):
    create("map", "tiny", arena_radius=6)

    def pair(maps, duels):
        return result_of("matrix", builds=[BLADE, BLASTER], maps=maps, duels=duels, precision=0)["pairs"][0]

    assert pair(["default_arena", "tiny"], 400)["wins"] == pair(["tiny"], 200)["wins"] + pair([], 200)["wins"]


def test_only_what_a_change_really_moves_is_marked(trio):
    publish(Draft(), None, "Before")
    update("weapon", "brute_blade", base_damage=5)
    update("wheel", "default_top", name="Renamed only")
    result = result_of("matrix", builds=trio, compare=True)
    assert [pair["marked"] for pair in result["pairs"]] == [False, True, True]
    assert result["pairs"][0]["change"] is None
    assert by_build(result)[BRUTE]["change"]["high"] < -0.2
    assert by_build(result)[BLADE]["change"]["low"] > 0.1


def test_a_tiny_change_is_measured_and_left_unmarked(trio):
    publish(Draft(), None, "Before")
    update("weapon", "brute_blade", base_damage=8.0001)
    result = result_of("matrix", builds=trio, compare=True)
    assert result["pairs"][1]["change"]
    assert not any(row["marked"] for row in result["pairs"] + result["standings"])


def test_a_renamed_build_is_compared_and_a_new_one_is_named(trio):
    update("build", BLADE, id="renamed")
    update("weapon", "basic_blade", base_damage=8)
    rows = by_build(result_of("matrix", builds=["renamed", BLASTER, BRUTE], compare=True, duels=300))
    assert rows["renamed"]["marked"] and rows["renamed"]["before"] == pytest.approx(0.45, abs=0.07)
    assert rows[BRUTE]["new"] and not rows[BRUTE]["marked"]


@pytest.mark.parametrize("edit", ["new", "deleted", "both"])
def test_a_change_is_the_whole_distance_from_the_score_in_the_release(trio, edit):
    for build in Draft().every("build"):
        if build["id"] not in trio:
            delete("build", build["id"])
    publish(Draft(), None, "Before")
    released = by_build(result_of("matrix", duels=400, precision=0))[BLADE]["score"]["value"]
    if edit != "deleted":
        create("weapon", "twig", base_damage=0.1)
        create("build", "weakling", weapon_id="twig")
    if edit != "new":
        delete("build", BRUTE)
    row = by_build(result_of("matrix", duels=400, precision=0, compare=True))[BLADE]
    assert row["before"] == pytest.approx(released, abs=0.02)
    assert row["marked"] and row["change"]["value"] == pytest.approx(row["score"]["value"] - row["before"])


def test_many_comparisons_raise_the_bar():
    change = {"value": 0.03, "low": 0.005, "high": 0.055}
    assert stands_out(change, among=1)
    assert not stands_out(change, among=66)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"builds": [BLADE]}, "builds: .*at least two"),
        ({"builds": [BLADE, "ghost"]}, "builds: .*ghost"),
        ({"builds": [f"b{number}" for number in range(201)]}, "at most 200"),
        ({"maps": ["nowhere"]}, "maps: .*nowhere"),
        ({"duels": 0}, "duels: .*outside"),
        ({"precision": "NaN"}, "precision: .*not a number"),
    ],
)
def test_bad_settings_name_the_place_and_cause(starter, settings, message):
    with pytest.raises(Invalid, match=message):
        result_of("matrix", **settings)
