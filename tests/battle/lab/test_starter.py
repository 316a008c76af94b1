"""The shipped starter content is a climb, can be bought, and shows every mechanic."""

from io import StringIO
from itertools import permutations, product, starmap

import numpy as np
import pytest
from django.core.management import call_command

from accounts.models.resources import Resource
from battle.game.ladder.matchmaking import POOL
from battle.lab.jobs.tasks import Meter
from battle.lab.studies.searching.proving import ProvingGround, even_mix
from battle.simulator import Gauntlet
from tests.battle.engine.content import starter_catalogue
from tests.battle.simulator.rates import clear_rates
from workshop.content.decks import read_deck
from workshop.content.loadouts import ITEM_KINDS, PART_SLOTS, Loadout, is_legal
from workshop.models.builds import STARTING_POINTS
from workshop.site.settings import STARTER_CONTENT
from workshop.specs import enums

STARTER = starter_catalogue(STARTER_CONTENT)
BUILDS = STARTER.every("build")
FIRST = [build for build in BUILDS if build["start_rating"] <= STARTING_POINTS + 200]
BEST = [build for build in BUILDS if build["start_rating"] >= 1850]
IN_PLAY = STARTER.gather(whole=["build", "map", "wave", "enemy"])


def scores_against(builds, loadouts, duels):
    mix, maps = even_mix([Loadout.of(build) for build in builds]), [arena["id"] for arena in STARTER.every("map")]
    return ProvingGround(STARTER, mix, maps, 1, Meter()).fight(list(loadouts), duels)["points"].mean(axis=1) / 2


def test_builds_with_one_starting_rating_are_even(shipped_starter):
    call_command("balance", "--check", "0.45,0.55", stdout=(printed := StringIO()))
    assert all(build["id"] in printed.getvalue() for build in BUILDS)


def test_a_build_that_starts_well_above_another_does_better_against_the_house():
    assert len(FIRST) >= POOL and len(BEST) >= POOL
    scores = scores_against(BUILDS, map(Loadout.of, BUILDS), 480)
    for (lower, low), (higher, high) in permutations(zip(BUILDS, scores, strict=True), 2):
        assert low < high or higher["start_rating"] < lower["start_rating"] + 200, (lower["id"], higher["id"])


def test_no_free_deck_of_two_cards_twice_troubles_the_best_builds():
    free = {
        kind: [one["id"] for one in STARTER.every(kind) if not one["price"] and one["unlock_level"] == 1]
        for kind in ITEM_KINDS
    }
    decks = [pair * 2 for pair in product(free["spell"], repeat=2)]
    every = starmap(Loadout, product(product(*(free[kind] for kind in PART_SLOTS)), free["core"], decks))
    assert scores_against(BEST, (one for one in every if is_legal(STARTER, one)), 48).max() < 0.35


def test_the_gauntlet_starts_easy_and_its_last_wave_needs_a_strong_build():
    def rates(builds):
        gauntlets = [Gauntlet(STARTER, build["id"]) for build in builds]
        return np.array([clear_rates(gauntlet, gauntlet.run(20, seed=1)) for gauntlet in gauntlets])

    newcomers, best = rates(FIRST), rates(BEST)
    assert newcomers[:, :4].min() > 0.85 and newcomers[:, -1].max() < 0.15
    assert best[:, -1].mean() > 0.7 and STARTER.tuning["endless_waves"]


@pytest.mark.parametrize("build", BUILDS, ids=lambda build: build["id"])
def test_a_build_is_legal_and_casts_all_its_cards(build):
    assert is_legal(STARTER, Loadout.of(build))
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
    assert any(entry["price"] for _kind, entry in first)
    assert {entry["price_resource"] for _kind, entry in stock if entry["price"]} == set(Resource.values)
