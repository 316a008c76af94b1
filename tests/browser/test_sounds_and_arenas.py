import pytest
from playwright.sync_api import expect

from battle.replays import duel_replay
from tests.browser.test_art import hand_over, pick
from tests.browser.test_replay_player import open_paused
from tests.helpers import saved, store_sprite, update
from tests.images import square
from tests.sounds import stored_tone, tone
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

NOTE_SAMPLES = """() => {
  const connect = AudioBufferSourceNode.prototype.connect;
  AudioBufferSourceNode.prototype.connect = function (node) {
    window.sample = [this.buffer.duration, node.gain.value].map((number) => number.toFixed(2));
    return connect.call(this, node);
  };
}"""
LAST_SHOT_IN_THE_SOUNDTRACK = """async (effects) => {
  const [{ soundtrack }, { readTape }] = await Promise.all(["sound", "tape"].map((name) => import(
    document.querySelector("script[src*='js/app']").src.replace(/app[^/]*$/, `replay/${name}.js`))));
  const tape = readTape(await (await fetch("replay.json")).json());
  const fired = tape.events.filter(({ kind }) => kind === "fire").slice(-1);
  const eventsBetween = (from, to) => fired.filter(({ tick }) => from < tick && tick <= to);
  const track = await soundtrack({ ...tape, eventsBetween }, { music: 0, effects }, tape.ticks + 60);
  const samples = track.getChannelData(0);
  const ticksLate = samples.findIndex((sample) => Math.abs(sample) > 0.01) / 800 - fired[0].tick;
  return [ticksLate, samples.reduce((a, b) => Math.max(a, b))];
}"""
MEDIAN_COLOUR = """(canvas) => {
  const { width, height } = canvas;
  const middle = canvas.getContext("2d").getImageData(width / 4, height / 4, width / 2, height / 2);
  const pixels = new Uint32Array(middle.data.buffer);
  return [...new Uint8Array(Uint32Array.of(pixels.sort()[pixels.length >> 1]).buffer)].slice(0, 3);
}"""


def test_a_form_takes_a_sound_and_plays_it(visit, artist):
    page = visit("/workshop/edit/weapon/basic_blaster/", artist)
    field = page.locator("[data-field=fire_sound] .sound-field[data-ready]")
    pick(page, field.get_by_text("Choose a sound"), "notes.wav", b"hello")
    expect(field.get_by_role("alert")).to_have_text("notes.wav: This is not a WAV, MP3, FLAC or Ogg sound.")
    hand_over(field, "drop", {"zap.flac": tone(seconds=20, rate=4000, format="FLAC")})
    listen = field.get_by_role("button", name="Listen")
    expect(listen).to_contain_text("20.0 s")
    listen.click()
    expect(listen).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".toasts")).to_contain_text("Saved")
    assert saved("weapon", "basic_blaster")["fire_sound"]


def test_a_sound_dropped_on_its_card_is_saved(visit, artist):
    page = visit("/workshop/art/?slot=sounds&q=basic_blade", artist)
    hand_over(page.locator(".art[data-ready] .art-card"), "drop", {"clang.wav": tone(seconds=2, rate=4000)})
    expect(page.locator("#art-inspector").get_by_role("button", name="Listen")).to_contain_text("2.0 s")
    assert saved("weapon", "basic_blade")["hit_sound"]


def test_a_replay_plays_a_weapons_sound_at_the_players_volume_and_so_does_its_soundtrack(visit, player):
    player.settings.sfx_volume = 40
    player.settings.save()
    update("weapon", "basic_blaster", fire_sound=stored_tone(seconds=0.25))
    publish(Draft(), None, "Louder")
    page = open_paused(visit, duel_replay(Draft(), "default_blaster", "default_blade", seed=0), player)
    assert page.evaluate(LAST_SHOT_IN_THE_SOUNDTRACK, 40) == [pytest.approx(0, abs=1), pytest.approx(0.22, abs=0.05)]
    page.evaluate(NOTE_SAMPLES)
    page.locator("[data-play]").click()
    assert page.wait_for_function("() => window.sample").json_value() == ["0.25", "0.40"]


def test_the_map_editor_shows_a_floor_before_it_is_saved(visit, artist):
    page = visit("/workshop/edit/map/default_arena/", artist)
    hand_over(page.locator("[data-field=floor_sprite] .sprite-field[data-ready]"), "drop", {"a.png": square("lime")})
    page.wait_for_function(f"() => ({MEDIAN_COLOUR})(document.querySelector('canvas.arena')) == '0,255,0'")


def test_choosing_a_map_changes_its_thumbnail(visit, designer):
    update("map", "maelstrom", floor_sprite=(digest := store_sprite(square("lime"), None)))
    page = visit("/matchup/", designer)
    page.locator("[data-option=map]").select_option("maelstrom")
    expect(page.locator(".picker .map-thumbnail .floor image")).to_have_attribute("href", f"/sprites/{digest}.png")


def test_a_replay_from_before_maps_had_art_keeps_its_navy_arena(visit):
    document = duel_replay(Draft(), "default_blade", "default_blade", map_id="ember_crucible", seed=0)
    del document["arena"]["art"], document["sounds"]
    red, green, blue = open_paused(visit, document).locator("[data-canvas]").evaluate(MEDIAN_COLOUR)
    assert red < green < blue
