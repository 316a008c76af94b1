import base64
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_art import hand_over
from tests.helpers import saved, store_sprite, update
from tests.images import RAINBOW, animated, encoded, opened, played, square, strip
from workshop.art import sprite_bytes
from workshop.art.images import read_animation
from workshop.art.pictures import layout_of
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

HOLDS = """([selector, wanted]) => {
  const canvas = document.querySelector(selector);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).includes(new Uint32Array(new Uint8Array(wanted).buffer)[0]);
}"""
STAMPED = """async ([picture, moments]) => {
  const app = document.querySelector("script[src$='/app.js']").src;
  const { frameAt, loadPictures, stamp } = await import(new URL("replay/pictures.js", app));
  const [loaded] = await loadPictures([picture]);
  return moments.map((ticks) => {
    const pen = new OffscreenCanvas(8, 8).getContext("2d");
    pen.setTransform(1, 0, 0, -1, 4, 4);
    stamp(pen, frameAt(loaded, ticks), 0, 0, 0, 2);
    return [[7, 7], [3, 3]].map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data]);
  });
}"""
DECODED = """async ([bytes, type]) => {
  const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
  await decoder.tracks.ready;
  const frames = [];
  while (frames.length < decoder.tracks.selectedTrack.frameCount) {
    const { image } = await decoder.decode({ frameIndex: frames.length });
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [image.codedWidth, image.codedHeight];
    canvas.getContext("2d").drawImage(image, 0, 0);
    frames.push([canvas.toDataURL().split(",")[1], image.duration / 1000]);
  }
  return frames;
}"""
STILL = {"reduced_motion": "reduce"}


def sees(page, selector, colour):
    page.wait_for_function(HOLDS, arg=[f"dialog.fitting {selector}", colour], polling=100)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def test_a_sprite_is_dragged_into_place_and_compared_in_a_fight_before_it_is_saved(visit, artist):
    update("wheel", "default_top", sprite=(old := store_sprite(square(RAINBOW[2]), None)))
    page = visit("/workshop/art/?q=default_top", artist, **STILL)
    hand_over(page.locator(".sprite-field[data-ready]"), "drop", {"new.gif": animated()})
    dialog = page.locator("dialog.fitting[open]")
    expect(dialog.locator(".player[data-loaded]")).to_be_visible()
    sees(page, "[data-stage=saved]", RAINBOW[2])
    sees(page, "[data-canvas]", RAINBOW[0])
    for tick, frame in ((5, 1), (30, 0), (33, 1)):
        dialog.locator("[data-seek]").fill(str(tick))
        sees(page, "[data-canvas]", RAINBOW[frame])
    dialog.get_by_role("button", name="Saved").click()
    sees(page, "[data-canvas]", RAINBOW[2])

    box = dialog.locator("[data-stage=new]").bounding_box()
    x, y, radius = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"] * 0.36
    drag(page, (x + radius, y + radius), (x + radius / 2, y + radius / 2))
    drag(page, (x, y), (x + radius / 4, y))
    page.keyboard.press("Shift+ArrowUp")
    page.keyboard.press("+")
    assert saved("wheel", "default_top")["sprite"] == old
    update("wheel", "default_top", id="renamed_meanwhile")
    dialog.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Download the sheet")).to_be_visible()
    layout = layout_of(saved("wheel", "renamed_meanwhile")["sprite"])
    assert (layout.fit.x, layout.fit.y, layout.fit.scale) == pytest.approx((0.25, 0.6, 0.52), abs=0.02)
    assert layout.times == (50, 120, 300)


def test_a_form_proposes_to_cut_a_strip_and_takes_frames_or_a_sheet_with_its_json(visit, artist):
    page = visit("/workshop/edit/wheel/default_top/", artist, **STILL)
    field, dialog = page.locator(".sprite-field[data-ready]"), page.locator("dialog.fitting")
    value = field.locator("[name=sprite]")

    def chosen_by(action):
        before = value.input_value()
        action()
        expect(value).not_to_have_value(before)
        return played(sprite_bytes(value.input_value()))

    hand_over(field, "drop", {"strip.png": strip()})
    expect(dialog.get_by_label("Columns")).to_have_value("3")
    dialog.get_by_role("button", name="Cancel").click()
    expect(dialog).to_have_count(0)
    expect(value).to_have_value("")
    hand_over(field, "drop", {"strip.png": strip()})
    dialog.get_by_label("From frame").fill("2")
    dialog.get_by_label("Frame time").fill("250")
    expect(dialog).to_contain_text("Frames: 2, of 16 × 16 pixels, in a loop of 0.5 s.")
    sees(page, "[data-stage=new]", RAINBOW[1])
    assert chosen_by(dialog.get_by_text("Use this sprite").click) == [(colour, 250) for colour in RAINBOW[1:]]
    files = {"b10.png": square(RAINBOW[0]), "b9.png": square(RAINBOW[2])}
    assert chosen_by(lambda: hand_over(field, "drop", files)) == [(RAINBOW[2], 100), (RAINBOW[0], 100)]
    frames = [{"frame": {"x": x, "y": 0, "w": 16, "h": 16}, "duration": 30} for x in (16, 0)]
    files = {"a.json": json.dumps({"frames": frames}).encode(), "a.png": strip()}
    assert chosen_by(lambda: hand_over(field, "drop", files)) == [(RAINBOW[1], 30), (RAINBOW[0], 30)]


