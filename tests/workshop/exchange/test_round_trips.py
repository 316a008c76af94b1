import math
import zipfile

import pytest
from django.core.management import CommandError
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import create, saved, store_sprite, update
from tests.workshop.exchange.tools import contents, csv_rows, png
from workshop.art import sprite_bytes
from workshop.content.kinds import KINDS
from workshop.models import Batch
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

FORMATS = ["pack", "cybertop", "godot", "xlsx", "csv"]
AWKWARD_IDS = ["1-2", "MAR1", "007", "-x", "1e5", "TRUE"]
NAMES = st.text(st.sampled_from("a'=+-@#,;\"\n\t 火é1.[/"), max_size=6)


def do_some_work():
    red = store_sprite(png("red"), None)
    update("weapon", "basic_blade", base_damage=6.25, hitbox_angle=math.pi / 3, sprite=red)
    update("weapon", "basic_blade", hit_control="Slow", hit_control_ratio=0.1 + 0.2)
    create("weapon", "fan", kind="Ranged", burst_count=5, name='烈焰, "輪"', projectile_sprite_path="shots/fan.png")
    create("status", "bleed", index=12)
    create("spell", "cut", status=12, element_tags=["tag:wind", "a,b"], description="two\nlines", action_kind="zone")
    create("resonance", "aaa", pattern=["tag:wind", "tag:fire"], result_spell_id="cut")
    create("build", "nameless", weapon_id="fan", deck=[None, "cut"], note=" padded ")
    create("map", "dot", placements=[{"grid_x": -1, "grid_y": 2, "item": "Obstacle"}])
    update("tuning", "tuning", max_speed=25)


@pytest.mark.parametrize("file_format", FORMATS)
def test_importing_an_export_changes_nothing_and_exports_the_same_bytes(export, load, file_format):
    do_some_work()
    first, batches = export("first", file_format), Batch.objects.count()
    assert "0 added, 0 changed" in load(first)
    assert Batch.objects.count() == batches
    assert contents(export("second", file_format)) == contents(first)
    assert contents(export("first", file_format)) == contents(export("second", file_format))


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_new_home_exports_the_same_bytes(export, load, other_site, file_format):
    with other_site():
        do_some_work()
        first = export("first", file_format)
    assert contents(export("before", file_format)) != contents(first)
    load(first)
    assert contents(export("second", file_format)) == contents(first)


def test_a_pack_carries_everything_including_renames_and_sprites(export, load, other_site):
    with other_site():
        do_some_work()
        load("spells.json", '{"odd": {"element_tags": [], "meta": {"vfx": [1.0]}}}')
        update("wheel", "default_top", id="renamed_top")
        pack, catalogue = export("all.zip", "pack"), Draft().catalogue().to_json()
        sprite = sprite_bytes(saved("weapon", "basic_blade")["sprite"])
    load(pack)
    assert Draft().catalogue().to_json() == catalogue
    assert sprite_bytes(saved("weapon", "basic_blade")["sprite"]) == sprite


def test_one_edit_is_one_line_of_a_pack(export):
    def lines(name):
        with zipfile.ZipFile(export(name, "pack")) as pack:
            return pack.read("catalogue.json").splitlines()

    before = lines("before")
    update("weapon", "basic_blade", base_damage=9)
    assert [new.strip() for old, new in zip(before, lines("after"), strict=True) if old != new] == [
        b'"base_damage": 9.0,'
    ]


@pytest.mark.parametrize("file_format", ["xlsx", "csv"])
def test_ids_and_names_stay_text(export, load, other_site, file_format):
    with other_site():
        for record_id in AWKWARD_IDS:
            create("wheel", record_id, name="=1+1", name_zh="'=2")
        create("build", "on_007", top_id="007", name="007")
        sheet = export("sheet", file_format)
    load(sheet)
    for record_id in AWKWARD_IDS:
        assert (saved("wheel", record_id)["name"], saved("wheel", record_id)["name_zh"]) == ("=1+1", "'=2")
    assert (saved("build", "on_007")["top_id"], saved("build", "on_007")["name"]) == ("007", "007")
    if file_format == "csv":
        assert csv_rows(sheet / "wheel.csv")["007"]["name"] == "'=1+1"


@pytest.mark.parametrize("file_format", ["xlsx", "csv"])
@settings(max_examples=20)
@given(name=NAMES, tags=st.lists(NAMES.filter(bool), max_size=2, unique=True), damage=st.floats(0, 10_000))
def test_any_text_and_number_survives_a_sheet(export, load, other_site, file_format, name, tags, damage):
    with other_site():
        wanted = create("spell", "any", name=name, element_tags=tags, damage=damage)
        sheet = export("spell", file_format, "--kind", "spell")
    with other_site():
        load(sheet)
        assert {**saved("spell", "any"), "uid": ""} == {**wanted, "uid": ""}


@pytest.mark.parametrize("kind", [key for key in KINDS if key not in ("achievement", "quest")])
def test_each_kinds_table_is_known_by_its_columns_alone(export, load, kind):
    assert "0 added, 0 changed" in load(export("untitled.csv", "csv", "--kind", kind))


@pytest.mark.parametrize("file_format", FORMATS)
def test_any_release_can_be_exported(export, file_format):
    first = contents(export("first", file_format, "--release", "1"))
    do_some_work()
    publish(Draft(), None, "Second")
    assert contents(export("again", file_format, "--release", "1")) == first
    assert contents(export("second", file_format, "--release", "2")) != first
    with pytest.raises(CommandError, match="no release “3”"):
        export("third", file_format, "--release", "3")


def test_an_export_names_what_it_cannot_hold(export):
    export("game", "cybertop")
    for text in ("cannot hold: spell", "build.deck", "build.note", "name_zh", "ignores them in battle: accel"):
        assert text in export.output
    with pytest.raises(CommandError, match="Cyber Top cannot hold spell"):
        export("project", "cybertop", "--kind", "spell")


def test_a_reading_that_writes_keep_spoiling_is_at_last_made_in_a_transaction():
    readings = []

    def read():
        readings.append(saved("wheel", "default_top")["spin_hp_max"])
        if len(readings) < 4:
            update("wheel", "default_top", spin_hp_max=len(readings))
        return readings[-1], len(connection.savepoint_ids)

    assert Draft().at_one_moment(read) == (3, len(connection.savepoint_ids) + 1)
