"""The shipped starter content is balanced, can be bought, and shows every mechanic."""

import numpy as np
import pytest
from django.core.management import call_command

from accounts.models.resources import Resource
from battle.simulator import Gauntlet
from tests.battle.engine.content import starter_catalogue
from tests.battle.simulator.rates import clear_rates
from workshop.content.decks import read_deck
from workshop.content.loadouts import ITEM_KINDS, Loadout
from workshop.site.settings import STARTER_CONTENT
from workshop.specs import enums

STARTER = starter_catalogue(STARTER_CONTENT)
BUILDS = STARTER.every("build")
IN_PLAY = STARTER.gather(whole=["build", "map", "wave", "enemy"])


def test_every_build_scores_well_inside_the_balance_check(shipped_starter, capsys):
    call_command("balance", "--check", "0.42,0.58")
    assert len(capsys.readouterr().out.splitlines()) == len(BUILDS)


def test_the_gauntlet_starts_easy_and_few_get_through_it():
    gauntlets = [Gauntlet(STARTER, build["id"]) for build in BUILDS]
    rates = np.array([clear_rates(gauntlet, gauntlet.run(60, seed=1)) for gauntlet in gauntlets])
    overall = rates.mean(axis=0)
    assert rates[:, :2].min() > 0.85
    assert overall[4] > overall[6] > overall[7] > overall[8] > 0.1
    assert 0.01 < overall[-1] < 0.15
    has_deck = np.array([any(build["deck"]) for build in BUILDS])
    waves = rates.sum(axis=1)
    assert waves[~has_deck].max() < 6.5 and waves[has_deck].mean() > 7.3


@pytest.mark.parametrize("build", BUILDS, ids=lambda build: build["id"])
def test_a_build_fits_the_budget_and_casts_all_its_cards(build):
    assert Loadout.of(build).points(STARTER) <= STARTER.tuning["point_budget"]
    assert not read_deck(STARTER, build).idle


@pytest.mark.parametrize(
    ("kind", "field", "enum"),
    [
        ("spell", "type", enums.SpellType),
        ("spell", "action_kind", enums.ActionKind),
        ("spell", "logic_op", enums.LogicOp),
        ("spell", "trigger_on", enums.TriggerOn),
        ("spell", "damage_type", enums.DamageType),
        ("spell", "status", enums.StatusType),
        ("core", "topology", enums.Topology),
        ("core", "feature", enums.CoreFeature),
        ("status", "stacking", enums.Stacking),
        ("resonance", "match", enums.RecipeMatch),
        ("weapon", "hit_control", enums.HitControl),
        ("weapon", "aim_mode", enums.AimMode),
        ("enemy", "type", enums.EnemyType),
    ],
)
def test_every_choice_is_in_play(kind, field, enum):
    assert {entry[field] for entry in IN_PLAY.every(kind)} == set(enum.values)


def test_every_hook_and_map_item_is_in_play():
    assert {hook for screw in IN_PLAY.every("screw") for hook in screw["hooks"]} == set(enums.Hook.values)
    assert {cell["item"] for arena in IN_PLAY.every("map") for cell in arena["placements"]} == set(enums.MapItem.values)


def test_a_new_player_has_a_deck_and_something_to_save_for():
    stock = [(kind, entry) for kind in ITEM_KINDS for entry in STARTER.every(kind)]
    first = [(kind, entry) for kind, entry in stock if entry["unlock_level"] == 1]
    assert {kind for kind, entry in first if not entry["price"]} == set(ITEM_KINDS)
    assert any(0 < entry["price"] <= 40 and entry["price_resource"] == Resource.EIKELS for _kind, entry in first)
    assert {entry["price_resource"] for _kind, entry in stock if entry["price"]} == set(Resource.values)
