import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError

from tests.helpers import create, delete, saved, store_sprite, update
from tests.workshop.exchange.tools import contents, png, sql, zip_of
from workshop.art import read_image, sprite_bytes
from workshop.models import Sprite
from workshop.store.draft import Draft

GUN = {
    "id": "gun",
    "name": "枪",
    "kind": "Gun",
    "melee": None,
    "ranged": {
        **{"projectile_damage": 3.5, "fire_rate": 2.0, "burst_count": 5, "spread_angle": 0.9},
        **{"knockback_distance": 0.0, "projectile_radius": 0.3, "control_duration": 0.0, "lifetime": 0.9},
        **{"projectile_speed": 15.0, "aim_mode": "FollowSpin", "spin_rate_multiplier": 0.2},
        **{"barrel_len": 1.0, "barrel_thick": 0.3, "fire_sound": "bang"},
    },
    "rarity": 3,
}
STANDARD = ("default_shaft", "default_chassis", "default_screw")


@pytest.fixture
def game(export):
    """A save with empty tables."""
    folder = export("game", "cybertop", "--kind", "map")
    sql(folder, "DELETE FROM maps")
    return folder


def add_part(game, spec, slot="weapon", version=1):
    row = (spec["id"], slot, spec.get("kind", slot), json.dumps(spec), version)
    sql(game, "INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?, ?)", *row)


def add_build(game, build_id, weapon, note=None):
    sql(game, "INSERT INTO builds VALUES (?, 'default_top', ?, ?, ?, ?, ?)", build_id, weapon, *STANDARD, note)


def gun_with(**numbers):
    return {**GUN, "ranged": {**GUN["ranged"], **numbers}}


def spec_of(folder, part_id):
    return json.loads(sql(folder, "SELECT spec_json FROM parts WHERE id = ?", part_id)[0][0])


def test_a_real_save_imports_and_takes_an_export_without_losing_anything(samples, tmp_path, load, export):
    game = shutil.copytree(samples / "cyber_top", tmp_path / "real", copy_function=shutil.copyfile)
    for folder in (game, *filter(lambda path: path.is_dir(), game.rglob("*"))):
        folder.chmod(0o755)
    others = "SELECT * FROM sqlite_master", "SELECT * FROM _sqlx_migrations", "SELECT * FROM maps WHERE name='gravity'"
    before, images = [sql(game, query) for query in others], contents(game / "assets")
    load(game)
    assert len(saved("map", "map_3781fbbc")["placements"]) == 25
    shot = images["projectiles/basic_blaster_projectile.png"]
    assert sprite_bytes(saved("weapon", "basic_blaster")["projectile_sprite"]) == read_image(shot).data
    export(game, "cybertop")
    assert [sql(game, query) for query in others] == before
    assert contents(game / "assets").items() >= images.items()
    fresh = export("fresh", "cybertop")
    for table in ("parts", "builds", "maps"):
        assert sql(fresh, f"PRAGMA table_info({table})") == sql(game, f"PRAGMA table_info({table})")
    assert len(sql(fresh, "SELECT 1 FROM sqlite_master WHERE type = 'table'")) == 3


def test_the_games_own_parts_come_back_key_for_key(samples, game, load, export):
    builds = json.loads((samples.parent / "reference" / "duels.json").read_text())["builds"]
    slots = {"wheel": "top", "weapon": "weapon", "shaft": "shaft", "chassis": "chassis", "screw": "screw"}
    parts = {build[key]["id"]: (build[key], slot) for build in builds for key, slot in slots.items()}
    for spec, slot in parts.values():
        add_part(game, spec, slot)
    load(game)
    out = export("out", "cybertop")
    for part_id, (spec, _slot) in parts.items():
        assert json.dumps(spec_of(out, part_id)) == json.dumps(spec)
        assert part_id[:4] != "ref_" or not Draft().entry({"top": "wheel"}.get(_slot, _slot), part_id)["imported"]


def test_unknown_keys_newer_kinds_and_null_notes_survive_an_edit(game, load, export):
    add_part(game, GUN, version=4)
    add_build(game, "gunner", "gun")
    load(game / "data" / "cyber_top.db")
    assert saved("weapon", "gun")["kind"] == "Ranged"
    assert (saved("build", "gunner")["name"], saved("build", "gunner")["shaft_id"]) == ("gunner", "standard_shaft")
    update("weapon", "gun", fire_rate=4)
    out = export("out", "cybertop")
    assert json.dumps(spec_of(out, "gun")) == json.dumps(gun_with(fire_rate=4.0))
    assert sql(out, "SELECT kind, balance_version FROM parts WHERE id = 'gun'") == [("Gun", 4)]
    assert sql(out, "SELECT shaft_id, note FROM builds WHERE id = 'gunner'") == [("standard_shaft", None)]


