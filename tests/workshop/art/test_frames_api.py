import json
import random

import pytest
from PIL import Image, ImageSequence

from tests.helpers import store_sprite, update
from tests.images import RAINBOW, animated, encoded, opened, square, strip, upload
from workshop.models import Sprite
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

CELL = {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}


@pytest.fixture
def api(api_of, artist):
    return api_of(artist)


def send(api, images, sheet=None):
    files = {"file": [upload(name, data) for name, data in images.items()]}
    if sheet is not None:
        files["sheet"] = upload("a.json", sheet if isinstance(sheet, bytes) else json.dumps(sheet).encode())
    return api.post("/api/v1/sprites", files)


def frames_of(api, response):
    """Each picture with its time, as a client finds them."""
    assert response.status_code == 201, response.text
    listing = api.get(f"/api/v1/sprites/{response.json()['hash']}/frames").json()
    sheet = opened(api.get(listing["url"]).content)
    return [(sheet.crop((f["x"], f["y"], f["x"] + f["w"], f["y"] + f["h"])), f["ms"]) for f in listing["frames"]]


def middles(frames):
    return [(image.getpixel((image.width // 2, image.height // 2)), ms) for image, ms in frames]


def edit(api, digest, **changes):
    return api.post(f"/api/v1/sprites/{digest}/edited", changes, "application/json")


def test_an_animation_has_its_frames_and_its_address_shows_the_first(api):
    stored = send(api, {"a.gif": animated()})
    assert middles(frames_of(api, stored)) == list(zip(RAINBOW, (50, 120, 300), strict=True))
    first = opened(api.get(f"/api/v1/sprites/{stored.json()['hash']}").content)
    assert (first.size, first.n_frames, first.getpixel((0, 0))) == ((8, 8), 1, RAINBOW[0])


def test_a_still_has_one_frame(api):
    [(image, _ms)] = frames_of(api, send(api, {"a.png": strip()}))
    assert image.tobytes() == opened(strip()).tobytes()


def test_frames_are_as_private_as_their_sprite(starter, client, client_of, artist, player):
    update("enemy", Draft().every("enemy")[0]["id"], sprite=(digest := store_sprite(animated(), None)))
    paths = [f"/api/v1/sprites/{digest}/{part}" for part in ("frames", "sheet")]
    paths += [f"/sprites/{digest}.{part}.png" for part in ("sheet", "moving")]
    assert {client_of(artist).get(path).status_code for path in paths} == {200}
    assert {each.get(path).status_code for path in paths for each in (client, client_of(player))} == {404}
    publish(Draft(), None, "Moving")
    assert {client.get(path).status_code for path in paths} == {200}
    moving = ImageSequence.Iterator(opened(client.get(paths[-1]).content))
    assert [(frame.getpixel((0, 0)), frame.info["duration"]) for frame in moving] == [
        *zip(RAINBOW, (50, 120, 300), strict=True)
    ]


def test_numbered_files_play_in_the_order_of_their_numbers(api):
    files = {"walk10.png": square(RAINBOW[2]), "walk2.png": square(RAINBOW[1], 4), "walk1.png": square(RAINBOW[0])}
    frames = frames_of(api, send(api, files))
    assert middles(frames) == [(colour, 100) for colour in RAINBOW]
    assert frames[1][0].getbbox() == (2, 2, 6, 6)
    assert send(api, {**files, "walk3.png": b"?"}).json()["detail"].startswith("walk3.png: This is not")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_real_aseprite_sheet(api, samples, encoding):
    png, listing = ((samples / "sheets" / f"16x16Deliveryman.{suffix}") for suffix in ("png", "json"))
    frames = frames_of(api, send(api, {"a.png": png.read_bytes()}, listing.read_text().encode(encoding)))
    assert [ms for _image, ms in frames] == [
        each["duration"] for each in json.loads(listing.read_text())["frames"].values()
    ]
    assert frames[3][0].tobytes() == opened(png.read_bytes()).convert("RGBA").crop((48, 0, 64, 16)).tobytes()


@pytest.mark.parametrize("layout", ["hash", "array", "phaser"])
def test_texturepacker_frames_are_turned_back_and_get_their_margins(api, layout):
    drawings = [Image.frombytes("RGBA", (5, 3), random.Random(seed).randbytes(60)) for seed in (1, 2)]
    sheet = Image.new("RGBA", (12, 8))
    sheet.paste(drawings[0], (1, 1))
    sheet.paste(drawings[1].rotate(-90, expand=True), (8, 2))
    listed = {
        name: {
            "frame": {"x": x, "y": y, "w": 5, "h": 3},
            "rotated": is_rotated,
            "trimmed": True,
            "spriteSourceSize": {"x": left, "y": 4, "w": 5, "h": 3},
            "sourceSize": {"w": 10, "h": 9},
            "pivot": {"x": 0.5, "y": 0.75},
        }
        for name, x, y, is_rotated, left in (("run_10.png", 8, 2, True, 3), ("run_9.png", 1, 1, False, 2))
    }
    array = {"frames": [{"filename": name, **frame} for name, frame in listed.items()]}
    document = {"hash": {"frames": listed}, "array": array, "phaser": {"textures": [array]}}[layout]
    stored = send(api, {"a.png": encoded(sheet)}, document)
    for (image, _ms), drawing, left in zip(frames_of(api, stored), drawings, (2, 3), strict=True):
        assert image.tobytes() == drawing.crop((-left, -4, 10 - left, 5)).tobytes()
    assert api.get(f"/api/v1/sprites/{stored.json()['hash']}/frames").json()["pivot"] == {"x": 0.5, "y": 0.75}


def test_frames_that_share_a_name_are_all_kept(api):
    cells = (json.dumps({"frame": {**CELL["frame"], "x": x}, "duration": 70}) for x in (32, 0))
    listing = '{"frames": {' + ", ".join(f'"walk": {cell}' for cell in cells) + "}}"
    assert middles(frames_of(api, send(api, {"a.png": strip()}, listing.encode()))) == [
        (RAINBOW[2], 70),
        (RAINBOW[0], 70),
    ]


@pytest.mark.parametrize(
    ("listing", "cause"),
    [
        (b'{"frames":\n [}', "broken at line 2, column 3"),
        (b"[" * 100_000, "lists no frames"),
        (b" " * 2**21, "at most 1 MiB"),
        ({"spells": []}, "lists no frames"),
        ({"frames": [7]}, "Frame “1” has no usable “frame”"),
        ({"frames": {"a": {"frame": {"x": -1, "y": 0, "w": 4, "h": 4}}}}, "Frame “a” has no usable “frame”"),
        ({"frames": {"a": {**CELL, "sourceSize": {"w": float("nan"), "h": 1}}}}, "no usable “sourceSize”"),
        ({"frames": {"a": {"frame": {"x": 40, "y": 0, "w": 16, "h": 16}}}}, "outside the image, which is 48 × 16"),
        ({"frames": [CELL] * 257}, "at most 256 frames"),
        ({"frames": [{**CELL, "sourceSize": {"w": 4000, "h": 4000}}] * 2}, "pixels in all"),
        ({"frames": [{**CELL, "sourceSize": {"w": 10**8, "h": 1}}]}, "at most 4096 × 4096"),
        ({"frames": [{"frame": {"x": 0, "y": 0, "w": 4000, "h": 4000}, "sourceSize": {"w": 1, "h": 1}}] * 2}, "in all"),
    ],
    ids=range(12),
)
def test_a_bad_listing_is_refused_by_name(api, listing, cause):
    refusal = send(api, {"a.png": strip()}, listing)
    assert refusal.status_code == 422 and refusal.json()["detail"].startswith("a.json: ")
    assert cause in refusal.json()["detail"] and not Sprite.objects.exists()


def test_a_strip_is_cut_as_proposed_then_timed_and_fitted(api):
    digest = store_sprite(strip(), None)
    cut = api.get(f"/api/v1/sprites/{digest}/cut").json()
    assert cut == {"columns": 3, "rows": 1, "last": 3}
    stored = edit(api, digest, **cut, ms=40, pivot={"x": 0.25}, scale=1.5)
    assert middles(frames_of(api, stored)) == [(colour, 40) for colour in RAINBOW]
    shorter = edit(api, stored.json()["hash"], first=2)
    assert middles(frames_of(api, shorter)) == [(colour, 40) for colour in RAINBOW[1:]]
    listing = api.get(f"/api/v1/sprites/{shorter.json()['hash']}/frames").json()
    assert (listing["pivot"], listing["scale"]) == ({"x": 0.25, "y": 0.5}, 1.5)
    assert edit(api, digest).json()["hash"] == digest


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"columns": 49}, "too few pixels"),
        ({"columns": 3, "first": 4}, "between 1 and 3"),
        ({"columns": 48, "rows": 16}, "256 frames"),
        ({"scale": 0}, "scale"),
    ],
)
def test_an_impossible_edit_is_refused(api, changes, cause):
    refusal = edit(api, store_sprite(strip(), None), **changes)
    assert refusal.status_code == 422 and cause in refusal.json()["detail"]
