"""Text in any encoding, JSON as Godot reads it, and files that cannot be read."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from opencc import OpenCC

from tests.helpers import saved
from tests.workshop.exchange.tools import contents, png, zip_of
from workshop.exchange.decoding import decode
from workshop.exchange.json_text import parse_json

SWORD = "id,name_zh\r\nw,长剑\r\n".encode("gbk")
ODS = zip_of({"META-INF/manifest.xml": "", "content.xml": "", "Thumbnails/thumbnail.png": png("red")})


@pytest.mark.parametrize("encoding", ["gbk", "cp950"])
def test_our_own_tables_are_read_from_a_chinese_code_page(export, encoding):
    as_typed = OpenCC("s2t").convert if encoding == "cp950" else str
    for name, data in contents(export("tables", "csv")).items():
        text = as_typed(data.decode("utf-8-sig")).encode(encoding, "replace").decode(encoding)
        assert decode(text.encode(encoding)) == text, name


@pytest.mark.parametrize(
    ("name", "encoding"), [("长剑", "gbk"), ("標準陀螺", "big5"), ("標準輪盤", "gbk"), ("潮汐弹", "gbk")]
)
def test_a_word_or_two_leads_to_a_question(load, name, encoding):
    with pytest.raises(CommandError, match=f"(?s)wheel.csv: .*“{name}”.*--encoding"):
        load("wheel.csv", f"id,name\r\nw,{name}\r\n".encode(encoding))
    load("wheel.csv", None, "--encoding", encoding)
    assert saved("wheel", "w")["name"] == name


def test_a_file_in_a_code_page_shows_how_it_was_read(load):
    assert "Windows-1252. If “Größe” looks garbled" in load("wheel.csv", "id,name\nw,Größe\n".encode("cp1252"))


def test_a_stated_encoding_spares_the_unicode_files_beside_it(load):
    load("a.zip", zip_of({"weapon.csv": SWORD, "wheel.csv": "id,name_zh\nv,轮盘\n"}), "--encoding", "gbk")
    assert (saved("weapon", "w")["name_zh"], saved("wheel", "v")["name_zh"]) == ("长剑", "轮盘")


@pytest.mark.parametrize(
    ("name", "cause"), [("klingon", "not the name"), ("hex", "not the name"), ("ascii", "not text")]
)
def test_a_wrong_encoding_is_refused(load, name, cause):
    with pytest.raises(CommandError, match=cause):
        load("weapon.csv", SWORD, "--encoding", name)


def test_the_api_lists_the_readings_and_takes_one(api_of, designer):
    def post(query):
        return api_of(designer).post(f"/api/v1/import{query}", {"file": SimpleUploadedFile("weapon.csv", SWORD)})

    asked = post("")
    assert (asked.status_code, asked.json()["readings"]["gb18030"]) == (422, "长剑")
    assert post("?encoding=%00").status_code == 422
    assert post("?encoding=gb18030").json()["applied"]
    assert saved("weapon", "w")["name_zh"] == "长剑"


def test_a_trailing_comma_is_read(load):
    load("spells.json", '{"ember": {"element_tags": [], "meta": {"damage": 6.0}, "name": "Ember",}}')
    assert (saved("spell", "ember")["name"], saved("spell", "ember")["damage"]) == ("Ember", 6)


def test_strings_keep_their_commas_line_breaks_and_tabs():
    assert parse_json('{"a": ["x,]", "\\",}", "1\n\t2",\r\n],}') == {"a": ["x,]", '",}', "1\n\t2"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": [1,],\n "b": [1,,2]}', "line 2, column 10"),
        ('{"NaN": 1,\n "b": NaN}', "line 2, column 7: NaN"),
        ('{"a": 1, "a": 2,}', "appears twice"),
        ('{"a": {"x": "\\ud800"}}', "half of a character"),
    ],
)
def test_other_slips_in_json_are_still_refused(load, text, cause):
    with pytest.raises(CommandError, match=cause):
        load("spells.json", text)


UNREADABLE = {
    "weapon.ods": (ODS, "Save it as .xlsx"),
    "misnamed.xlsx": (ODS, "Save it as .xlsx"),
    "weapon.fods": ("<office:document/>", "Save it as .xlsx"),
    "folder.zip": (zip_of({"weapon.ods": ODS, "notes.md": ""}), "Save it as .xlsx"),
    "letter.docx": (zip_of({"word/document.xml": "", "word/media/1.png": png("red")}), "Nothing here can be"),
    "photo.png": (png("red"), "Nothing here can be"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_that_cannot_be_read_never_passes_as_an_empty_import(load, name):
    with pytest.raises(CommandError, match=UNREADABLE[name][1]):
        load(name, UNREADABLE[name][0], "--skip-invalid")


def test_a_table_without_rows_says_so(load):
    assert "wheel.csv holds no records" in load("wheel.csv", "id,radius\n")
