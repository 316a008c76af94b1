"""A sound's way through the site: the API, privacy, history, batches and replays."""

import pytest
from django.db.models import F

from accounts.players.housekeeping import tidy
from battle.models import Audience
from battle.replays import duel_replay, save_replay
from battle.replays.document import presented
from battle.replays.unused_uploads import KEPT_FOR
from tests.helpers import saved, store_sprite, update
from tests.images import square, upload, zipped
from tests.sounds import pitch_of, stored_tone, tone
from workshop.art.media import SOUNDS
from workshop.art.storage import media_path
from workshop.models import Sound
from workshop.pages.art import batch_sounds
from workshop.pages.art.matching import Matcher
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish
from workshop.store.writing import Refused

pytestmark = pytest.mark.usefixtures("starter")


def test_an_artists_sound_is_the_teams_until_a_release_holds_it(api_of, artist, client):
    api = api_of(artist)
    first, again = (api.post("/api/v1/sounds", {"file": upload("zap.wav", tone(660))}) for _ in range(2))
    assert first.status_code == 201 and first.json() == again.json() and first.json()["seconds"] == 0.5
    digest = first.json()["hash"]
    change = {"version": saved("weapon", "basic_blaster")["version"], "fire_sound": digest}
    assert api.patch("/api/v1/content/weapon/basic_blaster", change, "application/json").status_code == 200
    addresses = f"/api/v1/sounds/{digest}", first.json()["url"]
    assert [client.get(address).status_code for address in addresses] == [404, 404]
    assert api.get(addresses[0])["Cache-Control"].startswith("private")
    publish(Draft(), None, "Louder")
    for response in map(client.get, addresses):
        assert response["Content-Type"] == "audio/ogg" and pitch_of(response.content) == 660
    assert addresses[1] in client.get("/patch-notes/").text


def test_a_refusal_names_the_file_and_stores_nothing(api_of, artist):
    response = api_of(artist).post("/api/v1/sounds", {"file": upload("zap.wav", tone()[:900])})
    assert (response.status_code, response.json()["detail"]) == (422, "zap.wav: The sound is damaged or cut off.")
    assert not Sound.objects.exists()


def test_a_sprite_is_no_sound_and_a_sound_no_sprite():
    with pytest.raises(Refused, match="No sound with this hash"):
        update("weapon", "basic_blade", hit_sound=store_sprite(square("red"), None))
    with pytest.raises(Refused, match="No sprite with this hash"):
        update("weapon", "basic_blade", sprite=stored_tone())


def test_history_plays_both_sides(client_of, artist):
    digests = [stored_tone(hertz) for hertz in (440, 660)]
    for digest in digests:
        update("weapon", "basic_blade", hit_sound=digest)
    page = client_of(artist).get("/workshop/activity/").text
    assert all(f"/sounds/{digest}.ogg" in page for digest in digests)


def test_a_branchs_review_plays_its_sound(api_of, client_of, artist):
    api, digest = api_of(artist), stored_tone()
    api.post("/api/v1/branches", {"name": "louder"}, "application/json")
    change = {"version": saved("weapon", "basic_blade")["version"], "hit_sound": digest}
    api.patch("/api/v1/content/weapon/basic_blade?branch=louder", change, "application/json")
    assert f"/sounds/{digest}.ogg" in client_of(artist).get("/workshop/branches/louder/").text
    assert not saved("weapon", "basic_blade")["hit_sound"]


def test_a_lost_file_is_explained_and_an_upload_repairs_it(settings, tmp_path, client_of, artist):
    settings.MEDIA_ROOT, client = tmp_path, client_of(artist)
    update("weapon", "basic_blade", hit_sound=(digest := stored_tone()))
    media_path("sounds", digest).unlink()
    assert "Upload the sound again" in client.get(f"/api/v1/sounds/{digest}").json()["detail"]
    assert "File lost" in client.get("/workshop/art/?slot=sounds").text
    assert "weapon.basic_blade.hit_sound" in client.get("/api/v1/export?format=pack").json()["detail"]
    stored_tone()
    assert client.get(f"/sounds/{digest}.ogg").status_code == 200


