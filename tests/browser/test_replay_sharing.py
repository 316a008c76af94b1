"""The camera, the timeline, full screen and video."""

import base64
import json
import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from battle.replays import duel_replay, gauntlet_replay
from battle.replays.curves import values_at
from tests.battle.engine.scenes import blade, gun, ids, scene, trait
from tests.browser.test_every_page import AXE_OPTIONS, OVERFLOW
from tests.browser.test_replay_player import FIGHT, open_paused, picture
from workshop.store.draft import Draft

FRAMINGS = """async ([width, height]) => {
  const scripts = document.querySelector("script[src$='/app.js']").src;
  const { followingCamera } = await import(new URL("replay/camera.js", scripts));
  const { readTape } = await import(new URL("replay/tape.js", scripts));
  const tape = readTape(await (await fetch("replay.json")).json());
  const camera = followingCamera(tape, { width, height });
  return JSON.stringify(Array.from({ length: tape.ticks + 1 }, (_, tick) => Object.values(camera.at(tick))));
}"""
# The page's policy lets no video in, so a blank page plays it.
WATCH = """async ([file, seconds]) => {
  const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
  const video = Object.assign(document.createElement("video"), { src: URL.createObjectURL(new Blob([bytes])) });
  const until = (event) => new Promise((done, fail) => Object.assign(video, { [event]: done, onerror: fail }));
  await until("onloadeddata");
  const pen = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
  const reds = [];
  for (const second of seconds) {
    video.currentTime = second;
    await until("onseeked");
    pen.drawImage(video, 0, 0);
    reds.push(pen.getImageData(900, 51, 1, 1).data[0]);
  }
  const sound = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes.buffer);
  const loudest = sound.getChannelData(0).reduce((most, sample) => Math.max(most, sample));
  return { size: [video.videoWidth, video.videoHeight], seconds: video.duration, reds, loudest };
}"""


def barriers(page):
    return [finding["id"] for finding in Axe().run(page, options=AXE_OPTIONS).response["violations"]]


def knockout():
    """A's first shot fells B."""
    return duel_replay(scene({"weapon": gun(projectile_damage=200, homing=3600)}), "a", "b", seed=0)


def test_the_camera_keeps_the_tops_in_view_and_moves_smoothly(visit):
    for document in (duel_replay(Draft(), *FIGHT, seed=0), gauntlet_replay(Draft(), "default_blade", seed=1)):
        page, ticks = open_paused(visit, document), np.arange(document["ticks"] + 1)
        for size in ((400, 400), (1600, 900), (400, 700)):
            x, y, reach = path = np.array(json.loads(page.evaluate(FRAMINGS, size))).T
            assert reach.min() < 0.7 * reach.max()
            assert np.abs(np.diff(path)).max() < 0.4
            for top in (actor for actor in document["actors"] if actor["type"] == "top"):
                for name, middle, side in (("x", x, size[0]), ("y", y, size[1])):
                    furthest = np.abs(values_at(top, name, ticks) - middle) + top["radius"]
                    assert (furthest <= reach * side / min(size)).all()


def test_the_camera_is_off_for_reduced_motion_keeps_its_setting_and_seeks_to_the_same_picture(visit):
    page = open_paused(visit, duel_replay(Draft(), *FIGHT, seed=0))
    camera, slider = page.get_by_role("button", name="Follow the action"), page.locator("[data-seek]")
    expect(camera).to_have_attribute("aria-pressed", "false")
    slider.fill("330")
    whole = picture(page)
    camera.click()
    followed = picture(page)
    assert followed != whole
    page.reload()
    expect(camera).to_have_attribute("aria-pressed", "true")
    expect(page.locator("[data-player]")).to_have_attribute("data-loaded", "")
    for tick in ("900", "20", "330"):
        slider.fill(tick)
    assert picture(page) == followed


def test_the_decisive_moments_are_named_and_seek(visit):
    # B strikes first. Two seconds in, A's trait turns the fight, and its next firing ends it.
    smite = trait("interval", "damage", 80, "smite", target="other", condition="seconds >= 2", cooldown=2)
    library = scene({"wheel": ids(smite)}, blade(base_damage=30), trait=[smite])
    page = open_paused(visit, duel_replay(library, "a", "b", seed=0))
    marks = page.get_by_role("group", name="Decisive moments").get_by_role("button")
    names = [mark.get_attribute("aria-label") for mark in marks.all()]
    assert [re.sub(r"\.\d s", "", name) for name in names] == ["2: a takes the lead for good", "4: b is out"]
    marks.first.press("Enter")
    expect(page.locator("[data-figure]")).to_have_text(["70", "20"])
    expect(page.locator("[data-caption]")).to_have_text("a takes the lead for good")
    ends = [line.get_attribute("points").split()[-1] for line in page.locator("[data-level] polyline").all()]
    assert ends == ["1,0.300", "1,1.000"]
    assert barriers(page) == []


def test_full_screen_by_key_and_back_by_button(visit):
    page = open_paused(visit, knockout(), viewport={"width": 340, "height": 700})
    assert page.evaluate(OVERFLOW) == 0
    button = page.get_by_role("button", name="Full screen")
    page.locator("[data-canvas]").press("f")
    expect(button).to_have_attribute("aria-pressed", "true")
    assert page.locator("[data-player]").bounding_box() == {"x": 0, "y": 0, "width": 340, "height": 700}
    expect(button).to_be_in_viewport(ratio=1)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "false")


def test_a_video_is_cancelled_or_else_plays_and_seeks_with_bars_and_sound(visit):
    page = open_paused(visit, duel_replay(Draft(), *FIGHT, seed=0))
    page.get_by_role("button", name="Save as video").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Save as video")).to_be_focused()

    page = open_paused(visit, document := knockout())
    with page.expect_download(timeout=120_000) as saving:
        page.get_by_role("button", name="Save as video").click()
    assert saving.value.suggested_filename == "a - b.mp4"
    expect(page.get_by_role("dialog")).to_contain_text("Your video is ready")
    assert barriers(page) == []
    file = base64.b64encode(saving.value.path().read_bytes()).decode()
    video = page.context.new_page().evaluate(WATCH, [file, [2, 0]])
    assert video["size"] == [1280, 720]
    assert video["seconds"] == pytest.approx(document["ticks"] / 60 + 2, abs=0.15)
    assert video["reds"][0] < 80 < 200 < video["reds"][1], "B's bar is empty at the end and full at the start"
    assert video["loudest"] > 0.02


def test_a_browser_without_an_encoder_is_told_so(visit):
    page = open_paused(visit, knockout())
    page.evaluate("() => { delete window.VideoEncoder; }")
    page.get_by_role("button", name="Save as video").click()
    expect(page.get_by_role("dialog")).to_contain_text("This browser cannot make videos")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
