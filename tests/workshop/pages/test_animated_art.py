import json
from dataclasses import replace

import pytest

from battle.replays import duel_replay, presented
from tests.helpers import create, saved, store_sprite, update
from tests.images import RAINBOW, animated, played, square, strip, upload, zipped
from workshop.art import sprite_bytes, top_image
from workshop.art.images import Png, read_animation
from workshop.art.layouts import Fit
from workshop.content.stats import parts_of
from workshop.store.draft import Draft

FRAMES = [square(colour) for colour in RAINBOW]


@pytest.fixture
def studio(starter, client_of, artist):
    return client_of(artist)


def review(client, files, **form):
    return client.post("/workshop/art/batch/", {"files": upload("a.zip", zipped(files)), **form}).context["review"]


def numbered(pattern, numbers=(1, 2, 10)):
    return {pattern.format(number): frame for number, frame in zip(numbers, FRAMES, strict=True)}


def listing(image):
    frames = [{"frame": {"x": x, "y": 0, "w": 16, "h": 16}, "duration": 60} for x in (0, 16, 32)]
    return json.dumps({"frames": frames, "meta": {"image": image}})


def colours(row):
    return [colour for colour, _ms in played(sprite_bytes(row.digest))]


@pytest.mark.parametrize(
    "pattern",
    [
        "default_top_{}.png",
        "default_top{:04}.png",
        "tops/Default Top - frame {}.PNG",
        "default_top/{}.png",
        "tops/default_top/spin_{:02}.png",
    ],
)
def test_numbered_frames_make_one_sprite(studio, pattern):
    [row] = review(studio, numbered(pattern)).rows
    assert (row.target, colours(row)) == ("tops/default_top", RAINBOW)


def test_records_with_numbered_ids_keep_their_own_files(studio):
    for number in (1, 2, 10):
        create("screw", f"default_top_{number}")
    rows = review(studio, numbered("default_top_{}.png")).rows
    assert sorted(row.target for row in rows) == [f"screws/default_top_{number}" for number in (1, 10, 2)]


def test_files_of_no_record_join_only_as_a_run_and_can_be_kept_apart(studio):
    run = numbered("walk{}.png", (0, 1, 2))
    assert [colours(row) for row in review(studio, run).rows] == [RAINBOW]
    assert len(review(studio, run, apart="1").rows) == 3
    assert len(review(studio, numbered("IMG_{}.png", (4711, 4712, 4713))).rows) == 3


def test_a_sheet_goes_with_the_json_that_has_or_states_its_name(studio):
    files = {"default_top.png": strip(), "default_top.json": listing("old.png")}
    files |= {"standard_screw-sheet.png": strip(), "data.json": listing("C:\\art\\standard_screw-sheet.png")}
    files |= {"lonely.json": listing("gone.png"), "basic_blade.png": strip(), "basic_blade.json": "{"}
    reviewed = review(studio, files)
    assert [row.target for row in reviewed.rows] == ["tops/default_top", "screws/standard_screw"]
    assert [played(sprite_bytes(row.digest)) for row in reviewed.rows] == [[(colour, 60) for colour in RAINBOW]] * 2
    assert reviewed.refused == [
        ("a.zip/basic_blade.json", "The JSON is broken at line 1, column 2."),
        ("a.zip/lonely.json", "The sheet that this JSON describes did not come with it."),
    ]


def test_a_cause_is_given_in_the_readers_language(studio):
    studio.cookies["django_language"] = "zh-hans"
    [(_name, cause)] = review(studio, {"a.png": strip(), "a.json": "{"}).refused
    assert "第 1 行" in cause


def test_a_strip_is_offered_cut_and_whole(studio):
    [row] = review(studio, {"default_top.png": strip()}).rows
    assert (colours(row), sprite_bytes(row.sprite.uncut.hash)) == (RAINBOW, strip())


def test_pages_and_replays_are_told_of_frames_and_fit(studio):
    digest = store_sprite(Png.of_animation(replace(read_animation(animated()), fit=Fit(0.25, 0.5, 2.0))).data, None)
    update("wheel", "default_top", sprite=digest)
    for path in ("/workshop/art/", "/workshop/edit/wheel/", "/workshop/edit/build/default_blade/"):
        assert f'data-moving="/sprites/{digest}.moving.png"' in studio.get(path).text, path
    pictures = presented(duel_replay(Draft(), "default_blade", "default_blaster", seed=1))["pictures"]
    [picture] = (each for each in pictures if each.keys() != {"url", "pixel_art"})
    assert [frame["ms"] for frame in picture["frames"]] == [50, 120, 300]
    assert (picture["pivot"], picture["scale"]) == ([0.25, 0.5], 2)
    assert studio.get(picture["sheet"]).content == sprite_bytes(digest)


def test_a_picture_of_a_top_follows_the_fit(starter):
    def red_box(fit):
        png = Png.of_animation(replace(read_animation(FRAMES[0]), fit=fit))
        update("wheel", "default_top", sprite=store_sprite(png.data, None))
        picture = top_image(parts_of(Draft(), saved("build", "default_blade")), 200)
        red = [(x, y) for x in range(200) for y in range(200) if picture.getpixel((x, y)) == RAINBOW[0]]
        return (*min(red), *max(red))

    left, top, right, bottom = red_box(Fit())
    assert red_box(Fit(0, 1, 0.5)) == pytest.approx(((left + right) / 2, top, right, (top + bottom) / 2), abs=1.5)