def test_only_sounds_that_nothing_ever_used_are_cleared(designer):
    used, replayed, _unused = (stored_tone(hertz) for hertz in (300, 400, 500))
    update("weapon", "basic_blaster", fire_sound=used)
    unsaved = Draft().with_value("weapon.basic_blade.hit_sound", replayed)
    save_replay(duel_replay(unsaved, "default_blade", "default_blade", seed=0), owner=designer, audience=Audience.TEAM)
    Sound.objects.update(created_at=F("created_at") - KEPT_FOR)
    tidy()
    assert set(Sound.objects.values_list("hash", flat=True)) == {used, replayed}


def test_names_are_matched_by_the_games_convention_and_then_loosely():
    matcher = Matcher(Draft(), SOUNDS)
    for path, keys in {
        "assets/audio/sfx/fire_basic_blaster.ogg": ["fire/basic_blaster"],
        "Basic Blaster Hit (2).WAV": ["hit/basic_blaster"],
        "hit/basic_blaster.mp3": ["hit/basic_blaster"],
        "weapons/basic_blade.flac": ["hit/basic_blade"],
        "basic_blaster.wav": ["fire/basic_blaster", "hit/basic_blaster"],
        "cast_cinder_dart.wav": ["cast/cinder_dart"],
        f"{saved('spell', 'cinder_dart')['name_zh']}.wav": ["cast/cinder_dart"],
        "default_top.wav": [],
    }.items():
        assert matcher.candidates(path) == keys, path


def test_one_batch_places_sprites_and_sounds(client_of, artist):
    client = client_of(artist)
    files = {
        "basic_blade.png": square("red"),
        "basic_blade.wav": tone(),
        "take 3.mp3": tone(format="MP3"),
        "x.ogg": b"",
    }
    review = client.post("/workshop/art/batch/", {"files": upload("all.zip", zipped(files))}).context["review"]
    assert review.refused == [("all.zip/x.ogg", "This is not a WAV, MP3, FLAC or Ogg sound.")]
    assert [row.target for row in review.rows] == ["", "weapons/basic_blade", "hit/basic_blade"]
    form = {"file": [row.file for row in review.rows], "digest": [row.digest for row in review.rows]}
    targets = [row.target for row in review.rows[1:]]
    assert (
        client.post("/workshop/art/batch/apply/", {**form, "target": ["tops/default_top", *targets]}).status_code == 422
    )
    client.post("/workshop/art/batch/apply/", {**form, "target": ["Cinder Dart", *targets]})
    blade = saved("weapon", "basic_blade")
    assert [saved("spell", "cinder_dart")["cast_sound"], blade["sprite"], blade["hit_sound"]] == form["digest"]


def test_a_batch_of_too_many_minutes_stores_nothing(client_of, artist, monkeypatch):
    monkeypatch.setattr(batch_sounds, "MOST_MINUTES", 0.01)
    files = [upload(f"{hertz}.wav", tone(hertz)) for hertz in (300, 400)]
    assert client_of(artist).post("/workshop/art/batch/", {"files": files}).status_code == 422
    assert not Sound.objects.exists()


def test_a_replay_names_the_sound_of_each_event_and_the_fight_stays_the_same():
    before = duel_replay(Draft(), "wildfire_dancer", "default_blaster", seed=0)
    fire, hit, cast = (stored_tone(hertz) for hertz in (300, 400, 500))
    update("weapon", "basic_blaster", fire_sound=fire, hit_sound=hit)
    update("spell", "cinder_dart", cast_sound=cast)
    replay = presented(duel_replay(Draft(), "wildfire_dancer", "default_blaster", seed=0))
    heard = {
        kind: replay["sounds"][place]["url"]
        for _tick, kind, _actor, source, *_rest in replay["events"]
        if (place := replay["sources"][source].get("sounds", {}).get(kind)) is not None
    }
    assert heard == {"fire": f"/sounds/{fire}.ogg", "damage": f"/sounds/{hit}.ogg", "action": f"/sounds/{cast}.ogg"}
    assert (replay["events"], replay["actors"]) == (before["events"], before["actors"])
