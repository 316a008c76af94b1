import json
import re

import pytest
from playwright.sync_api import expect

from tests.helpers import create, delete, saved, update
from tests.workshop.exchange.tools import csv_rows, edit_csv, png
from workshop.exchange.exporting import Export
from workshop.store.draft import Draft

PAGE = "/workshop/files/"


@pytest.fixture
def page(visit, designer):
    page = visit(PAGE, designer)
    page.locator("form.import[data-ready]").wait_for()
    return page


def test_yesterdays_sheet_is_previewed_and_its_clash_decided(page, tmp_path):
    page.get_by_label("CSV").check()
    expect(page.get_by_text("spinforge-csv.zip")).to_be_visible()
    page.get_by_label("What to export").select_option("weapon")
    expect(page.get_by_text("weapon.csv")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(sheet := tmp_path / download.value.suggested_filename)
    spare = next(key for key in csv_rows(sheet) if not key.startswith("basic_"))
    mine = {"base_damage": "8", "blade_len": "3", "hit_cooldown": "2"}
    edit_csv(sheet, basic_blade=mine, basic_blaster={"burst_count": "3.5"}, **{spare: {"id": "fresh"}})
    update("weapon", "basic_blade", base_damage=7, blade_len=4)

    page.locator("#picked-files").set_input_files(sheet)
    expect(page.locator(".faults")).to_contain_text("“3.5” is not a whole number")
    expect(page.locator(".records")).to_contain_text("fresh")
    sheet.write_text("saved again meanwhile")
    page.get_by_role("button", name="Take all from the file").click()
    page.locator(".clashes tr", has_text="Base damage").get_by_label("7").check()
    page.get_by_role("button", name="Apply import").click()
    expect(page.get_by_label("Skip what is refused")).to_be_focused()
    assert Draft().get("weapon", "fresh") is None
    page.get_by_label("Skip what is refused").check()
    page.get_by_role("button", name="Apply import").click()

    expect(page.get_by_role("link", name="See or undo this import")).to_be_visible()
    assert [saved("weapon", "basic_blade")[name] for name in mine] == [7, 3, 2]
    assert saved("weapon", "fresh")["name"] == saved("weapon", spare)["name"]


def test_a_games_folder_is_picked_whole(page, tmp_path):
    for folder, spell in (("data", "wanted"), (".backup", "unwanted")):
        (tmp_path / "game" / folder).mkdir(parents=True)
        (tmp_path / "game" / folder / "spells.json").write_text(json.dumps({spell: {"element_tags": [], "meta": {}}}))
    page.locator("#picked-folder").set_input_files(tmp_path / "game")
    page.get_by_role("button", name="Apply import").click()
    expect(page.get_by_text("Imported game into the draft.")).to_be_visible()
    assert [entry["id"] for entry in Draft().find("spell", ["wanted", "unwanted"])] == ["wanted"]


@pytest.mark.parametrize("file_format", ["godot", "cybertop"])
def test_an_exported_folder_comes_back_with_its_art_and_tuning(page, tmp_path, file_format):
    update("tuning", "tuning", max_speed=25)
    for kind in ("shaft", "tuning"):
        Export.named(Draft(), file_format, kind).write(tmp_path / "game")
    (tmp_path / "game/assets/shafts/standard_shaft.png").write_bytes(png("red"))
    [tuning] = (tmp_path / "game").glob("tuning.*")
    tuning.write_text(re.sub(r'(max_speed"?: )25', r"\g<1>26", tuning.read_text(encoding="utf-8")), encoding="utf-8")
    page.locator("#picked-folder").set_input_files(tmp_path / "game")
    page.get_by_role("button", name="Apply import").click()
    expect(page.get_by_text("Imported game into the draft.")).to_be_visible()
    assert saved("shaft", "standard_shaft")["sprite"] and saved("tuning", "tuning")["max_speed"] == 26


def test_a_dropped_table_of_unclear_kind_is_read_again_once_the_kind_is_chosen(page):
    transfer = page.evaluate_handle(
        "() => { const t = new DataTransfer(); t.items.add(new File(['id,name\\nrod,Rod'], 'new.csv')); return t; }"
    )
    page.dispatch_event(".drop-zone", "drop", {"dataTransfer": transfer})
    expect(page.get_by_role("alert")).to_contain_text("Say which kind")
    page.get_by_label("What to import").select_option("shaft")
    page.get_by_role("button", name="Apply import").click()
    expect(page.get_by_text("Imported new.csv")).to_be_visible()
    assert saved("shaft", "rod")["name"] == "Rod"


def test_an_unclear_encoding_and_a_deletion_are_asked_about(page, tmp_path):
    create("weapon", "gone")
    delete("weapon", "gone")
    (sheet := tmp_path / "weapon.csv").write_bytes("id,name_zh\nw,长剑\ngone,\n".encode("gbk"))
    page.locator("#picked-files").set_input_files(sheet)
    page.get_by_role("button", name="长剑").click()
    page.get_by_label("Stays deleted").check()
    page.get_by_role("button", name="Apply import").click()
    expect(page.get_by_text("Imported weapon.csv")).to_be_visible()
    assert (saved("weapon", "w")["name_zh"], Draft().get("weapon", "gone")) == ("长剑", None)