def test_switching_a_weapons_kind_swaps_its_blocks(game, load, export):
    add_part(game, GUN)
    load(game)
    update("weapon", "gun", kind="Melee", hit_control="Slow", hit_control_duration=1)
    spec = spec_of(export("out", "cybertop"), "gun")
    assert (spec["kind"], spec["ranged"], spec["rarity"]) == ("Melee", None, 3)
    assert spec["melee"]["hit_control"] == {"Slow": {"duration": 1.0, "ratio": 0.5}}


def test_a_whole_number_is_read_from_3_0_and_written_as_3(game, load, export):
    add_part(game, gun_with(burst_count=3.0))
    load(game)
    assert repr(spec_of(export("out", "cybertop"), "gun")["ranged"]["burst_count"]) == "3"
    add_part(game, gun_with(burst_count=3.5))
    with pytest.raises(CommandError, match=r"cyber_top\.db \[parts\], row 1: weapon\.gun\.burst_count: “3\.5”"):
        load(game)


def test_a_built_in_part_gets_a_row_only_once_it_differs(export):
    query = "SELECT id FROM parts WHERE id IN ('basic_blade', 'basic_blaster', 'default_top')"
    assert sql(export("game", "cybertop"), query) == []
    update("weapon", "basic_blade", base_damage=9)
    assert sql(export("game", "cybertop"), query) == [("basic_blade",)]
    update("weapon", "basic_blade", base_damage=5.5)
    assert spec_of(export("game", "cybertop"), "basic_blade")["melee"]["base_damage"] == 5.5


def test_a_messy_save_is_listed_and_the_rest_can_be_kept(game, load):
    add_part(game, GUN)
    add_part(game, {**gun_with(fire_rate=None), "id": "null_gun"})
    add_part(game, {"id": "wing"}, "wing")
    sql(game, "INSERT INTO parts VALUES ('torn', 'shaft', 'shaft', '{\"id\": ', 1)")
    for build_id, weapon in (("fine", "gun"), ("on_null", "null_gun"), ("orphan", "gone")):
        add_build(game, build_id, weapon)
    cells = [{"grid_x": x, "grid_y": 0, "item": item} for x, item in ((-6, "Obstacle"), (40, "Obstacle"), (1, "Lava"))]
    sql(game, "INSERT INTO maps VALUES ('yard', 'Yard', 8, ?)", json.dumps(cells))
    (game / "assets" / "weapons").mkdir(parents=True)
    (game / "assets" / "weapons" / "stray.png").write_bytes(png("red"))
    with pytest.raises(CommandError) as refusal:
        load(game)
    for text in ("null_gun.fire_rate", "wing.slot", "torn.spec_json", "on_null.weapon_id", "orphan", "yard.placements"):
        assert text in str(refusal.value)
    assert Draft().get("weapon", "gun") is None
    output = load(game, None, "--skip-invalid")
    assert "3 added" in output and "stray.png" in output
    assert saved("map", "yard")["placements"] == cells[:1]
    assert saved("build", "fine")["weapon_id"] == "gun"


def test_exporting_over_a_save_keeps_what_is_not_ours(game, load, export):
    add_part(game, {**GUN, "id": "theirs"})
    add_part(game, GUN)
    sql(game, "ALTER TABLE parts ADD COLUMN starred DEFAULT 'yes'")
    (game / "assets" / "weapons").mkdir(parents=True)
    for name in ("gun", "basic_blade"):
        (game / "assets" / "weapons" / f"{name}.png").write_bytes(png("green"))
    create("weapon", "gun", kind="Ranged", fire_rate=9)
    update("weapon", "basic_blade", sprite=store_sprite(png("red"), None))
    export(game, "cybertop")
    assert spec_of(game, "theirs") == {**GUN, "id": "theirs"}
    assert (spec_of(game, "gun")["ranged"]["fire_rate"], spec_of(game, "gun")["rarity"]) == (9, 3)
    assert sql(game, "SELECT starred FROM parts WHERE id = 'gun'") == [("yes",)]
    weapons = contents(game / "assets" / "weapons")
    assert weapons["gun.png"] == png("green")
    assert weapons["basic_blade.png"] == read_image(png("red")).data
    assert [data for name, data in weapons.items() if name.endswith(".bak")] == [png("green")]


def test_a_deleted_part_leaves_the_save_unless_a_build_there_uses_it(export):
    for part_id in ("used", "unused"):
        create("weapon", part_id)
    add_build(game := export("game", "cybertop"), "made_in_game", "used")
    for part_id in ("used", "unused"):
        delete("weapon", part_id)
    export(game, "cybertop")
    assert sql(game, "SELECT id FROM parts WHERE id LIKE '%used'") == [("used",)]


