"""Yesterday's spreadsheet is imported."""

import pytest
from django.core.management import CommandError

from tests.helpers import create, delete, saved, update
from tests.workshop.files.tools import edit_csv
from workshop.draft import DRAFT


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


def test_a_row_without_a_version_overwrites(sheet, load):
    update("weapon", "basic_blade", base_damage=7, hit_cooldown=2)
    edit_csv(sheet, basic_blade={"version": ""})
    load(sheet)
    assert blade() == [8, 3, 0.5]


def test_rows_and_references_follow_a_rename(sheet, export, load):
    builds = export("build.csv", "csv")
    update("weapon", "basic_blade", id="sabre")
    assert "basic_blade → sabre" in load(sheet)
    assert blade("sabre") == [8, 3, 0.5]
    assert DRAFT.get("weapon", "basic_blade") is None
    assert "0 changed" in load(builds)


def test_a_deleted_record_comes_back_as_itself(export, load):
    uid = create("wheel", "spare")["uid"]
    path = export("wheel.csv", "csv")
    delete("wheel", "spare")
    assert "brought back by this import: spare" in load(path)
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
