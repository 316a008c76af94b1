import json

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battle.previews import figures
from battle.previews.memory import RESULTS
from battle.simulator import Matchup
from tests.battle.previews.helpers import ask, attribute, chosen, counts, preview, words
from tests.helpers import create, delete, open_form, update
from workshop.store.draft import Draft


def test_the_figures_are_those_of_the_simulator(team):
    answer = preview(team, "weapon", "basic_blade", {"base_damage": "7"}, seed=5, map="maelstrom")
    typed = Draft().with_value("weapon.basic_blade.base_damage", 7)
    now, before = (
        Matchup(library, "default_blade", "default_blaster", map_id="maelstrom").run(duels=200, seed=5)
        for library in (typed, Draft())
    )
    assert counts(answer) == [now.a_wins, now.draws, now.b_wins]
    assert f"Score +{100 * (now.scores - before.scores).mean():.1f} points" in words(answer)
    assert f"Duration {now.mean_seconds:.1f} s" in words(answer)
    lines = json.loads(attribute(answer, "chart")[0])["series"]
    assert [line["values"][0] for line in lines] == [100] * 4


@pytest.mark.parametrize(
    "typed, verdict",
    [
        ({"base_damage": "9"}, "more than noise"),
        ({"base_damage": "5.501"}, "within noise"),
        ({"projectile_damage": "50"}, "changes none of these fights"),
        ({"name": "Renamed", "blade_len": "4", "price": "not a number"}, "Fights as the saved version does"),
    ],
)
def test_a_change_is_told_from_noise(team, typed, verdict):
    assert verdict in words(preview(team, "weapon", "basic_blade", typed))


def test_a_bad_number_is_named(team):
    assert (
        words(preview(team, "weapon", "basic_blade", {"hitbox_radius": "<b>"}), 422) == "Reach: “<b>” is not a number."
    )
    assert "Seed:" in words(ask(team, "matchup", seed="-1"), 422)


def test_each_pick_replays_the_duel_that_it_names(team):
    results = Matchup(Draft(), "default_blade", "default_blaster").run(duels=200, seed=0)
    typical, closest, lopsided = map(int, attribute(ask(team, "matchup"), "index"))
    leads = abs(results.hp[:, 0] - results.hp[:, 1])
    assert leads[lopsided] == leads.max()
    assert leads[closest] == leads[leads > 0].min()
    assert leads[closest] < leads[typical] < leads[lopsided]
    replay = ask(team, "matchup", part="preview_replay", index=closest).json()
    assert (replay["ticks"], replay["winner"]) == (results.ticks[closest], results.outcomes[closest])


def test_an_aimed_duel_leaves_along_its_angles(team):
    replay = ask(team, "matchup", part="preview_replay", view="aim", angle_a=90, angle_b=0).json()
    left, right = replay["actors"][:2]
    assert (left["x"][1], left["x"][3], right["x"][1]) == (-300, 0, 300)
    assert left["y"][3] > 0
    assert right["x"][3] > 0
    assert f"{replay['ticks'] / 60:.1f} s" in words(ask(team, "matchup", view="aim", angle_a=90, angle_b=0))


def test_a_part_is_tried_in_its_user_against_one_that_lacks_it(team):
    create("weapon", "club")
    create("build", "zz_clubber", weapon_id="club")
    for number in range(45):
        create("build", f"filler_{number}")
    assert chosen(preview(team, "weapon", "club", part="preview_choices"))["a"] == "zz_clubber"
    assert chosen(preview(team, "weapon", "basic_blaster", part="preview_choices")) == {
        "a": "default_blaster",
        "b": "default_blade",
        "map": "default_arena",
    }


def test_a_swapped_in_part_does_not_reach_the_same_build_as_opponent(team):
    create("weapon", "club", base_damage=60)
    answer = preview(team, "weapon", "club", a="default_blade", b="default_blade")
    assert "Swapped into Standard Blade Top" in words(answer)
    assert counts(answer)[0] > 170


def test_a_build_can_meet_its_saved_self(team):
    create("weapon", "club", base_damage=60)
    assert counts(preview(team, "build", "default_blade", {"weapon_id": "club"}, b="default_blade"))[0] > 170


def test_a_choice_that_is_gone_falls_back_and_says_so(team):
    delete("build", "crimson_comet")
    answer = ask(team, "matchup", part="preview_choices", b="crimson_comet", map="\0")
    assert "crimson_comet" in words(answer)
    assert chosen(answer) == {"a": "default_blade", "b": "default_blaster", "map": "default_arena"}


def test_a_teammates_save_shows_at_once(team):
    first = counts(ask(team, "matchup"))
    update("weapon", "basic_blade", base_damage=40)
    assert counts(ask(team, "matchup"))[0] > first[0] + 50


def test_typing_fights_only_the_new_numbers_and_writes_nothing(team, monkeypatch):
    form, runs, run = open_form(team, "weapon", "basic_blade"), [], Matchup.run
    RESULTS.clear()
    ask(team, "weapon", form)
    monkeypatch.setattr(Matchup, "run", lambda *given, **named: runs.append(1) or run(*given, **named))
    files = set(settings.HOME.rglob("*"))
    with CaptureQueriesContext(connection) as queries:
        for typed in ({"base_damage": "6"}, {"base_damage": "6", "name": "Renamed"}):
            for part in ("preview", "preview_replay"):
                assert ask(team, "weapon", {**form, **typed}, part).status_code == 200
    assert len(runs) == 1
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert set(settings.HOME.rglob("*")) == files


def test_running_out_of_work_is_said(team, monkeypatch):
    monkeypatch.setattr(figures, "seconds_allowed", lambda fights: 0)
    answer = ask(team, "matchup", duels=20_000, seed=77)
    assert f"ran out after {sum(counts(answer))} of 20000" in words(answer)
    assert sum(counts(answer)) < 20_000


def test_names_stay_text(team):
    update("build", "default_blade", name="<img src=x>")
    update("weapon", "basic_blade", name='"><img src=x>')
    for options in ({}, {"view": "aim"}, {"view": "gauntlet"}, {"part": "preview_choices"}):
        answer = ask(team, "matchup", **options)
        assert "<img src=x>" in words(answer)
        assert "<img src=x>" not in answer.text


def test_a_lopsided_interval_is_shown_by_its_ends(team):
    answer = preview(team, "weapon", "basic_blade", {"base_damage": "500", "hitbox_radius": "20"}, duels=8)
    assert "Score 100.0% (62.8–100.0%)" in words(answer)
