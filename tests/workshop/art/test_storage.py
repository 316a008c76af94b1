import hashlib
from concurrent.futures import ThreadPoolExecutor

from tests.helpers import saved, store_sprite, update
from tests.images import opened, square, upload, with_margins
from workshop.art import asset_path, read_image, sprite_bytes, sprite_url
from workshop.art.storage import media_path, write_file
from workshop.models import Sprite
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish


def dress(colour):
    update("wheel", "default_top", sprite=store_sprite(square(colour), None))
    return sprite_url("wheel", saved("wheel", "default_top"))


def test_a_sprite_is_stored_once_under_its_hash(artist, designer):
    digest = store_sprite(square("red"), artist)
    assert store_sprite(square("red"), designer) == digest == hashlib.sha256(sprite_bytes(digest)).hexdigest()
    assert Sprite.objects.get().user == artist


def test_writers_at_once_leave_one_whole_file(settings, tmp_path):
    settings.MEDIA_ROOT, png = tmp_path, read_image(square("red", 500))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write_file, ["sprites"] * 8, [png] * 8))
    assert [path.read_bytes() for path in media_path("sprites", png.hash).parent.iterdir()] == [png.data]


def test_only_the_team_sees_a_sprite_until_it_is_released(starter, client, client_of, artist, player):
    url = dress("red")
    for path in (url, f"/api/v1{url.removesuffix('.png')}"):
        assert (client.get(path).status_code, client_of(player).get(path).status_code) == (404, 404)
        assert client_of(artist).get(path)["Cache-Control"].startswith("private")
    publish(Draft(), None, "Red")
    assert client.get(url)["Cache-Control"].startswith("public")


def test_blue_shows_at_once_and_the_old_address_stays_red(starter, client, client_of, artist):
    red = dress("red")
    publish(Draft(), None, "Red")
    blue = dress("blue")
    assert blue in client_of(artist).get("/workshop/art/").text
    publish(Draft(), None, "Blue")
    assert [opened(client.get(url).content).getpixel((0, 0)) for url in (red, blue)] == [
        (255, 0, 0, 255),
        (0, 0, 255, 255),
    ]


def test_the_sprite_and_its_path_follow_a_rename(starter):
    url = dress("red")
    update("wheel", "default_top", id="renamed")
    entry = saved("wheel", "renamed")
    assert (sprite_url("wheel", entry), asset_path("wheel", entry)) == (url, "tops/renamed.png")
    assert asset_path("weapon", {"id": "gun"}, "projectile_sprite") == "projectiles/gun_projectile.png"
    assert asset_path("wheel", {"id": "a", "sprite_path": "own\\b.png"}) == "own/b.png"


def test_upload_trim_and_use_through_the_api(starter, api_of, artist):
    api = api_of(artist)
    stored = api.post("/api/v1/sprites", {"file": upload("bar.png", with_margins())})
    assert (stored.status_code, stored.json()["width"]) == (201, 40)
    trimmed = api.post(f"/api/v1/sprites/{stored.json()['hash']}/trimmed").json()
    assert opened(api.get(f"/api/v1/sprites/{trimmed['hash']}").content).size == (10, 4)
    api.patch("/api/v1/content/weapon/basic_blade", {"version": 1, "sprite": trimmed["hash"]}, "application/json")
    assert sprite_url("weapon", saved("weapon", "basic_blade")) == trimmed["url"]


def test_a_refused_upload_names_the_file_and_stores_nothing(api_of, artist, player):
    refusal = api_of(artist).post("/api/v1/sprites", {"file": upload("cut.png", square("red")[:45])})
    assert (refusal.status_code, refusal.json()["detail"]) == (422, "cut.png: The image is damaged or cut off.")
    assert api_of(player).post("/api/v1/sprites", {"file": upload("a.png", square("red"))}).status_code == 403
    assert not Sprite.objects.exists()
