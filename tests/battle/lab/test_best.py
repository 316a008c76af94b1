import pytest
from hypothesis import given
from hypothesis import strategies as st

from battle.lab.studies.searching.breeding import Breeder
from battle.lab.studies.searching.stock import Conditions, Stock
from tests.battle.engine.content import starter_catalogue
from tests.battle.lab.work import BLADE, BLASTER, result_of
from tests.helpers import create, update
from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS
from workshop.content.loadouts import Loadout
from workshop.specs import Invalid

STARTER = starter_catalogue()


def test_the_search_finds_a_planted_exploit_within_the_budget(starter):
    create("screw", "broken", damage_out_mult=4, point_cost=1)
    create("weapon", "too_dear", base_damage=500, point_cost=2)
    result = result_of("best", opponents=[BLADE, BLASTER], budget=1, generations=8)
    best = result["builds"][0]
    assert (best["loadout"]["screw_id"], best["cost"]) == ("broken", 1)
    assert best["score"]["low"] > 0.9
    assert {"kind": "screw", "id": "broken"} in result["always"]
    assert {"kind": "weapon", "id": "too_dear"} not in result["always"] + result["never"]


def test_a_useless_part_is_never_chosen(starter):
    create("shaft", "rusted", spin_efficiency=0)
    create("screw", "loose", damage_out_mult=1.01)
    create("wheel", "spare", spin_hp_max=101)
    assert {"kind": "shaft", "id": "rusted"} in result_of("best", opponents=[BLADE], budget=0, generations=5)["never"]


def test_a_budget_that_buys_nothing_is_refused(starter):
    update("wheel", "default_top", point_cost=5)
    with pytest.raises(Invalid, match="No build fits"):
        result_of("best", budget=4)


def stock_of(catalogue, budget=100_000, level=999):
    return Stock(catalogue, Conditions([], level, budget))


def any_fresh(breeder):
    return breeder.fresh(breeder.stock.cheapest.parts, breeder.any_of([None, *breeder.stock.ids["core"]]))


@given(budget=st.integers(0, 150), level=st.integers(1, 9), seed=st.integers(0, 1000))
def test_every_loadout_bred_is_one_that_a_player_could_field(budget, level, seed):
    breeder = Breeder(stock_of(STARTER, budget, level), seed)
    loadout = any_fresh(breeder)
    for _ in range(20):
        loadout = breeder.recast(breeder.child(loadout, any_fresh(breeder)))
        assert loadout.points(STARTER) <= budget
        assert all(STARTER.entry(kind, key)["unlock_level"] <= level for kind, key in loadout.items)
        assert len(loadout.deck) <= (STARTER.entry("core", loadout.core)["slots"] if loadout.core else 0)


def test_breeding_keeps_to_each_cards_most_copies():
    spells = [{**spell, "max_copies": 2} for spell in STARTER.every("spell")[:3]]
    breeder = Breeder(stock_of(Catalogue({**{kind: STARTER.every(kind) for kind in KINDS}, "spell": spells})), 1)
    decks = [breeder.child(any_fresh(breeder), any_fresh(breeder)).deck for _ in range(200)]
    assert max(deck.count(card) for deck in decks for card in deck if card) == 2


def test_a_build_with_more_cards_than_slots_is_no_start_for_a_search():
    build = next(Loadout.of(build) for build in STARTER.every("build") if any(build["deck"]))
    overfull = build._replace(deck=(build.items[-1][1],) * (build.deck_size(STARTER) + 1))
    assert stock_of(STARTER).allows(overfull.trimmed(STARTER)) and not stock_of(STARTER).allows(overfull)
