"""Tables as designers and their tools lay them out."""

import io
from pathlib import Path

import openpyxl
import pytest
from django.core.management import CommandError

from tests.helpers import create, saved, update
from tests.workshop.exchange.tools import csv_rows
from workshop.content.kinds import KINDS
from workshop.pages.editor.inputs import input_texts, typed_value
from workshop.store.draft import Draft

AS_SAVED = Path(__file__).parent / "as_saved"
TAGS = KINDS["spell"].specs["element_tags"]
PATTERN = KINDS["resonance"].specs["pattern"]
AXE = {"iron_axe": {"base_damage": 6.5}}


def merged(rows, *ranges):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in ranges:
        book.active.merge_cells(cells)
    book.create_sheet("#weapon ideas").append(["id"])
    book["#weapon ideas"].append(["laser"])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def assert_changes(kind, expected, importing):
    before = Draft().every(kind)
    importing()
    changed = {entry["id"]: entry for entry in Draft().every(kind) if entry not in before}
    assert {key: {name: entry[name] for name in expected.get(key, ())} for key, entry in changed.items()} == expected


@pytest.mark.parametrize(
    ("name", "kind", "expected"),
    [
        (
            "merged-cells.xlsx",
            "weapon",
            {key: {"kind": "Ranged", "price": 100} for key in ("short_bow", "long_bow", "heavy_bow")},
        ),
        ("spell-element-labels.csv", "spell", {"cinder_dart": {"element_tags": ["tag:fire"], "damage_type": 1}}),
        ("weapon-commented-row.csv", "weapon", AXE),
        ("weapon-type-row.csv", "weapon", {"basic_blade": {"name": "Plain Blade", "name_zh": "朴素刀刃"}}),
        ("luban-header.xlsx", "weapon", AXE),
        ("excel2json-header.xlsx", "weapon", {"iron_axe": {"base_damage": 6.5, "name_zh": "铁斧"}}),
        ("merged-header.xlsx", "weapon", {"iron_axe": {"base_damage": 6.5, "price": 120}}),
        ("spell-traditional-enums.csv", "spell", {"fire_1": {"damage_type": 5, "status": 1}}),
    ],
)
def test_a_file_as_someone_saved_it_changes_just_what_it_says(load, name, kind, expected):
    update("spell", "cinder_dart", element_tags=[], damage_type=0)
    assert_changes(kind, expected, lambda: load(AS_SAVED / name, None, "--prefer", "file"))


@pytest.mark.parametrize(
    "text",
    [
        "name,id,base_damage\n# Old,basic_blade,99\n,iron_axe,6.5\n",
        ",id,base_damage\n1,#basic_blade,99\n2,iron_axe,6.5\n//,basic_blade,99\n",
        "id,base_damage\n＃basic_blade,99\niron_axe,6.5\n",
        "#,id,base_damage\n#1,iron_axe,6.5\n",
        "#old,id,price\n,id,base_damage\n,iron_axe,6.5\n",
        "id,base_damage\ncs,s\nint#ref=item,float\nWeapon ID,1 hit's damage\niron_axe,6.5\n",
        "id,base_damage\n武器编号,攻击力\niron_axe,6.5\n",
        "编号,数值\n,基础伤害\niron_axe,6.5\n",
    ],
)
def test_comments_and_descriptions_stay_out(load, text):
    assert_changes("weapon", AXE, lambda: load("weapon.csv", text))


def test_a_record_may_be_called_like_a_type(load):
    assert "1 added" in load("weapon.csv", "id,name\nstring,Bow string\n")
    assert "1 added" in load("weapon.csv", "id,price\nlong,5\n")
    assert "left out: 2." in load("weapon.csv", "id,kind\nstring,WeaponKind\niron_axe,Melee\n")


def test_a_spreadsheet_error_is_no_comment(load):
    with pytest.raises(CommandError, match="spreadsheet error “#REF!”"):
        load("weapon.csv", "id,price\n#REF!,5\n")


def test_a_merged_cell_counts_wherever_it_shows_unless_it_is_a_heading(load):
    rows = [["id", "name", "name_zh", "price"], ["Bows"], ["a", "X", None, 7], [], ["b", "B"], ["c"]]
    expected = {"a": {"name_zh": "X", "price": 7}, "b": {"name_zh": "", "price": 7}, "c": {"name": "", "price": 0}}
    assert_changes("weapon", expected, lambda: load("weapon.xlsx", merged(rows, "A2:D2", "A3:A4", "B3:C3", "D3:D5")))


@pytest.mark.parametrize("typed", ["火", "fire", "火 Fire", "TAG：Fire", "tag:火"])
def test_any_spelling_of_an_element_is_that_element_in_a_form(typed):
    assert typed_value(TAGS, [typed]) == ["tag:fire"]
    assert typed_value(PATTERN, [typed, *input_texts(PATTERN, ["水"])]) == ["tag:fire", "水"]


def test_a_custom_tag_that_looks_like_an_element_survives_an_edit_of_its_neighbours():
    *ticked, custom = input_texts(TAGS, ["火", "tag:ice"])
    assert typed_value(TAGS, [*ticked, f"{custom}, 雷"]) == ["tag:ice", "火", "tag:lightning"]
    for tags in (["火"], ['"火"'], ["火", "a,b"], ['"a"', "Fire"]):
        assert TAGS.parse(TAGS.as_text(tags)) == tags


@pytest.mark.parametrize(("file", "file_format"), [("all", "csv"), ("all.xlsx", "xlsx"), ("all.zip", "pack")])
def test_such_a_tag_reaches_another_site_as_it_is(export, load, other_site, file, file_format):
    with other_site():
        create("spell", "old", element_tags=["火"])
        create("resonance", "steam", pattern=["火", "tag:water"])
        path = export(file, file_format)
    load(path)
    assert saved("spell", "old")["element_tags"] == ["火"]
    assert saved("resonance", "steam")["pattern"] == ["火", "tag:water"]


def test_a_sheet_from_before_leaves_such_a_tag_alone(load):
    create("spell", "old", element_tags=["火", "tag:ice"])
    assert "0 changed" in load("spell.csv", 'id,element_tags,version\nold,"火, tag:ice",1\n')
    load("spell.csv", "id,element_tags,version\nold,tag:fire,1\n")
    assert saved("spell", "old")["element_tags"] == ["tag:fire"]


def test_a_status_goes_by_its_present_name(export, load):
    update("status", Draft().get("status", 7, "index")["id"], name="Bleed", name_zh="流血")
    load("spell.csv", "status,id\nBleed,cut\n#7 流血 Bleed,gash\n")
    rows = csv_rows(export("spell.csv", "csv"))
    assert rows["cut"]["status"] == rows["gash"]["status"] == "7"
