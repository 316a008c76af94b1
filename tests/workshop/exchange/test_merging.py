"""Yesterday's spreadsheet is imported."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from tests.helpers import create, delete, saved, update
from tests.workshop.exchange.tools import edit_csv
from workshop.store.draft import Draft


@pytest.fixture
def sheet(export):
    path = export("weapon.csv", "csv", "--kind", "weapon")
    edit_csv(path, basic_blade={"base_damage": "8", "blade_len": "3"})
    return path


def blade(record_id="basic_blade"):
    return [saved("weapon", record_id)[name] for name in ("base_damage", "blade_len", "hit_cooldown")]


def test_different_fields_merge_and_untouched_rows_undo_nothing(sheet, load):
    update("weapon", "basic_blade", hit_cooldown=2)
    update("weapon", "basic_blaster", fire_rate=9)
    assert "merged: 2" in load(sheet)
    assert blade() == [8, 3, 2]
    assert saved("weapon", "basic_blaster")["fire_rate"] == 9


@pytest.mark.parametrize(("side", "damage"), [("file", 8), ("saved", 7)])
def test_a_clash_shows_both_values_and_waits_for_a_choice(sheet, load, side, damage):
    update("weapon", "basic_blade", base_damage=7)
    for flags in ((), ("--skip-invalid",)):
        with pytest.raises(CommandError, match=r"basic_blade\.base_damage: .*“7”.*“8”"):
            load(sheet, None, *flags)
    assert blade() == [7, 2.3, 0.5]
    load(sheet, None, "--prefer", side)
    assert blade() == [damage, 3, 0.5]


def test_a_row_without_a_version_overwrites_once_told_to(sheet, load):
    update("weapon", "basic_blade", base_damage=7, hit_cooldown=2)
    edit_csv(sheet, basic_blade={"version": ""})
    with pytest.raises(CommandError, match=r"(?s)base_damage: .*“7”.*“8”.*hit_cooldown: .*“2”.*“0.5”"):
        load(sheet)
    load(sheet, None, "--prefer", "file")
    assert blade() == [8, 3, 0.5]


def test_a_record_that_is_newer_on_the_site_is_not_called_unchanged(export, load):
    path = export("tuning.csv", "csv", "--kind", "tuning")
    update("tuning", "tuning", max_speed=25)
    report = load(path)
    assert "0 unchanged, 1 newer on the site" in report and "kept: tuning.max_speed" in report


def test_a_reused_sheet_can_put_a_value_back(sheet, load):
    original = saved("weapon", "basic_blade")["base_damage"]
    load(sheet)
    edit_csv(sheet, basic_blade={"base_damage": str(original)})
    with pytest.raises(CommandError, match=r"basic_blade\.base_damage: .*“8”"):
        load(sheet)
    load(sheet, None, "--prefer", "file")
    assert blade() == [original, 3, 0.5]


def test_a_reused_sheet_asks_before_redoing_what_a_colleague_took_back(sheet, load):
    load(sheet)
    update("weapon", "basic_blade", blade_len=2.3)
    with pytest.raises(CommandError, match=r"basic_blade\.blade_len"):
        load(sheet)


def test_a_colleagues_import_merges_without_a_question(sheet, load, api_of, designer):
    theirs = SimpleUploadedFile("weapon.csv", b"id,hit_cooldown,version\nbasic_blade,2,1\n")
    api_of(designer).post("/api/v1/import", {"file": theirs})
    load(sheet)
    assert blade() == [8, 3, 2]


def test_a_fresh_sheet_returns_to_an_earlier_value_without_a_question(export, load):
    update("weapon", "basic_blade", blade_len=4)
    edit_csv(path := export("weapon.csv", "csv", "--kind", "weapon"), basic_blade={"blade_len": "2.3"})
    load(path)
    assert saved("weapon", "basic_blade")["blade_len"] == 2.3


def test_a_sheet_from_before_two_records_swapped_ids_finds_each(export, load):
    create("wheel", "one", radius=1), create("wheel", "two", radius=2)
    edit_csv(path := export("wheel.csv", "csv", "--kind", "wheel"), one={"move_speed": "3"})
    for old, new in (("one", "spare"), ("two", "one"), ("spare", "two")):
        update("wheel", old, id=new)
    load(path)
    assert (saved("wheel", "two")["radius"], saved("wheel", "two")["move_speed"]) == (1, 3)
    assert saved("wheel", "one")["radius"] == 2


def test_rows_and_references_follow_a_rename(sheet, export, load):
    builds = export("build.csv", "csv")
    update("weapon", "basic_blade", id="sabre")
    assert "basic_blade → sabre" in load(sheet)
    assert blade("sabre") == [8, 3, 0.5]
    assert Draft().get("weapon", "basic_blade") is None
    assert "0 changed" in load(builds)


def test_a_deleted_record_comes_back_as_itself(export, load):
    uid = create("wheel", "spare")["uid"]
    path = export("wheel.csv", "csv")
    delete("wheel", "spare")
    assert "brought back by this import: spare" in load(path, None, "--prefer", "file")
    assert saved("wheel", "spare")["uid"] == uid


def test_a_sheet_from_another_site_merges_here_from_then_on(export, load, other_site):
    with other_site():
        for damage in (6, 7, 8):
            update("weapon", "basic_blade", base_damage=damage)
        path = export("weapon.csv", "csv")
    load(path)
    update("weapon", "basic_blade", hit_cooldown=2)
    edit_csv(path, basic_blade={"blade_len": "3"})
    load(path)
    assert blade() == [8, 3, 2]


def test_a_status_is_read_and_shown_by_its_present_name(export, load):
    pack = export("pack.zip", "pack", "--kind", "spell")
    update("status", Draft().entry("status", 3, "index")["id"], name="Bleed", name_zh="流血")
    update("spell", "cinder_dart", status="Bleed")
    assert saved("spell", "cinder_dart")["status"] == 3
    with pytest.raises(CommandError, match="to “流血 Bleed”"):
        load(pack)
