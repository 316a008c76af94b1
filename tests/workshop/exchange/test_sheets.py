import datetime
import io
import itertools
import random

import openpyxl
import pytest
from django.core.management import CommandError

from tests.helpers import create, saved, update
from tests.workshop.exchange.tools import edit_csv
from workshop.content.kinds import KINDS
from workshop.exchange.sheets.columns import header_of, labels_of, spelling, spellings_of
from workshop.exchange.sheets.crowded_maps import LONGEST_CELL, packed
from workshop.models.maps import fits
from workshop.specs.enums import MapItem
from workshop.store.draft import Draft

CLEAN = "id,name_zh,radius,spin_hp_max\r\nflame,烈焰輪,1.125,120\r\nfrost,寒冰之輪,1.5,90\r\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
AS_SAVED = {
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "gbk", "big5", "utf-16")},
    "decimal commas": SEMICOLONS,
    "separator line": "sep=;\n" + SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "title row": "輪盤, 第二版\n\n" + CLEAN,
    "padding": CLEAN.replace(",", " , ") + ",,,\n \n",
    "old Mac line ends": CLEAN.replace("\r\n", "\r"),
    "comments": CLEAN.replace("frost", "# slower,,,\nfrost"),
    "header twice": CLEAN.replace("frost", "id,name_zh,radius,spin_hp_max\nfrost"),
    "English labels": CLEAN.replace("id,name_zh,radius,spin_hp_max", "ID,Chinese name,Radius (m),Spin HP"),
    "Chinese labels": CLEAN.replace("id,name_zh,radius", "編號,name_zh,半徑"),
    "remarks": CLEAN.replace("\r\n", ",fine\n").replace("fine", "Remarks", 1),
    "units row": CLEAN.replace("flame", ",,m,HP\nstring,string,float,int\nflame"),
    "units in cells": CLEAN.replace("1.5,90", "1.5 m,90HP"),
    "index column": "".join(f"{number or ''},{line}\n" for number, line in enumerate(CLEAN.splitlines())),
}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_csv_as_people_save_it_reads_like_the_clean_one(load, form):
    assert "2 added" in load("table.csv", AS_SAVED[form])
    found = [[saved("wheel", key)[name] for name in ("name_zh", "radius", "spin_hp_max")] for key in ("flame", "frost")]
    assert found == [["烈焰輪", 1.125, 120], ["寒冰之輪", 1.5, 90]]


def test_a_whole_number_may_be_written_3_0_but_not_3_5(load):
    load("weapon.csv", "id,burst_count\nbasic_blaster,3.0\n")
    assert saved("weapon", "basic_blaster")["burst_count"] == 3
    with pytest.raises(CommandError, match=r"weapon\.csv, row 3: weapon\.basic_blaster\.burst_count: “3\.5” is not a"):
        load("weapon.csv", "id,burst_count\n\nbasic_blaster,3.5\n")


@pytest.mark.parametrize(
    "row", ['"1,250.75","25,000",0.5', "1.250,75;25.000;0,5", "1\xa0250,75;25\xa0000;50%", "1'250.75;25'000;.5"]
)
def test_grouped_digits_are_read_where_the_table_leaves_no_doubt(load, row):
    delimiter = ";" if ";" in row else ","
    load("wheel.csv", "id,spin_hp_max,price,control_reduction\na,".replace(",", delimiter) + row)
    assert [saved("wheel", "a")[name] for name in ("spin_hp_max", "price", "control_reduction")] == [
        1250.75,
        25000,
        0.5,
    ]