def test_the_fight_says_when_it_has_no_use_for_the_sprite(visit, artist):
    update("map", "default_arena", placements=[], obstacle_sprite=store_sprite(animated(), None))
    page = visit("/workshop/art/?slot=maps&show=uploaded", artist, **STILL)
    page.locator(".sprite-field[data-ready]").get_by_text("Frames and fit").click()
    expect(page.get_by_text("Nothing in this fight uses this sprite.")).to_be_visible()


def test_a_strip_that_is_dropped_on_a_card_may_be_kept_whole(visit, artist):
    page = visit("/workshop/art/?slot=shafts", artist, **STILL)
    card = page.locator(".art[data-ready] .art-card", has_text="standard_shaft")
    hand_over(card, "drop", {"strip.png": strip()})
    page.get_by_role("button", name="Keep as one picture").click()
    page.keyboard.press("Enter")
    expect(card).to_contain_text("artist")
    assert sprite_bytes(saved("shaft", "standard_shaft")["sprite"]) == strip()


def test_lists_play_unless_the_reader_asks_for_less_motion_and_a_frame_depends_on_the_tick_alone(visit, artist):
    update("wheel", "default_top", sprite=(digest := store_sprite(animated(), None)))
    publish(Draft(), None, "Moving")
    for options, ending in ((STILL, ".png"), ({}, ".moving.png")):
        page = visit("/gallery/", artist, **options)
        expect(page.locator("[data-moving]").first).to_have_attribute("href", f"/sprites/{digest}{ending}")
        page.goto(page.url.replace("/gallery/", "/workshop/edit/wheel/"))
        expect(page.locator("[data-moving]").first).to_have_attribute("src", f"/sprites/{digest}{ending}")
    picture = {"sheet": f"/sprites/{digest}.sheet.png", "frames": layout_of(digest).frames, "pivot": [0, 0], "scale": 2}
    # The frames end at ticks 3, 10.2 and 28.2.
    frames = {11: 2, 0: 0, 3: 1, 29: 0, 10: 1, 2.9: 0, 28: 2}
    drawn = page.evaluate(STAMPED, [picture, list(frames)])
    assert drawn == [[list(RAINBOW[frame]), [0, 0, 0, 0]] for frame in frames.values()]


def walking(image_format, background, **options):
    frames = [Image.new("RGBA", (12, 4), background if place == 0 else (0, 0, 0, 0)) for place in range(3)]
    for place, frame in enumerate(frames):
        frame.paste(RAINBOW[place], (4 * place, 1, 4 * place + 3, 3))
    return encoded(frames[0], image_format, save_all=True, append_images=frames[1:], duration=70, **options)


def test_frames_and_times_are_those_that_chromium_plays(visit, samples):
    page = visit("/sign-in/")
    files = [(samples / "sprites" / name).read_bytes() for name in ("animated_slime.gif", "apng_penguins.png")]
    files += [walking("GIF", paper, disposal=way) for way in (1, 2, 3) for paper in ("white", (0, 0, 0, 0))]
    files.append(walking("WEBP", "white", lossless=True))
    for number, data in enumerate(files):
        ours = read_animation(data)
        theirs = page.evaluate(DECODED, [list(data), f"image/{opened(data).format.lower()}"])
        assert list(ours.times) == [ms for _png, ms in theirs]
        for frame, (png, _ms) in zip(ours.frames, theirs, strict=True):
            both = [np.asarray(each.convert("RGBa"), int) for each in (frame, opened(base64.b64decode(png)))]
            assert np.abs(both[0] - both[1]).max() <= 2, number
