import pytest
from opencc import OpenCC

from tests.helpers import create, one_line, saved, store_sprite, update
from tests.images import AS_SAVED, square, upload, zipped, zipped_in
from workshop.art import SLOTS, slots_of
from workshop.art.media import SPRITES
from workshop.exchange.bundle import Bundle
from workshop.models import Batch, Sprite
from workshop.pages.art import batch_images, uploads
from workshop.pages.art.matching import Matcher, Matchers
from workshop.pages.art.places import places_named
from workshop.pages.art.stage import stage_of
from workshop.store.draft import Draft

RED = square("red")


@pytest.fixture
def studio(starter, client_of, artist):
    return client_of(artist)


def review(client, files):
    return client.post("/workshop/art/batch/", {"files": [upload(name, data) for name, data in files.items()]})


def apply(client, *targets):
    digests = [store_sprite(RED, None)] * len(targets)
    return client.post("/workshop/art/batch/apply/", {"file": targets, "digest": digests, "target": targets})


def listed(client, query="", number=1):
    page = client.get(f"/workshop/art/?page={number}&{query}").context["page"]
    return [place.key for place in page] + (listed(client, query, number + 1) if page.has_next() else [])


def test_the_pages_list_every_place_once(studio):
    kinds = dict.fromkeys(slot.kind for slot in SLOTS)
    every = [slot.key(entry["id"]) for kind in kinds for entry in Draft().every(kind) for slot in slots_of(kind, entry)]
    assert sorted(listed(studio)) == sorted(every)


def test_the_page_tells_missing_from_uploaded_and_says_by_whom(studio, designer):
    update("wheel", "default_top", sprite=store_sprite(RED, designer))
    assert listed(studio, "show=uploaded") == ["tops/default_top"]
    assert "tops/default_top" not in listed(studio, "show=missing&slot=tops")
    assert "designer · " in studio.get("/workshop/art/").text
    assert listed(studio, "q=標準輪盤") == ["tops/default_top"]
    assert listed(studio, "q=zz%00&page=x&slot=y") == []


def test_every_place_has_an_inspector(studio):
    for key in listed(studio):
        response = studio.get(f"/workshop/art/{key}/")
        assert ("sound-field" if response.context["place"].is_sound else "art-stage") in response.text
    assert studio.get("/workshop/art/projectiles/basic_blade/").status_code == 404


def test_a_blade_is_shown_over_its_sweep(starter):
    update("weapon", "basic_blade", hitbox_radius=2.7, hitbox_angle="180°", blade_len=2)
    stage = stage_of(Draft(), places_named(Draft(), ["weapons/basic_blade"])["weapons/basic_blade"])
    assert stage.hitbox == "M0 0L0 -900A900 900 0 0 1 900 0A900 900 0 0 1 0 900Z"
    assert [picture.width for picture in stage.pictures] == [585, 450]


def test_an_artist_changes_art_but_not_numbers(studio):
    studio.post(
        "/workshop/art/tops/default_top/", {"sprite": store_sprite(RED, None), "pixel_art": "true", "radius": 5}
    )
    entry = saved("wheel", "default_top")
    assert entry["sprite"] and entry["pixel_art"] and entry["radius"] == 1.3
    assert studio.post("/workshop/art/tops/default_top/", {"sprite": "0" * 64}).status_code == 422


def test_players_are_kept_out(starter, client_of, player):
    client = client_of(player)
    for path in ("", "tops/default_top/", "batch/target/"):
        assert client.get(f"/workshop/art/{path}").status_code == 403
    for path in ("batch/", "batch/apply/", "drawn/wheel/sprite/"):
        assert client.post(f"/workshop/art/{path}").status_code == 403


def test_names_are_matched_by_the_asset_convention_and_then_loosely(starter):
    create("spell", "default_top")
    create("screw", "own", sprite_path="custom/Bolt.png", name_zh="烈焰輪")
    create("weapon", "second", name="Standard Blade copy")
    matcher = Matcher(Draft(), SPRITES)
    for path, keys in {
        "basic_blade.png": ["weapons/basic_blade"],
        "basic_blaster_projectile.png": ["projectiles/basic_blaster"],
        "art.zip/assets/projectiles/basic_blaster.webp": ["projectiles/basic_blaster"],
        "final/Basic Blade (2).PNG": ["weapons/basic_blade"],
        "basic-blade@2x.png": ["weapons/basic_blade"],
        "assets/tops/default_top.png": ["tops/default_top"],
        "default_top.png": ["tops/default_top", "spells/default_top"],
        "assets/custom/bolt.png": ["screws/own"],
        "烈焰轮.gif": ["screws/own"],
        "Standard Blade copy.png": ["weapons/second"],
        "Standard Blade.png": ["weapons/basic_blade"],
        "tops/basic_blade.png": [],
        "basic_blade_projectile.png": [],
    }.items():
        assert matcher.candidates(path) == keys, path


