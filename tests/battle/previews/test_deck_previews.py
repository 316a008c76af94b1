import json

import pytest
from django.urls import reverse

from battle.simulator import Gauntlet
from tests.battle.previews.helpers import ask, attribute, chosen, counts, figure, preview, words
from tests.battle.simulator.rates import clear_rates
from tests.helpers import create, update
from workshop.store.draft import Draft


@pytest.fixture
def caster(team):
    """Casts once in the ten seconds of a trial: a doubled 4, then a gate that stays shut."""
    create("core", "row", topology=1, slots=6, columns=6, cast_delay=60)
    create("spell", "double", name="Double", type=1, damage_mul=2)
    create("spell", "sand", name="Sand", damage=4, element_tags=["tag:sand"])
    create("spell", "wind", name="Wind", damage=2, element_tags=["tag:wind"])
    create("spell", "desperate", name="Desperate", type=3, logic_op="if_hp_below")
    create("spell", "finale", name="Finale", damage=10)
    create("resonance", "storm", name="Sandstorm", pattern=["tag:wind", "tag:sand"], damage_mul=1.5)
    create("build", "caster", core_id="row", deck=["double", "sand", "wind", "desperate", "finale"])


def test_the_tree_says_what_applied_what_was_skipped_and_why(team, caster):
    answer = preview(team, "build", "caster", view="dummy")
    for line in (
        "Sand with Double · Sandstorm ×1.5 12 HP",
        "Wind Sandstorm ×1.5 3 HP",
        "Sandstorm Sand (tag:sand) lies next to Wind (tag:wind)",
        "Desperate shut, skipping Finale",
    ):
        assert line in words(answer)
    assert figure(answer, "dps") == (12 + 3) / 10
    mana = json.loads(attribute(answer, "chart")[0])["series"][0]["values"]
    assert (mana[0], min(mana), mana[-1]) == (60, pytest.approx(30, abs=0.3), 60)


def test_a_gate_is_tried_under_conditions_that_open_it(team, caster):
    assert "Desperate open" in words(preview(team, "spell", "desperate"))


def test_editing_a_recipe_changes_the_preview_of_a_build_that_uses_it(team, caster):
    before = counts(preview(team, "build", "caster"))
    assert chosen(preview(team, "resonance", "storm", part="preview_choices"))["a"] == "caster"
    assert figure(preview(team, "resonance", "storm", {"damage_mul": "10"}), "dps") == 10
    update("resonance", "storm", damage_mul=10)
    assert figure(preview(team, "build", "caster", view="dummy"), "dps") == 10
    assert counts(preview(team, "build", "caster"))[0] > before[0]


def test_a_card_that_no_deck_holds_gets_a_trial_deck(team):
    create("spell", "loner", name="Loner", type=2)
    answer = words(preview(team, "spell", "loner"))
    assert "trial deck: Loner → Trial shot 1 → Trial shot 2" in answer
    assert "Payload released by Trial shot 1" in answer


@pytest.mark.parametrize("view", ["dummy", "duels"])
def test_a_budget_is_reported_with_the_cards_name(team, view):
    create("core", "rich", feature=5)
    create("spell", "again", type=3, logic_op="loop", loop_count=8)
    create("spell", "swarm", name="Swarm", count=60, damage=0.1, lifetime=0.2)
    create("build", "greedy", core_id="rich", deck=["again", "swarm"])
    answer = words(preview(team, "build", "greedy", view=view, duels=4))
    assert "Swarm met a budget" in answer
    assert "64 things" in answer


def test_the_endless_run_is_previewed_after_the_gauntlet_and_not_after_one_wave(team):
    update("wheel", "default_top", spin_hp_max=1000)
    typed, options = {"endless_waves": "1"}, {"view": "gauntlet", "a": "default_blade"}
    assert "11. The Rust Throne · 1.20×" in words(preview(team, "tuning", "tuning", typed, **options))
    assert preview(team, "tuning", "tuning", typed, "preview_replay", **options).json()["waves"][10]["strength"] == 1.2
    update("tuning", "tuning", endless_waves=1)
    assert len(preview(team, "wave", "first_stirrings", part="preview_replay", view="wave").json()["waves"]) == 1


def test_the_gauntlet_gives_each_waves_clear_rate(team):
    gauntlet = Gauntlet(Draft().gather(("build", "tempest_caller"), whole=["wave", "enemy", "map"]), "tempest_caller")
    rates = clear_rates(gauntlet, gauntlet.run(100, 3))
    answer = ask(team, "matchup", view="gauntlet", a="tempest_caller", seed=3)
    for place, (wave, rate) in enumerate(zip(gauntlet.waves, rates, strict=True), 1):
        assert f"{place}. {wave['name']} {rate:.0%}" in words(answer)
    _typical, best, worst = (
        ask(team, "matchup", part="preview_replay", view="gauntlet", a="tempest_caller", seed=3, index=index).json()
        for index in attribute(answer, "index")
    )
    assert best["waves_cleared"] == sum(rate > 0 for rate in rates)
    assert worst["waves_cleared"] == sum(rate == 1 for rate in rates)


def test_the_difficulty_curve_follows_an_edit(team):
    def hp_lost():
        return json.loads(attribute(team.get(reverse("wave_curve")), "chart")[0])["series"][0]["values"]

    before = hp_lost()
    update("wave", "first_stirrings", boss_id="rust_empress")
    after = hp_lost()
    assert after[0] > before[0] + 20
    assert after[1:3] == before[1:3]
