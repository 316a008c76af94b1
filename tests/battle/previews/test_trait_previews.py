import pytest

from tests.battle.previews.helpers import ask, attribute, chosen, counts, words
from tests.helpers import create, open_form, update, with_cards
from workshop.store.draft import Draft

STURDY = {"stat": "spin_hp_max", "amount": 3}


def test_a_trait_fights_as_it_is_typed_and_as_it_will_once_saved(team):
    form = open_form(team, "weapon", "basic_blade")
    plain = counts(ask(team, "weapon", form))
    form, [card] = with_cards(team, "weapon", form, example="")
    typed = ask(team, "weapon", form | {card + name: value for name, value in STURDY.items()})
    assert counts(typed)[0] > plain[0] and attribute(typed, "change") == ["real"] and not Draft().every("trait")
    assert "Trait · Scale: At character 1" in words(ask(team, "weapon", form | {f"{card}scale": "x"}), 422)
    create("trait", "sturdy", **STURDY)
    update("weapon", "basic_blade", traits=["sturdy"])
    assert counts(ask(team, "weapon", open_form(team, "weapon", "basic_blade"))) == counts(typed)


@pytest.mark.parametrize(
    ("example", "suits"),
    [
        ("rapid_fire", lambda build: Draft().entry("weapon", build["weapon_id"])["kind"] == "Ranged"),
        ("clash_mana", lambda build: any(build["deck"])),
        ("shatter", lambda build: any(spell["status"] == 2 for spell in Draft().find("spell", build["deck"]))),
    ],
)
def test_a_trait_is_tried_in_a_build_where_it_can_act(team, example, suits):
    plain = open_form(team, "screw", "standard_screw")
    forms = plain, with_cards(team, "screw", plain, example=example)[0]
    hosts = [chosen(ask(team, "screw", form, "preview_choices"))["a"] for form in forms]
    assert [suits(Draft().entry("build", host)) for host in hosts] == [False, True]


def test_a_traits_own_page_tries_it_on_an_owner_or_else_on_a_stand_in(team):
    create("trait", "sturdy", stat="spin_hp_max")
    alone = ask(team, "trait", open_form(team, "trait", "sturdy") | STURDY)
    assert "stand-in" in words(alone) and attribute(alone, "change") == ["real"]
    update("weapon", "quake_maul", traits=["sturdy"])
    form = open_form(team, "trait", "sturdy") | STURDY
    owned = ask(team, "trait", form)
    assert "Tried on Quake Maul" in words(owned) and attribute(owned, "change") == ["real"]
    update("weapon", "quake_maul", traits=[])
    assert counts(ask(team, "trait", form)) == counts(alone)


def test_an_enemys_trait_meets_a_top_in_a_wave_and_a_new_trait_needs_no_id(team):
    create("trait", "tough")
    update("enemy", "scrap_mite", traits=["tough"])
    assert attribute(team.get("/workshop/edit/trait/tough/"), "view") == ["wave", "gauntlet"]
    assert "Tried on Scrap Mite" in words(ask(team, "trait", open_form(team, "trait", "tough")))
    assert "stand-in" in words(ask(team, "trait", open_form(team, "trait") | {"id": ""}))
