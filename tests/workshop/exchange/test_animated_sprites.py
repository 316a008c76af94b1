import json
import zipfile
from dataclasses import replace

import pytest

from tests.helpers import saved, store_sprite, update
from tests.images import RAINBOW, animated, encoded, opened, played, square
from tests.workshop.exchange.tools import zip_of
from workshop.art import read_image, sprite_bytes
from workshop.art.images import Png, read_animation
from workshop.art.layouts import Fit

FITTED = Png.of_animation(replace(read_animation(animated()), fit=Fit(0.25, 0.75, 1.5)))


def dress():
    update("wheel", "default_top", sprite=store_sprite(FITTED.data, None))


@pytest.fixture
def packed(export, other_site):
    with other_site():
        dress()
        with zipfile.ZipFile(export("a.zip", "pack")) as pack:
            return {name: pack.read(name) for name in pack.namelist()}


def imported(load, files):
    load("b.zip", zip_of(files))
    return sprite_bytes(saved("wheel", "default_top")["sprite"])


def test_a_pack_holds_the_sheet_with_its_frames_and_brings_back_the_same_sprite(packed, load):
    listing = json.loads(packed[f"sprites/{FITTED.hash}.json"])
    sheet = opened(packed[f"sprites/{listing['meta']['image']}"])
    found = [(sheet.getpixel((each["frame"]["x"], each["frame"]["y"])), each["duration"]) for each in listing["frames"]]
    assert found == played(FITTED.data)
    assert imported(load, packed) == FITTED.data


def test_a_sheet_that_was_repainted_in_the_pack_keeps_its_frames_and_fit(packed, load):
    sheet = opened(packed[name := f"sprites/{FITTED.hash}.png"])
    sheet.paste("white", (0, 0, 8, 8))
    png = imported(load, {**packed, name: encoded(sheet)})
    assert played(png) == [((255, 255, 255, 255), 50), *played(FITTED.data)[1:]]
    assert read_image(png).layout == FITTED.layout


def test_a_time_that_was_changed_in_the_pack_counts(packed, load):
    name = f"sprites/{FITTED.hash}.json"
    png = imported(load, {**packed, name: packed[name].replace(b'"duration": 120', b'"duration": 125')})
    assert read_image(png).layout.times == (50, 125, 300)


def test_cyber_top_gets_the_first_frame_and_gives_back_only_new_art(export, load):
    dress()
    file = export("game", "cybertop") / "assets/tops/default_top.png"
    assert "their first frame: wheel.default_top.sprite" in export.output
    assert "pivot and scale: wheel.default_top.sprite" in export.output
    assert played(file.read_bytes()) == [(RAINBOW[0], 100)] and opened(file.read_bytes()).size == (8, 8)
    load("game")
    assert saved("wheel", "default_top")["sprite"] == FITTED.hash
    file.write_bytes(square("white"))
    load("game")
    assert sprite_bytes(saved("wheel", "default_top")["sprite"]) == square("white")