def test_blank_cells_clear_only_what_can_be_empty(load):
    create("enemy", "imp", name="Imp", hp=30, weapon_id="basic_blade", speed=9)
    load("enemy.csv", "id,name,hp,weapon_id\nimp,,,\nogre,,,\n")
    assert [saved("enemy", "imp")[name] for name in ("name", "hp", "weapon_id", "speed")] == ["", 30, None, 9]
    assert saved("enemy", "ogre")["hp"] == KINDS["enemy"].defaults["hp"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "weapon.csv",
            "id,base_damge\na,1\n",
            "Column B, “base_damge”, names no one field of weapon. Did you mean base",
        ),
        ("weapon.csv", "id,stability\na,1\n", "“stability”, is no field of weapon"),
        ("weapon.csv", "id,Knockback\na,1\n", "hit_control_distance / knockback_distance"),
        ("wheel.csv", "id,radius,Radius\na,1,2\n", "Two columns hold radius"),
        ("wheel.csv", "id,radius\na,1,5\n", "row 2: wheel.a: The row has more cells"),
        ("wheel.csv", "id,radius\n,1\n", "row 2: wheel.id: The row has no id"),
        ("wheel.csv", "id,radius\na,1\nA,2\n", "row 3: wheel.A.id: This id is also in wheel.csv, row 2"),
        ("wheel.csv", "id,radius\nDEFAULT_TOP,1\n", "Already taken"),
        ("wheel.csv", f"id,radius\n{'a' * 65},1\n", "1 to 64 letters"),
        ("wheel.csv", "id,radius\na,1\nTotal,1\n", "row of totals"),
        ("wheel.csv", "id,radius,accel\na,1,2\nb,1", "row 3: wheel.b: The file ends in the middle"),
        ("wheel.csv", 'id,name\na,"Cut\nb,Off\n', "Row 2: A quotation mark is never closed"),
        ("wheel.csv", 'id,spin_hp_max\na,"1,200"\n', "ambiguous"),
        ("wheel.csv", "id;radius;spin_hp_max\na;1,5;1.200\n", "“1.200” is ambiguous"),
        ("wheel.csv", "id;price\na;25.000\n", "write 25000 or 25."),
        ("wheel.csv", "id,name\na,#REF!\n", "spreadsheet error"),
        ("wheel.csv", "name,radius\na,1\n", "No header row with an id column"),
        ("wheel.csv", "", "The file is empty"),
        ("things.csv", "id,name\na,A\n", "Say which kind"),
        ("build.csv", "id,weapon\na,nope\n", "build.csv, row 2: build.a.weapon_id: There is no Weapon “nope”"),
        ("build.csv", f'id,deck\na,"{"keen_edge," * 32}keen_edge"\n', "at most 32"),
    ],
)
def test_a_bad_table_is_refused_with_its_place_and_changes_nothing(load, name, text, message):
    stamp = Draft().stamp
    with pytest.raises(CommandError) as refusal:
        load(name, text)
    assert message in str(refusal.value)
    assert Draft().stamp == stamp


@pytest.mark.parametrize("name", ["luban_items.xlsx", "starforce_Weapon.txt", "tabtoy_Data_gbk.csv"])
@pytest.mark.parametrize("flags", [(), ("--kind", "weapon")])
def test_another_games_table_ends_in_a_message_about_its_columns(load, samples, name, flags):
    with pytest.raises(CommandError, match=r"(?is)column.*(Attack|技能列表|子类型|major_type)"):
        load(samples / "tables" / name, None, *flags)


@pytest.mark.parametrize(("original", "mangled"), [("007", "7"), ("MAR1", "01-Mar"), ("1-2", "2-Jan")])
def test_an_id_that_a_spreadsheet_mangled_makes_no_second_record(export, load, original, mangled):
    create("wheel", original)
    path = export("wheel.csv", "csv")
    edit_csv(path, **{original: {"id": mangled}})
    with pytest.raises(CommandError, match=f"an id such as “{original}”"):
        load(path)


def test_a_workbook_has_bilingual_headers_dropdowns_and_text_ids(export):
    update("weapon", "basic_blade", name="=1+1")
    book = openpyxl.load_workbook(export("all.xlsx", "xlsx"))
    assert book.sheetnames == list(KINDS)
    sheet = book["weapon"]
    column = {cell.value: cell.column_letter for cell in sheet[1]}
    row = next(cell.row for cell in sheet["A"] if cell.value == "basic_blade")
    assert list(column) == header_of(KINDS["weapon"]) and "version" in column
    assert sheet[f"{column['base_damage']}2"].value == "基础伤害 Base damage (HP)"
    assert (sheet[f"A{row}"].number_format, sheet.column_dimensions["A"].number_format) == ("@", "@")
    assert (sheet[f"{column['name']}{row}"].data_type, sheet[f"{column['name']}{row}"].value) == ("s", "=1+1")
    [dropdown] = [each for each in sheet.data_validations.dataValidation if f"{column['kind']}900" in each]
    assert dropdown.formula1 == '"近战 Melee,远程 Ranged"'


