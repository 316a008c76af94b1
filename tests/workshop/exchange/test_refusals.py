"""Bad archives, packs and images, the limits, and that a refusal or a dry run leaves no trace."""

import json
import zipfile

import pytest
from django.core.management import CommandError

from tests.helpers import saved
from tests.workshop.exchange.tools import png, zip_of
from workshop.models import Sprite
from workshop.store.draft import Draft

MIB = 2**20
RED = {"assets/tops/default_top.png": png("red")}


def pack(content, version=1, **files):
    return zip_of({"catalogue.json": json.dumps({"format_version": version, "content": content}), **files})


@pytest.fixture
def no_trace(media):
    stamp = Draft().stamp
    yield
    assert (Draft().stamp, Sprite.objects.count(), list(media.rglob("*.png"))) == (stamp, 0, [])


def test_a_dry_run_lists_the_changes_and_leaves_no_trace(load, no_trace):
    assert "~ wheel.default_top\n    sprite:" in load("art.zip", zip_of(RED), "--dry-run")
    assert "radius: 1.3 -> 2" in load("wheel.csv", "id,radius\ndefault_top,2\n", "--dry-run")


CASES = {
    "cut-off zip": (zip_of(RED)[:-30], "damaged or cut off"),
    "leaving path": (zip_of({"../catalogue.json": "{}"}), "leaves the archive"),
    "nothing known": (zip_of({"a.md": "", "b.md": ""}), "Nothing here can be imported"),
    "broken image": (
        zip_of({**RED, "assets/weapons/basic_blade.png": png("red")[:50]}),
        "basic_blade.png: The image is",
    ),
    "wide image": (zip_of({**RED, "assets/weapons/basic_blade.png": png("red", (4097, 1))}), "4096 × 4096"),
    "heavy image": (zip_of({"assets/tops/default_top.png": bytes(10 * MIB + 1)}), "10 MiB"),
    "broken workbook": (zip_of({"xl/workbook.xml": "<"}), "The workbook is damaged"),
    "old workbook": (b"\xd0\xcf\x11\xe0" + bytes(100), ".xls workbook"),
    "binary": (bytes(range(256)) * 4, "upload: "),
    "newer pack": (pack({}, version=99), "format version “99”"),
    "unknown kind": (pack({"hat": {}}), "“hat” is not a kind"),
    "unknown field": (pack({"wheel": {"a": {"colour": 1}}}), "wheel.a.colour"),
    "wrong type": (pack({"wheel": {"a": {"radius": [1]}}}), "catalogue.json, entry 1: wheel.a.radius"),
    "bad uid": (pack({"wheel": {"a": {"uid": 5}}}), "wheel.a.uid"),
    "bad kept entry": (pack({"wheel": {"a": {"imported": {"godot": "\0"}}}}), "wheel.a.imported"),
    "absent sprite": (pack({"wheel": {"a": {"sprite": "0" * 64}}}), "No sprite with this hash"),
    "good sprite, bad row": (
        pack({"wheel": {"a": {"sprite": "0" * 64, "radius": -1}}}, **{f"sprites/{'0' * 64}.png": png("red")}),
        "wheel.a.radius",
    ),
    "too many rows": ("id,spin_hp_max\n" + "".join(f"w{n},1\n" for n in range(50_001)), "at most 50,000 rows"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_refusal_names_its_cause_and_leaves_no_trace(load, no_trace, case):
    with pytest.raises(CommandError) as refusal:
        load("upload", CASES[case][0])
    assert CASES[case][1] in str(refusal.value)


def test_more_than_200_mib_is_refused_unread(load, tmp_path, no_trace):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(200 * MIB + 1)
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w") as archive:
        archive.writestr("wheel.csv", "id")
        archive.filelist[0].file_size = 200 * MIB + 1
    for name in ("huge.csv", "bomb.zip", ""):
        with pytest.raises(CommandError, match="200 MiB"):
            load(name)


def test_skipping_drops_a_row_its_sprite_and_the_rows_that_need_it(load):
    content = {
        "weapon": {"bad": {"fire_rate": -1, "sprite": "0" * 64}, "good": {}},
        "build": {"on_bad": {"weapon_id": "bad"}, "on_good": {"weapon_id": "good"}},
    }
    output = load("a.zip", pack(content, **{f"sprites/{'0' * 64}.png": png("red")}), "--skip-invalid")
    assert "2 added" in output and "Skipped a.zip/catalogue.json, entry 1: build.on_bad.weapon_id" in output
    assert (Draft().get("build", "on_bad"), Sprite.objects.count()) == (None, 0)


def test_an_entry_copied_by_hand_in_a_pack_becomes_a_record_of_its_own(load):
    uid = saved("wheel", "default_top")["uid"]
    load("a.zip", pack({"wheel": {"default_top": {"uid": uid}, "copy": {"uid": uid}}}))
    load("b.zip", pack({"shaft": {"rod": {"uid": uid}}}))
    assert saved("wheel", "default_top")["uid"] == uid
    assert uid not in (saved("wheel", "copy")["uid"], saved("shaft", "rod")["uid"])
