"""The search for the meta, on small games whose answer is known, and on the starter with an exploit planted in it."""

import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from battle.lab.jobs.tasks import Meter
from battle.lab.studies.searching.mixes import equilibrium, most_varied, softened
from battle.lab.studies.searching.proving import ProvingGround
from battle.models import Job
from battle.simulator import Roster
from tests.battle.lab.work import finished, result_of
from tests.helpers import create, update
from workshop.content.loadouts import Loadout
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

QUICK = {"effort": 0.02, "maps": ["default_arena"]}
ROCK_PAPER_SCISSORS = np.array([[0.5, 0.1, 0.9], [0.9, 0.5, 0.1], [0.1, 0.9, 0.5]])


def printed_by(capsys, *arguments):
    call_command("meta", "--effort=0.02", "--json", *arguments)
    return json.loads(capsys.readouterr().out)


def plant_recipe(cards, **values):
    """Three feeble cards, of which any two are no better than one."""
    for card in cards:
        create("spell", card, damage=0.1, element_tags=[card], **values)
    create("spell", "doom", damage=200, speed=40, radius=3, unlock_level=99, point_cost=500)
    create("resonance", "doom", pattern=list(cards), result_spell="doom")


def test_three_builds_that_beat_each_other_in_turn_share_the_mix():
    with_a_loser = np.block([[ROCK_PAPER_SCISSORS, np.full((3, 1), 0.8)], [np.full((1, 3), 0.2), 0.5]])
    varied = most_varied(with_a_loser, np.eye(4), 0.002)
    for shares in (equilibrium(with_a_loser), softened(with_a_loser, 0.02), varied):
        assert shares == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0], abs=0.01)


@pytest.mark.parametrize(("lead", "most"), [(0.01, 0.75), (0.1, 1)])
def test_a_build_takes_the_whole_mix_only_for_a_lead_that_duels_can_show(lead, most):
    shares = most_varied(np.array([[0.5, 0.5 + lead], [0.5 - lead, 0.5]]), np.eye(2), 0.015)
    assert most - 0.3 <= shares[0] <= most


def test_an_item_is_in_everything_only_if_no_mix_can_avoid_it():
    """However many items the other builds have in common, which a share for them would make popular."""
    holders = np.array([[1, 0, 0], [0, 1, 1], *[[0, 1, 1]] * 12], float)
    assert (holders @ most_varied(np.full((3, 3), 0.5), holders, 0.015)).max() <= 0.6


def test_the_command_names_what_is_in_everything_and_what_is_dead(least_game, capsys):
    create("screw", "broken", damage_out_mult=4, point_cost=1)
    create("screw", "later", damage_out_mult=9, unlock_level=5)
    create("weapon", "twig", base_damage=0.01, hitbox_radius=0.01, point_cost=9)
    document = printed_by(capsys, "--level=4", "--effort=0.25")
    items = document["items"]
    assert sum(row["share"] for row in document["mix"]) == pytest.approx(1)
    assert items["screw.broken"]["share"] == pytest.approx(1) and "screw.later" not in items
    assert items["screw.broken"]["outlier"] == "cheap" and items["screw.broken"]["suggested_cost"] > 10
    twig = items["weapon.twig"]
    assert (twig["share"], twig["outlier"], twig["best_loadout"]["weapon_id"]) == (0, "dear", "twig")
    assert twig["best_score"] < 0.4 and twig["on_plain_top"]["high"] < 0.5
    assert document["settled"] and document["best_counter"]["score"] < 0.56


def test_the_check_fails_until_a_house_build_stands_up_to_the_exploit(least_game, capsys):
    create("screw", "broken", damage_out_mult=4)
    with pytest.raises(CommandError, match=r"scores (0\.9|1\.0).*allows 0\.65: .*broken"):
        printed_by(capsys, "--check=0.65")
    create("build", "answer", **json.loads(capsys.readouterr().out)["mix"][0]["loadout"])
    assert printed_by(capsys, "--check=0.65")["house"]["mix"][0]["build"] == "answer"
    create("chassis", "gilded", point_cost=101)
    update("build", "answer", chassis_id="gilded")
    with pytest.raises(CommandError, match=r"allows 0\.65"):
        printed_by(capsys, "--check=0.65")