def test_the_games_own_assets_all_match(studio, samples):
    files = {str(path.relative_to(samples)): path.read_bytes() for path in samples.glob("cyber_top/assets/*/*")}
    assert "Matched 7 of 7" in review(studio, {"assets.zip": zipped(files)}).text


def test_a_zip_from_chinese_windows_matches(studio):
    [row] = review(studio, {"art.zip": (AS_SAVED / "gbk-names.zip").read_bytes()}).context["review"].rows
    assert (row.file, row.target) == ("art.zip/标准刀刃.png", "weapons/basic_blade")


@pytest.mark.parametrize(("encoding", "script"), [("gbk", "t2s"), ("big5hkscs", "s2tw")])
def test_a_zip_of_one_short_name_matches_whichever_record_it_names(starter, artist, encoding, script):
    matchers, converter = Matchers(Draft()), OpenCC(script)
    for spell in Draft().every("spell"):
        name = f"spells/{converter.convert(spell['name_zh'])}.png"
        bundle = Bundle.of_uploads([("a.zip", upload("a.zip", zipped_in(encoding, {name: RED})))])
        [row] = uploads.review(Draft(), bundle, [], matchers, artist).rows
        assert (row.file, row.target) == (f"a.zip/{name}", f"spells/{spell['id']}")


@pytest.mark.parametrize("name", ["Standard Blade copy", "Mk. II / 7", "烈焰輪"])
def test_a_file_is_placed_by_typing_a_records_name(studio, name):
    create("weapon", "other", name=name)
    assert name in studio.get("/workshop/art/batch/target/", {"target": name.lower()}).text
    apply(studio, name, "标准刀刃")
    assert saved("weapon", "other")["sprite"] and saved("weapon", "basic_blade")["sprite"]


def test_a_name_that_two_records_have_asks_which(studio):
    create("spell", "twin", name="Standard Blade")
    assert "fits several: weapons/basic_blade, spells/twin" in apply(studio, "Standard Blade").text
    assert not saved("weapon", "basic_blade")["sprite"]


def test_a_review_names_each_fault_and_changes_no_record(studio):
    batches = Batch.objects.count()
    files = {"default_top.png": RED, "default_top.gif": RED, "<b>.png": RED, "cut.png": RED[:45], "notes.txt": b"x"}
    response = review(studio, files)
    assert [row.target for row in response.context["review"].rows] == ["", "", "tops/default_top"]
    for text in (
        "already goes to",
        "&lt;b&gt;.png",
        "cut.png</code>: The image is damaged",
        "notes.txt</code>: This is not",
    ):
        assert text in response.text
    assert Batch.objects.count() == batches


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (zipped({"default_top.png": RED, "../up.png": RED}), "art.zip: The path “../up.png” leaves the archive"),
        (zipped({"default_top.png": RED})[:-30], "art.zip: The archive is damaged or cut off"),
        (zipped({f"{number}.png": RED for number in range(1001)}), "at most 1000 images"),
    ],
    ids=["leaving", "cut off", "too many"],
)
def test_a_bad_archive_stores_nothing(studio, archive, cause):
    response = review(studio, {"art.zip": archive, "basic_blade.png": RED})
    assert response.status_code == 422 and cause in response.text
    assert not Sprite.objects.exists()


def test_a_batch_has_a_pixel_budget(studio, monkeypatch):
    monkeypatch.setattr(batch_images, "MOST_PIXELS", 100)
    assert "megapixels" in review(studio, {"a.png": RED, "b.png": RED}).text
    assert not Sprite.objects.exists()


def test_applying_is_one_write(studio, artist):
    apply(studio, "weapons/basic_blaster", "projectiles/basic_blaster", "default_top", "")
    assert Batch.objects.get(user=artist).revisions.count() == 2
    gun = saved("weapon", "basic_blaster")
    assert gun["sprite"] == gun["projectile_sprite"] == saved("wheel", "default_top")["sprite"] != ""


@pytest.mark.parametrize(("other", "cause"), [("tops/gone", "There is no"), ("default_top", "the same place")])
def test_one_bad_target_applies_nothing_and_keeps_the_typing(studio, other, cause):
    response = apply(studio, "tops/default_top", other)
    assert response.status_code == 422 and cause in response.text
    assert f'name="target" value="{other}"' in one_line(response)
    assert not saved("wheel", "default_top")["sprite"]