def test_an_id_that_the_save_uses_for_another_slot_stops_the_export(game, export):
    add_part(game, {"id": "gun"}, "shaft")
    create("weapon", "gun")
    before = contents(game)
    with pytest.raises(CommandError, match="another slot"):
        export(game, "cybertop")
    assert contents(game) == before


def test_every_part_gets_a_picture_that_is_art_only_once_repainted(export, load):
    create("weapon", "bow", kind="Ranged", sprite_path="custom/bow.png")
    assets = export("game", "cybertop") / "assets"
    assert {"custom/bow.png", "projectiles/bow_projectile.png", "tops/default_top.png"} <= contents(assets).keys()
    assert read_image((assets / "custom" / "bow.png").read_bytes()).width
    (assets / "custom" / "bow.png").write_bytes(png("blue"))
    assert "1 changed" in load(assets)
    assert [sprite.hash for sprite in Sprite.objects.all()] == [saved("weapon", "bow")["sprite"]]


def test_builds_bring_the_parts_that_they_use(game, export):
    add_part(game, {**GUN, "id": "theirs"})
    create("weapon", "unused")
    export(game, "cybertop", "--kind", "build")
    used = {part for build in sql(game, "SELECT * FROM builds") for part in build[1:6]}
    built_in = {"default_top", "basic_blade", "basic_blaster", "standard_shaft", "standard_chassis", "standard_screw"}
    assert {part for (part,) in sql(game, "SELECT id FROM parts")} == (used - built_in) | {"theirs"}
    assert used <= {path.stem for path in game.glob("assets/*/*.png")}
    assert "[parts]" not in export.output


@pytest.mark.parametrize(
    ("typed", "loadable"),
    [("own\\bow.png", "own/bow.png"), ("bow.JPG", "bow.png"), ("./bow.PNG", "bow.png"), ("bow#1.v2", "bow_1.v2.png")],
)
def test_a_sprite_path_is_written_so_that_the_game_can_load_it(export, load, typed, loadable):
    create(
        "weapon", "bow", kind="Ranged", projectile_sprite_path=typed, projectile_sprite=store_sprite(png("red"), None)
    )
    game = export("game", "cybertop")
    assert spec_of(game, "bow")["projectile_sprite_path"] == loadable
    assert (game / "assets" / loadable).read_bytes() == read_image(png("red")).data
    before = saved("weapon", "bow")
    assert "left out" not in load(game)
    assert saved("weapon", "bow") == before


def test_built_ins_that_are_gone_here_get_a_note(export):
    export("game", "cybertop")
    assert "built into" not in export.output
    update("weapon", "basic_blade", id="sabre")
    delete("build", "default_blaster")
    export("game", "cybertop")
    assert "the game still has them: weapon.basic_blade, build.default_blaster." in export.output


def test_a_damaged_placeholder_in_the_cache_is_drawn_again(export, settings, tmp_path):
    settings.CACHE_FOLDER = tmp_path / "cache"
    whole = contents(export("first", "cybertop", "--kind", "shaft") / "assets")
    for path, length in zip(tmp_path.glob("cache/*/*"), (0, 100, -2), strict=False):
        path.write_bytes(path.read_bytes()[:length])
    assert contents(export("second", "cybertop", "--kind", "shaft") / "assets") == whole


def test_a_sprite_path_must_stay_inside_assets(game, load):
    add_part(game, {**GUN, "sprite_path": "../data/cyber_top.db"})
    with pytest.raises(CommandError, match=r"gun\.sprite_path: .* inside assets/"):
        load(game)


def test_saves_still_in_a_running_games_journal_are_read(game, load):
    with closing(sqlite3.connect(game / "data" / "cyber_top.db", isolation_level=None)) as running:
        running.execute("PRAGMA journal_mode = WAL")
        running.execute("INSERT INTO maps (id, name) VALUES ('fresh', 'Fresh')")
        assert "1 added" in load(game)


def test_a_zipped_folder_imports_and_a_cut_off_database_does_not(game, load):
    add_part(game, GUN)
    data = (game / "data" / "cyber_top.db").read_bytes()
    with pytest.raises(CommandError, match=r"cut\.db: The database is damaged"):
        load("cut.db", data[:5000])
    load("save.zip", zip_of({"game/data/cyber_top.db": data, "game/assets/weapons/gun.png": png("red")}))
    assert saved("weapon", "gun")["sprite"] == read_image(png("red")).hash


def test_a_nameless_build_gains_no_name_from_its_former_id(export, load):
    create("build", "plain", name="")
    game = export("game", "cybertop")
    update("build", "plain", id="renamed")
    load(game)
    assert saved("build", "renamed")["name"] == ""
