"""What a spreadsheet program does to cells that nobody touched."""

import math
import os
import shutil
import subprocess

import pytest
from django.core.management import CommandError

from tests.helpers import create, saved, update
from tests.workshop.exchange.tools import edit_csv
from workshop.models import Revision

NAMES = ("1-2", "007", "1.10", "50%", "12:30", "1e5", "TRUE", "falsch", "2027-01-02", "Mar 1", "'1-2", "=1+1")
# Commas, quotation marks and UTF-8. Opening detects dates, and saving writes each sheet as it is shown.
OPEN_CSV = "--infilter=CSV:44,34,76,1,,0,false,true"
SAVE_CSV = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"


@pytest.fixture
def resave(tmp_path):
    """Opens files in LibreOffice as someone in that locale would, and saves them as CSV or as workbooks."""
    if not (program := shutil.which("soffice")):
        pytest.skip("these tests need LibreOffice Calc on PATH")

    def run(locale, target, *arguments):
        profile, folder = (tmp_path / "profile").as_uri(), tmp_path / "resaved"
        start = [program, "--headless", f"-env:UserInstallation={profile}", "--convert-to", target, "--outdir", folder]
        subprocess.run([*start, *arguments], env={**os.environ, "LC_ALL": f"{locale}.UTF-8"}, check=True, timeout=300)
        return folder

    return run


@pytest.fixture(autouse=True)
def delicate_values(media):
    for number, name in enumerate(NAMES):
        create("weapon", f"w{number}", name=name, base_damage=3.125, hitbox_angle=math.radians(75), blade_len=1.1 * 3)


def assert_changes_nothing(load, path):
    update("weapon", "w0", hitbox_angle=1, base_damage=4, name="Newer")
    revisions = Revision.objects.count()
    assert "0 added, 0 changed" in load(path)
    assert Revision.objects.count() == revisions


def test_a_workbook_comes_back_unchanged(export, load, resave):
    assert_changes_nothing(load, resave("nl_NL", "xlsx", export("all.xlsx", "xlsx")) / "all.xlsx")


def test_a_workbook_saved_as_german_csv_files_comes_back_unchanged(export, load, resave):
    folder = resave("de_DE", SAVE_CSV, export("all.xlsx", "xlsx"))
    assert b'"3,125"' in (weapons := (folder / "all-weapon.csv").read_bytes()) and b"FALSCH" in weapons
    assert_changes_nothing(load, folder)


def test_csv_files_come_back_unchanged_from_a_dutch_locale(export, load, resave, tmp_path):
    (unguarded := tmp_path / "unguarded.csv").write_text("3.125,1-2\n")
    folder = resave("nl_NL", SAVE_CSV, OPEN_CSV, unguarded, *export("all", "csv").iterdir())
    [mangled] = folder.glob("unguarded*")
    assert mangled.read_text().startswith("3125,01-02")
    mangled.unlink()
    assert_changes_nothing(load, folder)


def test_digits_that_excel_leaves_out_are_no_change_but_an_edit_is(export, load):
    edit_csv(path := export("weapon.csv", "csv"), w0={"hitbox_angle": "1.308996939"}, w1={"hitbox_angle": "1.309"})
    assert "1 changed" in load(path)
    assert [saved("weapon", key)["hitbox_angle"] for key in ("w0", "w1")] == [math.radians(75), 1.309]


@pytest.mark.parametrize(("name", "cell", "held"), [("base_damage", "3125", "3.125"), ("name", "01-02-27", "1-2")])
def test_a_cell_that_was_converted_after_all_is_refused(export, load, name, cell, held):
    edit_csv(path := export("weapon.csv", "csv"), w0={name: cell})
    with pytest.raises(CommandError, match=f"w0.{name}: A spreadsheet may have made “{cell}” of “{held}”"):
        load(path)
    edit_csv(path, w0={"version": ""})
    assert "1 changed" in load(path)
