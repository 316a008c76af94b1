"""What a new site gets is whole. tests/battle/lab/test_starter.py holds how it plays."""

import pytest

from accounts.models.resources import Resource
from tests.battle.engine.content import starter_catalogue
from workshop.art import sprite_url
from workshop.art.drawing import RECIPES
from workshop.content.loadouts import ITEM_KINDS
from workshop.exchange.cybertop.layout import BUILT_IN_IDS, SHARED_TUNING, travelling_fields
from workshop.site.settings import STARTER_CONTENT
from workshop.store.draft import Draft
from workshop.store.releases.publishing import candidate
from workshop.store.translations import reviewed_passages

SHIPPED, FROZEN = starter_catalogue(STARTER_CONTENT), starter_catalogue()


def test_it_passes_every_check_and_lacks_no_text(shipped_starter):
    assert candidate(Draft()).findings == []
    passages = [one for language in ("en", "zh", "nl") for one in reviewed_passages(Draft(), language)]
    assert [f"{one.entry['id']}.{one.spec.name}" for one in passages if one.state != "done"] == []
    assert all(entry["description"] for kind in ("wheel", "screw", "core") for entry in SHIPPED.every(kind))


@pytest.mark.parametrize("kind", BUILT_IN_IDS, ids=lambda kind: kind.key)
def test_cyber_tops_own_records_are_as_in_the_game(kind):
    """An export leaves out a part that equals the starter's, trusting that the game has it."""
    fields = (travelling_fields(kind) | {"traits", "core_id", "deck"}) & set(kind.specs)
    for key in BUILT_IN_IDS[kind]:
        shipped, frozen = SHIPPED.entry(kind.key, key), FROZEN.entry(kind.key, key)
        assert [name for name in fields if shipped[name] != frozen[name]] == [], key


def test_the_tuning_that_cyber_top_shares_is_as_in_the_game():
    assert [name for name in SHARED_TUNING if SHIPPED.tuning[name] != FROZEN.tuning[name]] == []


def test_it_earns_and_spends_every_resource():
    assert len(SHIPPED.every("achievement")) >= 15 and len(SHIPPED.every("quest")) >= 6
    assert {quest["reward_resource"] for quest in SHIPPED.every("quest")} == set(Resource.values)
    prices = {item["price_resource"] for kind in ITEM_KINDS for item in SHIPPED.every(kind) if item["price"]}
    assert prices == set(Resource.values)


def test_each_map_has_a_look_of_its_own():
    maps = SHIPPED.every("map")
    for field in ("floor_sprite", "rim_sprite", "obstacle_sprite"):
        assert len({sprite_url("map", entry, field) for entry in maps}) == len(maps)


def test_records_rarely_look_alike():
    kinds = [kind for kind, field in RECIPES if field == "sprite"]
    recipes = [RECIPES[kind, "sprite"](entry) for kind in kinds for entry in SHIPPED.every(kind)]
    assert len(set(recipes)) > 0.9 * len(recipes)