@pytest.mark.parametrize("removed", [1, 2])
def test_either_header_row_is_enough(export, load, removed):
    book = openpyxl.load_workbook(path := export("all.xlsx", "xlsx"))
    for sheet in book:
        sheet.delete_rows(removed)
    book.save(path)
    assert "0 added, 0 changed" in load(path)


@pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
def test_each_label_names_its_own_column(kind):
    for name, label in labels_of(kind).items():
        assert spellings_of(kind)[spelling(label)] == [name]


def test_a_kind_picks_its_sheet_and_other_sheets_are_left_out(load):
    data = workbook(Notes=[["Ask before changing"]], Wheels=[["id", "name"], [7, 8.0]], 轴=[["id"], ["rod"]])
    assert "1 added" in load("book.xlsx", data, "--kind", "shaft")
    assert "[Notes] is left out" in load("book.xlsx")
    assert saved("wheel", "7")["name"] == "8"


@pytest.mark.parametrize(
    ("cell", "message"),
    [(datetime.date(2027, 1, 2), "made a date"), ("=1+1", "no saved result"), (True, "not a number")],
)
def test_a_cell_of_the_wrong_type_is_named(load, cell, message):
    with pytest.raises(CommandError, match=rf"book\.xlsx \[wheel\], row 2: wheel\.a\.radius: .*{message}"):
        load("book.xlsx", workbook(wheel=[["id", "radius"], ["a", cell]]))


@pytest.mark.parametrize("file_format", ["xlsx", "csv"])
def test_the_fullest_map_reaches_another_site_whole(export, load, other_site, file_format):
    chance = random.Random(1)
    square = itertools.product(range(-48, 49), repeat=2)
    cells = [{"grid_x": x, "grid_y": y, "item": chance.choice(MapItem.values)} for x, y in square]
    cells = [cell for cell in cells if fits(cell, 24)]
    chance.shuffle(cells)
    assert len(packed(cells)) < LONGEST_CELL
    with other_site():
        create("map", "crowded", arena_radius=24, placements=cells)
        path = export(f"map.{file_format}", file_format, "--kind", "map")
    load(path)
    assert saved("map", "crowded")["placements"] == cells


@pytest.mark.parametrize("lost", [1, 4, 12])
def test_packed_items_that_were_cut_off_are_refused(load, lost):
    text = packed([{"grid_x": x, "grid_y": 5, "item": "Obstacle"} for x in range(9)]).rstrip("=")
    with pytest.raises(CommandError, match=r"row 2: map\.m\.placements: The packed items were changed"):
        load("map.csv", f"id,placements\nm,{text[:-lost]}\n")


def test_values_that_a_missing_column_leaves_unused_are_pointed_out(load):
    assert "weapon.fire_rate has no effect in gun, because the file does not set kind" in load(
        "weapon.csv", "id,fire_rate\ngun,9\n"
    )
    assert "no effect" not in load("weapon.csv", "id,kind,fire_rate,base_damage\nbow,Ranged,9,1\n")


def test_a_row_that_needs_a_refused_one_points_at_it(load):
    book = workbook(wheel=[["id", "radius"], ["wide", 99]], build=[["id", "top_id"], ["giant", "wide"]])
    with pytest.raises(CommandError, match=r"giant\.top_id: It needs “wide”, .*\[wheel\], row 2"):
        load("book.xlsx", book)


def test_a_kind_picks_its_file_from_a_folder_of_tables(export, load):
    assert f"0 changed, {len(Draft().every('shaft'))} unchanged" in load(export("all", "csv"), None, "--kind", "shaft")
