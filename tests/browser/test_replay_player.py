import io
import itertools

import pytest
from PIL import Image
from playwright.sync_api import expect

from battle.models import Audience
from battle.replays import duel_replay, gauntlet_replay, save_replay
from battle.replays.curves import values_at
from battle.simulator import Matchup
from tests.battle.engine.scenes import POST, group, scene
from tests.battle.replays.fights import shielded_fight, swarmed_fight
from tests.browser.waiting import resize
from tests.helpers import store_sprite, update
from tests.images import RAINBOW, animated
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

FIGHT = ("tempest_caller", "plague_gardener")
RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)
COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
"""
NOTE_TEXTS = """() => {
  const fill = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const [width, height] = [this.measureText(text).width, Number(this.font.match(/([\\d.]+)px/)[1])];
    window.texts?.push({ text, x, y, width, height });
    fill.call(this, text, x, y);
  };
}"""
TEXTS_AT = """(slider, tick) => {
  window.texts = [];
  slider.value = tick;
  slider.dispatchEvent(new Event("input"));
  return texts;
}"""
COLOURS_AT = """(canvas, points) => {
  const metre = Math.min(canvas.width, canvas.height) / (2 * 12 * 1.075), pen = canvas.getContext("2d");
  const at = ([x, y]) => pen.getImageData(canvas.width / 2 + x * metre, canvas.height / 2 - y * metre, 1, 1);
  return points.map((point) => [...at(point).data]);
}"""


def open_paused(visit, document, user=None, **options):
    url = save_replay(document, owner=None, audience=Audience.ANYONE).get_absolute_url()
    page = visit(url, user, reduced_motion="reduce", **options)
    expect(page.locator("[data-player]")).to_have_attribute("data-loaded", "")
    return page


def picture(page):
    return page.locator("[data-canvas]").evaluate("canvas => canvas.toDataURL()")


def labels_at(page, tick):
    return page.locator("[data-seek]").evaluate(TEXTS_AT, tick)


def test_seeking_stepping_and_the_log_show_the_simulators_frames(visit):
    page = open_paused(visit, duel_replay(Draft(), *FIGHT, seed=0))
    recording = Matchup(Draft(), *FIGHT).record(seed=0)
    page.locator("[data-seek]").fill("300")
    frame = picture(page)
    shown = float(page.locator("[data-figure]").first.inner_text())
    assert shown == pytest.approx(recording.frames_of(0)["hp"][300], abs=0.1)
    page.get_by_role("button", name="One tick on").click()
    expect(page.locator("[data-clock]")).to_have_text("5.02 s")
    assert picture(page) != frame
    page.locator("[data-canvas]").press("ArrowLeft")
    assert picture(page) == frame
    page.get_by_role("button", name="Hitboxes").click()
    assert picture(page) != frame
    event = page.get_by_role("button", name="resonates").first
    event.click()
    expect(page.locator("[data-clock]")).to_have_text(event.locator("time").inner_text())
    page.locator("[data-seek]").fill(str(recording.ticks - 60))
    page.get_by_label("Playback speed").select_option("8")
    page.locator("[data-canvas]").press(" ")
    expect(page.locator("[data-verdict]")).to_have_text(
        ["Tempest Caller wins", "Plague Gardener wins", "Draw"][recording.outcome]
    )


@pytest.mark.parametrize(
    "language, names, lines",
    [
        ("en", {"Barrier", "Mend"}, ["A sets off Barrier", "A gains 10 shield from Barrier", "A heals 2 from Mend"]),
        ("zh-hans", {"护罩", "修补"}, ["A触发护罩", "A因护罩获得 10 点护盾", "A因修补回复 2 点生命"]),
    ],
)
def test_traits_healing_and_shields_are_drawn_and_told(visit, language, names, lines):
    page = open_paused(visit, duel_replay(shielded_fight(), "a", "b", seed=0), language=language)
    page.evaluate(NOTE_TEXTS)
    early = {label["text"] for label in labels_at(page, 3)}
    assert "+10" in early
    expect(page.locator("[data-shield]")).to_have_text(["+10", ""])
    # The shot of 16 meets the shield of 10.
    late = {label["text"] for label in labels_at(page, 20)}
    assert {"−10", "6", "+2"} <= late
    assert names <= early | late
    expect(page.locator("[data-shield]")).to_have_text(["", ""])
    for line in lines:
        expect(page.get_by_role("button", name=line).first).to_be_attached()


def test_numbers_add_up_and_never_cover_each_other(visit):
    document = gauntlet_replay(swarmed_fight(), "a", seed=0)
    page = open_paused(visit, document)
    page.evaluate(NOTE_TEXTS)
    frames = [labels_at(page, tick) for tick in range(60, 400, 20)]
    assert max(map(len, frames)) > 3
    for one, other in (pair for labels in frames for pair in itertools.combinations(labels, 2)):
        assert any(
            abs(one[at] - other[at]) + 1 >= (one[size] + other[size]) / 2
            for at, size in (("x", "width"), ("y", "height"))
        )
    blows = {event[4] for event in document["events"] if event[1] == "damage"}
    assert max(float(label["text"]) for labels in frames for label in labels) > 2 * max(blows)


def test_a_long_log_joins_like_lines_follows_the_clock_and_turns_its_pages(visit):
    page = open_paused(visit, gauntlet_replay(Draft().catalogue(), "plague_gardener", seed=1))
    log, slider = page.locator("[data-events]"), page.locator("[data-seek]")
    expect(log.get_by_role("button", name="Earlier events")).to_be_hidden()
    for tick in (*range(200, 2400, 200), 1000):
        slider.fill(str(tick))
        ticks = log.locator("[data-tick]").evaluate_all("rows => rows.map((row) => Number(row.dataset.tick))")
        assert len(ticks) == 200 and ticks == sorted(ticks)
        marked = int(log.locator("[aria-current] button").get_attribute("data-tick"))
        assert marked == max(told for told in ticks if told <= tick)
    expect(log.locator(".badge").first).to_contain_text("×")
    log.get_by_role("button", name="Later events").click()
    assert int(log.locator("[data-tick]").first.get_attribute("data-tick")) >= ticks[-1]


def test_a_whole_gauntlet_draws_without_a_fault(visit):
    document = gauntlet_replay(Draft().catalogue(), "plague_gardener", map_id="maelstrom", seed=1)
    page = open_paused(visit, document)
    page.get_by_role("button", name="Hitboxes").click()
    page.locator("[data-seek]").evaluate(
        """slider => { for (let tick = 0; tick < Number(slider.max) + 97; tick += 97) {
            slider.value = tick; slider.dispatchEvent(new Event("input")); } }"""
    )
    expect(page.locator("[data-verdict]")).to_contain_text(f"{document['waves_cleared']} of 10")


def test_a_tiny_enemy_is_seen_and_it_and_the_floor_show_the_frame_of_the_tick(visit, designer):
    # In ticks, the enemy's frames are 60 long and the floor's 30.
    slow, quick = (store_sprite(animated(times=[ms] * 3), None) for ms in (1000, 500))
    enemy, wave = {**POST, "radius": 0.05, "sprite": slow}, {"id": "wave", "groups": [group("post")]}
    library = scene(enemy=[enemy], wave=[wave], arena={"floor_sprite": quick})
    document = gauntlet_replay(library, "a", seed=0)
    post = next(actor for actor in document["actors"] if actor["type"] == "enemy")
    x, y = (values_at(post, name, post["x"][0]).item() for name in "xy")
    page = open_paused(visit, document, designer)
    for tick in (195, 105, 165, 135, 195):
        page.locator("[data-seek]").fill(str(tick))
        # The first point is three times the enemy's radius from its centre.
        seen = page.locator("[data-canvas]").evaluate(COLOURS_AT, [[x + 0.15, y], [-x / 2, -y / 2 + 3]])
        assert seen == [list(RAINBOW[(tick - post["x"][0]) // 60 % 3]), list(RAINBOW[tick // 30 % 3])]


@pytest.mark.parametrize("music, effects", [(0, 0), (60, 0), (0, 60)])
def test_sound_follows_the_players_volumes(visit, player, music, effects):
    player.settings.music_volume, player.settings.sfx_volume = music, effects
    player.settings.save()
    page = open_paused(visit, duel_replay(Draft(), *FIGHT, seed=0), player)
    page.evaluate(f"() => {{ {COUNT_NOTES} }}")
    page.locator("[data-play]").click()
    expect(page.locator("[data-clock]")).not_to_contain_text("0.", use_inner_text=True)
    assert bool(page.evaluate("window.notes")) == bool(music or effects)


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_pixel_art_stays_sharp_with_no_dark_fringe(visit, ratio):
    sprite, file = Image.new("RGBA", (4, 4), RED), io.BytesIO()
    sprite.paste(GREEN, (2, 0, 4, 4))
    sprite.paste((0, 0, 0, 0), (1, 0, 3, 1))
    sprite.save(file, "PNG")
    update("wheel", "default_top", sprite=store_sprite(file.getvalue(), None), pixel_art=True, radius=2.5)
    publish(Draft(), None, "Pixel art")
    document = duel_replay(Draft(), "default_blade", "default_blade", seed=0)
    page = open_paused(visit, document, device_scale_factor=ratio)
    for width in (1500, 500):
        resize(page, width, 900)
        sizes, row = page.locator("[data-canvas]").evaluate(
            """canvas => {
                const metre = Math.min(canvas.width, canvas.height) / (2 * 12 * 1.075);
                const pen = canvas.getContext("2d");
                const [left, middle] = [canvas.width / 2 - 5.2 * metre, canvas.height / 2];
                const row = (y) => [...pen.getImageData(left, middle - y * metre, 4.4 * metre, 1).data];
                return [[canvas.width, canvas.getBoundingClientRect().width], [row(-1.3), row(1.5)]];
            }"""
        )
        assert sizes[0] == round(sizes[1] * ratio)
        solid, notched = ({tuple(line[at : at + 4]) for at in range(0, len(line), 4)} for line in row)
        assert solid == {RED, GREEN}
        assert solid < notched
        assert not [pixel for pixel in notched - solid if pixel[2] == 0], "a blend of a colour and clear black"
