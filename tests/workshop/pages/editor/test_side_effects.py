import pytest

from tests.helpers import create, open_form, save_form


@pytest.mark.parametrize(
    ("kind", "values"),
    [("resonance", {"result_spell_id": "dart"}), ("screw", {"hooks": ["OnHit"], "on_hit_spell_id": "dart"})],
)
def test_a_spell_that_is_cast_for_free_should_stay_an_action(editor, kind, values):
    create("spell", "dart")
    create(kind, "caster", **values)
    warning = "“caster” casts “dart”, which is not an ACTION spell."
    typed = {**open_form(editor, "spell", "dart"), "type": "1"}
    assert warning in editor.post("/workshop/check/spell/", typed).json()["summary"]
    assert warning in save_form(editor, "spell", "dart", type="1").json()["warnings"][0]
    assert warning in editor.get(f"/workshop/edit/{kind}/caster/").text


def test_a_core_too_small_for_a_deck_is_pointed_out(editor):
    create("spell", "dart")
    create("core", "roomy", slots=4)
    create("core", "tiny", slots=1)
    create("build", "mage", core_id="roomy", deck=["dart", None, "dart", "dart"])
    assert save_form(editor, "core", "roomy", slots="5").json()["warnings"] == []
    assert "1 of the cards in “mage”" in save_form(editor, "core", "roomy", slots="3").json()["warnings"][0]
    assert "2 of the cards in “mage”" in save_form(editor, "build", "mage", core_id="tiny").json()["warnings"][0]


def test_so_is_one_too_small_for_an_enemys_deck(editor):
    create("spell", "dart")
    create("core", "brain", slots=2)
    create("enemy", "witch", core_id="brain", deck=["dart", "dart"])
    assert "1 of the cards in “witch”" in save_form(editor, "core", "brain", slots="1").json()["warnings"][0]
