from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from battle.previews import wave_curve, waves
from tests.battle.overwork import add_swarms
from tests.battle.previews.helpers import ask, counts, preview, words
from workshop.store.draft import Draft

SWARMS = {"a": "swarm_a", "b": "swarm_b"}


@pytest.fixture(autouse=True)
def swarms(starter):
    add_swarms(horde=True)


def test_stopped_duels_are_not_shown_as_draws(team):
    answer = ask(team, "matchup", **SWARMS, duels=2)
    assert counts(answer) == [0, 0, 2, 0]
    assert "2 of 2 fights were stopped" in words(answer)
    assert "Swarm Shots met a budget 2 times" in words(answer)
    assert "Score" not in words(answer)


def test_a_single_duel_and_its_replay_say_that_it_was_stopped(team):
    text = words(ask(team, "matchup", **SWARMS, view="aim"))
    assert "Stopped after 45.0 s" in text and "draw" not in text
    assert ask(team, "matchup", part="preview_replay", **SWARMS).json()["stopped"] is True
    assert ask(team, "matchup", part="preview_replay").json()["stopped"] is False


def test_a_comparison_with_stopped_fights_says_so(team):
    answer = preview(team, "spell", "swarm_shots", {"radius": "0.1"}, **SWARMS, view="duels", duels=1)
    assert "saved version that were stopped as too much work, which skews the comparison: 1" in words(answer)


def test_a_stopped_run_did_not_run_out_of_time(team, monkeypatch):
    monkeypatch.setattr(waves, "RUNS", {"wave": 2})
    text = words(preview(team, "wave", "horde", a="swarm_a"))
    assert "2 of 2 fights were stopped" in text and "out of time" not in text


def test_the_difficulty_curve_names_the_waves_with_stopped_runs(team, monkeypatch):
    monkeypatch.setattr(wave_curve, "RUNS", 1)
    monkeypatch.setattr(wave_curve, "draft_of", lambda request: Draft().gather(("build", "swarm_a"), ("wave", "horde")))
    assert "harder than they look: 1." in words(team.get(reverse("wave_curve")))


def test_simulate_counts_them(designer, api_of):
    asked = {**SWARMS, "duels": 1, "replay": "none"}
    answer = api_of(designer).post("/api/v1/simulate", asked, "application/json").json()
    assert (answer["draws"], answer["stopped"]) == (1, 1)
    call_command("simulate", "swarm_a", "swarm_b", "--duels=1", stdout=(output := StringIO()))
    assert "0 0.0% Draws 1 100.0% Stopped" in " ".join(output.getvalue().split())
