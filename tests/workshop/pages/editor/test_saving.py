import math

import pytest

from tests.helpers import create, delete, open_form, save_form, saved, submit, update
from workshop.content.kinds import KINDS
from workshop.models import Revision
from workshop.store.draft import Draft


@pytest.mark.parametrize("kind", KINDS)
def test_saving_any_record_untouched_changes_nothing(editor, kind):
    create("trait", "rage", event="dealing", effect="amplify", scale="2 - self.hp_share")
    revisions, entries = Revision.objects.count(), Draft().every(kind)
    assert entries
    for entry in entries:
        assert save_form(editor, kind, entry["id"]).json()["message"] == "Nothing has changed."
    assert (Revision.objects.count(), Draft().every(kind)) == (revisions, entries)


@pytest.mark.parametrize("kind", [key for key, kind in KINDS.items() if not kind.is_single])
def test_a_new_record_saves_as_offered(editor, kind):
    assert submit(editor, kind, open_form(editor, kind), name="Fresh").status_code == 200
    assert saved(kind, f"new_{kind}")["name"] == "Fresh"


def test_awkward_stored_values_survive_an_edit_of_another_field(editor):
    awkward = {"spread_angle": math.pi / 3, "name": " two\nlines ", "description": "\nfirst\nsecond"}
    create("spell", "odd", element_tags=["z,y", "tag:poison", "tag:fire"], **awkward)
    before = saved("spell", "odd")
    save_form(editor, "spell", "odd", damage="9")
    assert saved("spell", "odd") == {**before, "damage": 9, "version": 2}


@pytest.mark.parametrize(("typed", "radians"), [("90", math.pi / 2), ("９０°", math.pi / 2), ("1.5 rad", 1.5)])
def test_angles_are_typed_in_degrees(editor, typed, radians):
    assert open_form(editor, "weapon", "basic_blade")["hitbox_angle"] == ["60"]
    save_form(editor, "weapon", "basic_blade", hitbox_angle=typed)
    assert saved("weapon", "basic_blade")["hitbox_angle"] == radians


@pytest.mark.parametrize("typed", ["1,3", "１．３", "1。3", " 1.3 "])
def test_numbers_as_people_type_them(editor, typed):
    save_form(editor, "wheel", "default_top", radius="2")
    assert save_form(editor, "wheel", "default_top", radius=typed).json()["texts"]["radius"] == ["1.3"]
    assert saved("wheel", "default_top")["radius"] == 1.3


@pytest.mark.parametrize("typed", ["1_0", "NaN", "1e999", "", "1,000", "-1", "1.2.3", "10²", "\0"])
def test_a_bad_number_is_refused_by_field(editor, typed):
    answer = save_form(editor, "weapon", "basic_blade", base_damage=typed, name="Renamed")
    assert (answer.status_code, list(answer.json()["errors"])) == (422, ["base_damage"])
    assert saved("weapon", "basic_blade")["version"] == 1


def test_custom_tags_split_on_either_script_and_repeat_nothing(editor):
    create("spell", "tagged")
    save_form(editor, "spell", "tagged", element_tags=["tag:ice", "tag:a，tag:b、 tag:a"])
    assert saved("spell", "tagged")["element_tags"] == ["tag:ice", "tag:a", "tag:b"]


def test_a_recipe_keeps_a_tag_outside_the_elements(editor):
    create("resonance", "gale", pattern=["tag:wind", "tag:ice"])
    form = open_form(editor, "resonance", "gale")
    submit(editor, "resonance", form, pattern=[form["pattern"][0], "tag:water"])
    assert saved("resonance", "gale")["pattern"] == ["tag:wind", "tag:water"]


def test_a_new_recipe_starts_as_water_and_lightning(editor):
    assert open_form(editor, "resonance")["pattern"] == ["tag:water", "tag:lightning", ""]


@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant", "nl"])
def test_the_page_language_changes_no_stored_key(editor, language):
    create("spell", "dart", damage=2.5)
    editor.cookies["django_language"] = language
    assert '<option value="4">毒 Poison</option>' in editor.get("/workshop/edit/spell/dart/").text
    save_form(editor, "spell", "dart", damage_type="4")
    assert (saved("spell", "dart")["damage_type"], saved("spell", "dart")["damage"]) == (4, 2.5)


def test_a_copy_keeps_exact_values_under_a_free_id(editor):
    update("weapon", "basic_blade", hitbox_angle=math.pi / 3)
    for expected in ("basic_blade_copy", "basic_blade_copy_2"):
        submit(editor, "weapon", open_form(editor, "weapon", query="?copy=basic_blade"))
        assert saved("weapon", expected)["hitbox_angle"] == math.pi / 3


def test_unticking_every_box_empties_the_field(editor):
    create("screw", "hooked", hooks=["OnHit"], pixel_art=True)
    save_form(editor, "screw", "hooked", hooks=[], pixel_art=[])
    assert (saved("screw", "hooked")["hooks"], saved("screw", "hooked")["pixel_art"]) == ([], False)


def test_two_tabs_merge_different_fields(editor):
    first, second = (open_form(editor, "weapon", "basic_blade") for _ in range(2))
    submit(editor, "weapon", first, base_damage="7")
    assert submit(editor, "weapon", second, hit_cooldown="1").json()["texts"]["base_damage"] == ["7"]
    assert (saved("weapon", "basic_blade")["base_damage"], saved("weapon", "basic_blade")["hit_cooldown"]) == (7, 1)


def test_two_tabs_on_one_field_see_both_values(editor):
    first, second = (open_form(editor, "weapon", "basic_blade") for _ in range(2))
    submit(editor, "weapon", first, base_damage="7")
    answer = submit(editor, "weapon", second, base_damage="8")
    assert answer.status_code == 409
    assert "“7”" in answer.json()["errors"]["base_damage"] and "“8”" in answer.json()["errors"]["base_damage"]
    assert saved("weapon", "basic_blade")["base_damage"] == 7


def test_an_open_build_still_saves_after_its_part_is_renamed(editor):
    form = open_form(editor, "build", "default_blade")
    save_form(editor, "weapon", "basic_blade", id="first_blade")
    assert submit(editor, "build", form, note="Kept").status_code == 200
    assert saved("build", "default_blade")["weapon_id"] == "first_blade"


def test_saving_a_record_that_was_deleted_says_so(editor):
    create("shaft", "gone")
    form = open_form(editor, "shaft", "gone")
    delete("shaft", "gone")
    assert "deleted" in submit(editor, "shaft", form, stability="1").json()["errors"][""]


def test_an_artist_changes_art_but_not_numbers(starter, artist, client_of):
    client = client_of(artist)
    assert save_form(client, "wheel", "default_top", pixel_art="true").status_code == 200
    assert save_form(client, "wheel", "default_top", radius="2").status_code == 403
    assert (saved("wheel", "default_top")["pixel_art"], saved("wheel", "default_top")["radius"]) == (True, 1.3)


def test_shrinking_a_map_past_its_items_is_refused(editor):
    create("map", "wide", placements=[{"grid_x": 20, "grid_y": 0, "item": "Obstacle"}])
    assert "(20, 0)" in save_form(editor, "map", "wide", arena_radius="8").json()["errors"]["placements"]