@pytest.mark.parametrize("option", ["--check=high", "--check=65", "--level=0", "--map=nowhere", "--effort=0"])
def test_a_bad_option_is_refused_before_any_duel(least_game, option):
    with pytest.raises(CommandError, match=option.partition("=")[0].strip("-")):
        call_command("meta", option)
    assert not Job.objects.exists()


def test_workers_find_what_a_command_finds_and_limits_hold(least_game):
    create("core", "plain", slots=4)
    create("spell", "strong", damage=9, max_copies=1)
    create("spell", "weak", damage=2)
    result = result_of("meta", **QUICK, seed=3)
    assert json.loads(json.dumps(result)) == finished("meta", **QUICK, seed=3).result
    assert {row["loadout"]["deck"].count("strong") for row in result["mix"]} == {1}


def test_a_card_that_is_never_cast_has_no_share(least_game):
    create("core", "plain", slots=4, mana_max=50)
    create("spell", "bolt", damage=9)
    create("spell", "too_dear", damage=900, mana_cost=500)
    create("build", "rider", core_id="plain", deck=["bolt", "bolt", "bolt", "too_dear"])
    items = result_of("meta", **QUICK)["items"]
    assert items["spell.bolt"]["share"] > 0.9 and items["spell.too_dear"]["share"] == 0


def test_a_card_that_acts_only_through_its_trait_has_its_share(least_game):
    create("trait", "mending", event="interval", effect="heal", amount=5, cooldown=1)
    create("core", "plain", slots=1)
    create("spell", "charm", type="MODIFIER", traits=["mending"])
    assert result_of("meta", **QUICK)["items"]["spell.charm"]["share"] > 0.9


@pytest.mark.slow
def test_a_narrow_exploit_of_three_cards_is_found_among_the_starters(starter):
    cards = ("ash", "salt", "moon")
    plant_recipe(cards)
    result = result_of("meta", effort=0.05, maps=["default_arena"], seed=11)
    assert all(result["items"][f"spell.{card}"]["share"] > 0.9 for card in cards)
    assert set(cards) <= {card["id"] for row in result["combinations"] for card in row["cards"]}
    roster = Roster(Draft().catalogue())
    found, house = Loadout.of(result["mix"][0]["loadout"]), Loadout.of(Draft().entry("build", "tempest_caller"))
    assert roster.fight(roster.enter(found), roster.enter(house), 99, range(100))["points"].mean() > 1.9


def test_a_trait_of_a_status_counts_as_a_change_to_the_card_that_brings_it(least_game):
    create("trait", "gnawing", event="interval", effect="damage", amount=0.01, cooldown=1)
    create("status", "rot", traits=["gnawing"])
    create("core", "plain", slots=1)
    create("spell", "bolt", damage=3)
    create("spell", "spore", damage=0.1, status="rot")
    publish(Draft(), None, "")
    update("trait", "gnawing", amount=40)
    result = result_of("exploits", **QUICK)
    assert (result["verdict"], result["changed"]) == ("new", ["spell.spore"])


def test_the_exploit_check_blames_a_change_only_for_what_it_opens(least_game):
    create("core", "plain", slots=3)
    create("screw", "sharp", damage_out_mult=1.02)
    publish(Draft(), None, "")
    update("screw", "sharp", damage_out_mult=1.03)
    assert result_of("exploits", **QUICK)["verdict"] == "none"
    plant_recipe(("ash", "salt", "moon"))
    result = result_of("exploits", **QUICK)
    assert result["verdict"] == "new" and result["best"]["low"] > 0.9
    assert set(result["changed"]) >= {"spell.ash", "spell.salt", "spell.moon"}


@pytest.mark.slow
def test_no_build_one_part_from_the_mix_beats_it(least_game, capsys):
    for number in range(4):
        create("screw", f"screw_{number}", damage_out_mult=1 + number / 5, damage_in_mult=1 + number**2 / 12)
        create("weapon", f"blade_{number}", base_damage=3 + number, hitbox_radius=3.2 - number / 2)
    mix = [(Loadout.of(row["loadout"]), row["share"]) for row in printed_by(capsys, "--effort=0.3")["mix"]]
    game = Draft().catalogue()
    parts = [(kind, entry["id"]) for kind in ("weapon", "screw") for entry in game.every(kind)]
    rivals = [one.with_item(*part) for one, _share in mix for part in parts]
    fought = ProvingGround(game, mix, ["default_arena"], 99, Meter()).fight(rivals, 1500)
    assert fought["points"].mean(axis=1).max() / 2 < 0.57
