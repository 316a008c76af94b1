"""What a Godot export holds beside the game's own six files."""

import csv
import io
import json

import pytest
from django.core.management import CommandError

from tests.helpers import create, delete, saved, store_sprite, update
from tests.images import animated, opened, played
from tests.sounds import stored_tone
from tests.workshop.exchange.test_round_trips import do_some_work
from tests.workshop.exchange.tools import contents, png
from workshop.art import read_image, sprite_bytes
from workshop.content.kinds import KINDS
from workshop.models import Sprite
from workshop.store.draft import Draft

TEXTS = "content_translations.csv"


def texts(folder):
    text = (folder / TEXTS).read_bytes().decode()
    return {row.pop("keys"): row for row in csv.DictReader(io.StringIO(text, newline=""))}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def everything():
    return {
        (key, entry["id"], name): entry[name]
        for key, kind in KINDS.items()
        for entry in Draft().every(key)
        for name in kind.specs
    }


def test_every_field_of_every_kind_reaches_another_site(export, load, other_site):
    with other_site():
        do_some_work()
        create("wheel", "told", description="Fast.", description_zh="快。", name_nl="Snel", price=5)
        create("quest", "grind", threshold=3, description_zh="只有中文")
        update("spell", "cut", sprite=store_sprite(animated(), None), cast_sound=stored_tone(400))
        update("weapon", "fan", fire_sound=stored_tone(300), projectile_sprite=store_sprite(png("blue"), None))
        update("map", "dot", rim_sprite=store_sprite(png("green"), None), pixel_art=True)
        wanted, game = everything(), export("game", "godot")
    load(game)
    assert everything() == wanted
    assert Sprite.objects.count() == 4


def test_a_new_kinds_entry_is_complete_and_test_builds_stay_behind(export):
    create("build", "trial", is_test=True)
    files = contents(export("game", "godot"))
    blade = json.loads(files["weapons.json"])["basic_blade"]
    assert (blade["kind"], blade["traits"], blade["status"], "fire_rate" in blade) == ("Melee", [], 0, False)
    assert json.loads(files["tuning.json"])["tuning"]["max_speed"] == 30
    assert "trial" not in json.loads(files["builds.json"])
    json.loads(files["maps.json"], parse_int=pytest.fail)
    for name in ("tops/default_top", "spells/cinder_dart", "statuses/burn", "floors/default_arena_floor"):
        assert opened(files[f"assets/{name}.png"]).getbbox()


def test_an_animation_is_a_sheet_whose_frames_can_be_edited_and_go_when_it_does(export, load, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "project.godot").touch()
    update("spell", "cinder_dart", sprite=store_sprite(animated(), None))
    spells = export("game", "godot", "--kind", "spell") / "assets/spells"
    sheet, listing = opened((spells / "cinder_dart.png").read_bytes()), spells / "cinder_dart.json"
    frames = json.loads(listing.read_bytes())["frames"]
    found = [(sheet.getpixel((each["frame"]["x"], each["frame"]["y"])), each["duration"]) for each in frames]
    assert found == played(read_image(animated()).data)
    edit(listing, '"duration": 120', '"duration": 125')
    load("game")
    assert read_image(sprite_bytes(saved("spell", "cinder_dart")["sprite"])).layout.times == (50, 125, 300)
    export("game", "godot", "--kind", "spell")
    update("spell", "cinder_dart", sprite=store_sprite(png("red"), None))
    export("game", "godot", "--kind", "spell")
    assert not listing.exists()
    assert "0 changed" in load("game")


def test_a_projects_own_art_and_other_files_are_safe(export, load):
    game = export("game", "godot", "--kind", "enemy")
    (art := game / "assets/enemies/rust_empress.png").write_bytes(png("red"))
    (game / "assets/burn.png").write_bytes(png("blue"))
    export("game", "godot", "--kind", "enemy")
    assert art.read_bytes() == png("red")
    assert "1 changed" in load(game)
    assert saved("enemy", "rust_empress")["sprite"]


def test_texts_are_in_godots_layout(export):
    create("shaft", "rod", name='A "rod", thin', name_zh="细轴", description="One\ntwo \\o/", description_nl="Een")
    create("shaft", "bare")
    create("shaft", "chinese", name_zh="龙")
    game = export("game", "godot", "--kind", "shaft")
    assert (game / TEXTS).read_bytes().startswith(b"keys,en,zh_CN,zh_TW,nl\n")
    rows = texts(game)
    assert rows["shaft.rod.name"] == {"en": 'A "rod", thin', "zh_CN": "细轴", "zh_TW": "細軸", "nl": ""}
    assert rows["shaft.rod.description"] == {"en": "One\ntwo \\\\o/", "zh_CN": "", "zh_TW": "", "nl": "Een"}
    assert [rows[f"shaft.{key}.name"]["en"] for key in ("bare", "chinese")] == ["bare", "龙"]


def test_a_translators_file_imports_alone_as_excel_saves_it(load):
    table = "keys;en;zh_CN;nl;ja\r\nUI_START;Start;;;\r\nwheel.default_top.name;;;Tol;\r\nwheel.gone.name;X;;;\r\n"
    before = saved("wheel", "default_top")
    output = load("dutch.csv", table.encode("utf-8-sig"))
    assert "left out: wheel.gone." in output and "left out: ja." in output
    assert saved("wheel", "default_top") == {**before, "name_nl": "Tol", "version": 2}


def test_editing_the_english_half_of_a_description_keeps_the_chinese(export, load):
    create("core", "both", description="Slows a foe down. 拖慢敌人的脚步。")
    edit(export("game", "godot", "--kind", "core") / TEXTS, "Slows a foe down.", "Stops a foe.")
    load("game")
    assert [saved("core", "both")[name] for name in ("description", "description_zh")] == [
        "Stops a foe.",
        "拖慢敌人的脚步。",
    ]


@pytest.mark.parametrize("file", ["shafts.json", TEXTS])
def test_a_name_that_is_edited_in_either_file_wins_and_stays(export, load, file):
    create("shaft", "rod", name="Old rod")
    edit(export("game", "godot", "--kind", "shaft") / file, "Old rod", "New rod")
    load("game")
    assert saved("shaft", "rod")["name"] == "New rod"
    assert "0 changed" in load("game")


def test_exporting_over_the_texts_keeps_what_is_not_ours(export, tmp_path):
    create("shaft", "rod", name="Rod")
    create("shaft", "gone", name="Gone")
    game = export("game", "godot", "--kind", "shaft")
    table = "keys,ja,en,nl\nUI_START,開始,Start,\nshaft.rod.name,棒,Old,Staaf\nshaft.gone.name,,Gone,\n"
    (game / TEXTS).write_text(table, encoding="utf-8")
    delete("shaft", "gone")
    rows = texts(export("game", "godot", "--kind", "shaft"))
    assert rows["shaft.rod.name"] == {"ja": "棒", "en": "Rod", "nl": "Staaf", "zh_CN": "", "zh_TW": ""}
    assert rows["UI_START"]["ja"] == "開始" and "shaft.gone.name" not in rows


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,name\n", "first row must be"),
        ("keys,en\na,b\na,c\n", "Row 3: The key “a”"),
        ("keys,en\nwheel.default_top.name,One, two\n", "Row 2: It has more cells"),
        ('keys,en\nwheel.default_top.name,"One\n', "never closed"),
        (f"keys,nl\nwheel.default_top.name,{'x' * 121}\n", "row 2: wheel.default_top.name_nl"),
    ],
)
def test_broken_texts_are_refused_with_their_place(load, table, message):
    with pytest.raises(CommandError, match=message):
        load(TEXTS, table)
