"""A file of any format is imported after the site has moved on."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from tests.helpers import create, delete, saved, store_sprite, update
from tests.workshop.exchange.tools import png
from workshop.store.draft import Draft

# A kind that the format holds, two of its numbers, and a kind and field that refer to it.
WEAPON = ("weapon", "base_damage", "blade_len", "build", "weapon_id")
SPELL = ("spell", "damage", "mana_cost", "resonance", "result_spell_id")
SUBJECTS = {"pack": WEAPON, "xlsx": WEAPON, "csv": WEAPON, "cybertop": WEAPON, "godot": SPELL}


class Story:
    """The record `thing`, and `user` which refers to it, are exported."""

    def __init__(self, file_format, export):
        self.kind, self.damage, self.other, self.user_kind, self.reference = SUBJECTS[file_format]
        create(self.kind, "thing", name="Thing", **{self.damage: 5, self.other: 2})
        pattern = {"pattern": ["tag:a", "tag:b"]} if self.kind == "spell" else {}
        create(self.user_kind, "user", name="User", **{self.reference: "thing"}, **pattern)
        self.file = export("old", file_format)


@pytest.fixture(params=SUBJECTS)
def story(request, export):
    return Story(request.param, export)


@pytest.fixture(params=["pack", "cybertop", "godot"])
def unversioned(request, export):
    return Story(request.param, export)


def content():
    return Draft().catalogue().to_json()


def test_a_newer_value_is_put_back_only_on_request(unversioned, load):
    story = unversioned
    update(story.kind, "thing", **{story.damage: 9})
    before = content()
    with pytest.raises(CommandError, match=rf"thing\.{story.damage}: .*“9”.*“5”"):
        load(story.file, None, "--skip-invalid")
    assert "1 newer on the site" in load(story.file, None, "--prefer", "saved")
    assert content() == before
    load(story.file, None, "--prefer", "file")
    assert saved(story.kind, "thing")[story.damage] == 5


def test_a_deleted_record_comes_back_only_on_request_and_then_whole(story, load):
    art = {"sprite": store_sprite(png("red"), None)} if story.kind == "weapon" else {}
    update(story.kind, "thing", name_zh="物", **{story.damage: 9}, **art)
    update(story.kind, "thing", id="renamed")
    whole = content()
    delete(story.user_kind, "user"), delete(story.kind, "renamed")
    without = content()
    with pytest.raises(CommandError, match=r"\.thing: It was deleted"):
        load(story.file)
    assert "2 newer on the site" in load(story.file, None, "--prefer", "saved")
    assert content() == without
    assert "2 added, 0 changed" in load(story.file, None, "--prefer", "file")
    assert content() == whole


def test_a_file_from_before_a_rename_makes_no_second_record(story, load):
    update(story.kind, "thing", id="renamed")
    before = content()
    assert "0 added, 0 changed" in load(story.file, None, "--prefer", "saved")
    assert content() == before
    assert "0 added" in load(story.file, None, "--prefer", "file")


def test_a_record_that_took_over_an_id_is_not_overwritten_unasked(story, load):
    delete(story.user_kind, "user"), delete(story.kind, "thing")
    create(story.kind, "thing", name="Another", **{story.damage: 7})
    with pytest.raises(CommandError, match=rf"thing\.{story.damage}: .*“7”.*“5”"):
        load(story.file)
    load(story.file, None, "--prefer", "saved")
    assert [saved(story.kind, "thing")[name] for name in ("name", story.damage)] == ["Another", 7]


def test_another_sites_pack_follows_a_rename_made_here(export, load, other_site):
    with other_site():
        create("wheel", "spare")
        pack = export("pack.zip", "pack")
    create("wheel", "spare")
    update("wheel", "spare", id="renamed")
    assert "0 added, 0 changed" in load(pack)


def test_an_old_files_own_edits_apply_unless_the_site_changed_the_same_field(load):
    create("spell", "cut", damage=5, mana_cost=2, name="Cut")
    update("spell", "cut", damage=9, mana_cost=3)
    text = json.dumps({"cut": {"name": "Slash", "meta": {"damage": 5, "mana_cost": 4}}})
    load("spells.json", text, "--prefer", "saved")
    assert [saved("spell", "cut")[name] for name in ("name", "damage", "mana_cost")] == ["Slash", 9, 3]


def test_a_value_that_the_record_never_held_is_simply_taken(load):
    update("wheel", "default_top", radius=2)
    assert "1 changed" in load("wheel.csv", "id,radius\ndefault_top,3\n")


def test_an_older_game_file_does_not_drop_newer_unknown_keys_unasked(load):
    old, new = (json.dumps({"cut": {"element_tags": [], "meta": {"vfx": vfx}}}) for vfx in ("old", "new"))
    load("spells.json", old), load("spells.json", new)
    with pytest.raises(CommandError, match="keys that are kept"):
        load("spells.json", old)


def test_a_record_brings_back_the_deleted_ones_that_it_needs(export, load):
    create("weapon", "fan", base_damage=9), create("build", "mine")
    sheet = export("build.csv", "csv", "--kind", "build")
    update("build", "mine", weapon_id="fan")
    delete("build", "mine"), delete("weapon", "fan")
    with pytest.raises(CommandError, match=r"weapon\.fan: It was deleted"):
        load(sheet)
    load(sheet, None, "--prefer", "file")
    assert (saved("build", "mine")["weapon_id"], saved("weapon", "fan")["base_damage"]) == ("fan", 9)


def test_the_api_asks_too(api_of, designer, export):
    create("wheel", "spare")
    pack = export("pack.zip", "pack").read_bytes()
    update("weapon", "basic_blade", base_damage=9), delete("wheel", "spare")

    def post(query):
        return api_of(designer).post(f"/api/v1/import{query}", {"file": SimpleUploadedFile("pack.zip", pack)})

    asked = post("")
    clashes = {(clash["id"], clash["field"], clash["saved"]) for clash in asked.json()["clashes"]}
    assert (asked.status_code, clashes) == (409, {("basic_blade", "base_damage", 9), ("spare", "", None)})
    assert post("?prefer=saved").json().items() >= {"added": 0, "changed": 0, "kept": 2}.items()
    assert Draft().get("wheel", "spare") is None


def test_a_pack_that_changes_nothing_still_puts_back_a_lost_sprite(export, load, media):
    update("weapon", "basic_blade", sprite=store_sprite(png("red"), None))
    pack, stamp = export("pack.zip", "pack"), Draft().stamp
    [file] = media.rglob("*.png")
    file.unlink()
    load(pack)
    assert (file.exists(), Draft().stamp) == (True, stamp)
