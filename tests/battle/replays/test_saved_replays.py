import io

import pytest
from django.urls import reverse
from PIL import Image

from accounts.players.export import everything_about
from battle.models import Replay
from battle.replays import store
from tests.battle.previews.helpers import ask, attribute, plain_sprite, preview, words
from tests.helpers import create, delete, update
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def save(client, **options):
    answer = ask(client, "matchup", {}, "preview_save", **options)
    assert answer.status_code == 200, answer.text
    return Replay.objects.get(key=answer.json()["url"].split("/")[-2])


def wheel_url(document):
    return document["pictures"][document["sources"][0]["parts"]["wheel"]]["url"]


def colour_at(client, url, place=(0, 0)):
    return Image.open(io.BytesIO(client.get(url).content)).convert("RGBA").getpixel(place)


@pytest.fixture
def team(starter, designer, client_of):
    return client_of(designer)


def test_weakening_renaming_and_deleting_the_weapon_changes_nothing(team):
    create("weapon", "club", name="Club", base_damage=30)
    create("build", "clubber", weapon_id="club")
    watched = ask(team, "matchup", part="preview_replay", a="clubber", index=3).json()
    replay = save(team, a="clubber", index=3)
    update("weapon", "club", base_damage=0, id="twig", name="Twig")
    delete("build", "clubber")
    delete("weapon", "twig")
    assert team.get(replay.data_url).json() == watched
    assert all(team.get(picture["url"]).status_code == 200 for picture in watched["pictures"])
    assert team.get(replay.image_url).status_code == 200


def test_a_new_sprite_shows_at_once_and_old_replays_stay_red(team, client, player, client_of):
    update("wheel", "default_top", sprite=plain_sprite(RED))
    publish(Draft(), None, "Red")
    replay = save(client_of(player))
    update("wheel", "default_top", sprite=plain_sprite(BLUE))
    assert colour_at(team, wheel_url(ask(team, "matchup", part="preview_replay").json())) == BLUE
    publish(Draft(), None, "Blue")
    assert colour_at(client, wheel_url(client.get(replay.data_url).json())) == RED
    assert RED[:3] in dict(map(reversed, Image.open(io.BytesIO(client.get(replay.image_url).content)).getcolors(10**6)))


def test_a_draft_replay_and_its_sprites_stay_inside_the_team(team, client, player, artist, client_of):
    update("wheel", "default_top", sprite=plain_sprite(RED))
    replay = save(team)
    urls = [replay.data_url, replay.image_url, wheel_url(team.get(replay.data_url).json())]
    assert [client_of(artist).get(url).status_code for url in [*urls, replay.get_absolute_url()]] == [200] * 4
    for outsider in (client, client_of(player)):
        assert [outsider.get(url).status_code for url in urls] == [404] * 3
    assert client_of(player).get(replay.get_absolute_url()).status_code == 404
    assert client.get(replay.get_absolute_url()).url.startswith(reverse("sign_in"))
    assert team.get(replay.image_url)["Cache-Control"].startswith("private")


@pytest.mark.parametrize("view", ["duels", "aim", "dummy", "gauntlet"])
def test_a_link_unfurls_for_anyone(team, client, view):
    replay = save(team, content="release", view=view, a="hornet_queen")
    page = client.get(replay.get_absolute_url()).text
    assert f'property="og:image" content="http://testserver{replay.image_url}"' in page
    assert 'property="og:title" content="Hornet Queen against' in page
    assert Image.open(io.BytesIO(client.get(replay.image_url).content)).size == (1200, 630)


def test_names_follow_the_readers_language(team):
    replay = save(team)
    assert (
        team.get(replay.data_url, headers={"Accept-Language": "zh-Hant"}).json()["sources"][0]["title"]
        == "標準刀刃陀螺"
    )


def test_unsaved_typing_can_be_kept_as_a_replay(team):
    url = preview(team, "weapon", "basic_blade", {"base_damage": "77"}, "preview_save").json()["url"]
    assert 77 in [event[4] for event in team.get(f"{url}replay.json").json()["events"]]


def test_a_fight_that_has_changed_since_it_was_watched_is_not_saved(team):
    [scene] = attribute(ask(team, "matchup"), "scene")
    update("weapon", "basic_blade", base_damage=9)
    assert "content changed" in words(ask(team, "matchup", {}, "preview_save", scene=scene), 422)
    assert not Replay.objects.exists()


def test_the_shelf_is_bounded_and_only_its_owner_clears_it(team, player, client_of, client, monkeypatch):
    monkeypatch.setattr(store, "SHELF_FOR_PLAYER", 2)
    owner = client_of(player)
    first, second, again = (save(owner, index=index) for index in (0, 1, 0))
    assert again == first
    assert "keep 2 replays" in words(ask(owner, "matchup", {}, "preview_save", index=2), 422)
    assert ask(client, "matchup", {}, "preview_save").status_code == 302
    assert team.post(reverse("replay_delete", args=[first.key])).status_code == 404
    owner.post(reverse("replay_delete", args=[first.key]))
    shelf = owner.get(reverse("replays")).text
    assert [row["url"] for row in everything_about(player)["saved_replays"]] == [second.get_absolute_url()]
    assert (first.key in shelf, second.key in shelf) == (False, True)
