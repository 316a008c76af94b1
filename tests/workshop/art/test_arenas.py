import re

import pytest

from battle.replays import duel_replay
from battle.replays.document import presented
from battle.replays.poster import poster_png
from tests.helpers import create, saved, store_sprite, update
from tests.images import opened, square
from workshop.art import sprite_url
from workshop.art.maps import map_thumbnail
from workshop.art.media import SPRITES
from workshop.pages.art.matching import Matcher
from workshop.store.draft import Draft

pytestmark = pytest.mark.usefixtures("starter")


def floor_of(entry):
    return sprite_url("map", entry, "floor_sprite")


def test_a_chosen_look_outlasts_a_rename():
    entry = create("map", "lava_pit")
    assert floor_of(entry) == floor_of(saved("map", "ember_crucible")) != floor_of({**entry, "id": "ice_pit"})
    assert floor_of({**entry, "look": 0}) == floor_of({**entry, "look": 0, "id": "ice_pit"}) != floor_of(entry)


def test_a_thumbnail_draws_every_item_and_an_uploaded_floor():
    cells = [(0, 3, "Obstacle"), (1, 3, "Obstacle"), (2, 3, "SpeedBoost"), (-4, -1, "Obstacle")]
    placements = [{"grid_x": x, "grid_y": y, "item": item} for x, y, item in cells]
    digest = store_sprite(square("red"), None)
    picture = map_thumbnail(create("map", "pit", placements=placements, floor_sprite=digest))
    assert sorted(re.findall(r"M[-\d]+ [-\d]+h\d+", picture)) == ["M-4 -1h0", "M0 3h1", "M2 3h0"]
    assert f"/sprites/{digest}.png" in picture


@pytest.mark.parametrize("path", ["/workshop/edit/map/", "/workshop/lab/new/matrix/"])
def test_lists_of_maps_show_a_thumbnail_of_each(client_of, designer, path):
    assert client_of(designer).get(path).text.count("map-thumbnail") >= len(Draft().every("map"))


def test_files_are_matched_to_the_new_places():
    matcher = Matcher(Draft(), SPRITES)
    for path, key in {
        "maelstrom_floor.png": "floors/maelstrom",
        "rims/maelstrom.png": "rims/maelstrom",
        "Stone Garden obstacle.webp": "obstacles/stone_garden",
        "burn.gif": "statuses/burn",
        "apprentice_core.png": "cores/apprentice_core",
    }.items():
        assert matcher.candidates(path) == [key], path


def test_a_replay_and_its_poster_show_the_uploaded_art():
    floor, core, status = (store_sprite(square(colour), None) for colour in ("lime", "red", "blue"))
    update("map", "default_arena", floor_sprite=floor)
    update("core", "apprentice_core", sprite=core)
    update("status", "burn", sprite=status)
    document = duel_replay(Draft(), "wildfire_dancer", "default_blade", seed=0)
    replay = presented(document)
    sources = {source.get("id"): source for source in replay["sources"]}
    places = replay["arena"]["art"]["floor"], sources["wildfire_dancer"]["parts"]["core"], sources["burn"]["picture"]
    assert [replay["pictures"][place]["url"] for place in places] == [
        f"/sprites/{d}.png" for d in (floor, core, status)
    ]
    assert max(opened(poster_png(document)).crop((450, 140, 750, 440)).getcolors(10**6))[1][:3] == (0, 255, 0)
