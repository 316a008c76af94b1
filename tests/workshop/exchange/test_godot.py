import json

import pytest
from django.core.management import CommandError
from django.urls import reverse

from tests.helpers import create, delete, save_form, saved, update
from tests.workshop.exchange.tools import as_godot, contents
from workshop.models import Batch
from workshop.store.draft import Draft

SPELLS = {
    "g_bolt": {
        "type": 0.0,
        "name": "雷电箭",
        "element_tags": ["tag:wind", "tag:lightning", "tag:fire"],
        "icon": "res://bolt.png",
        "meta": {"damage_type": 3.0, "status": 6.0, "damage": 12.5, "vfx": {"scale": 2.0, "layers": [1.0, None]}},
    },
    "g_pool": {"type": 0.0, "element_tags": ["tag:poison"], "meta": {"action_kind": "zone", "damage_type": 4.0}},
    "g_loop": {"type": 3.0, "description": "两\n行", "element_tags": [], "meta": {"logic_op": "loop"}},
    "g_bare": {"element_tags": [], "meta": {}},
}
RECIPES = [
    {"id": "g_zap", "pattern": ["tag:water", "tag:lightning"], "match": "anywhere_in_deck", "sound": "zap"},
    {"id": "g_gust", "pattern": ["tag:wind", "tag:fire"]},
]


@pytest.fixture
def project(tmp_path, load):
    (tmp_path / "game" / "data").mkdir(parents=True)
    (tmp_path / "game" / "data" / "spells.json").write_text(as_godot(SPELLS), encoding="utf-8")
    (tmp_path / "game" / "data" / "resonance.json").write_text(as_godot(RECIPES), encoding="utf-8")
    assert "icon, meta.vfx" in load("game")
    return tmp_path / "game"


def read(folder, name):
    return json.loads((folder / name).read_bytes())


def ours(folder):
    """The fixture's entries in an export, as Godot would write them."""
    spells = {key: entry for key, entry in read(folder, "spells.json").items() if key in SPELLS}
    return as_godot(spells), as_godot([recipe for recipe in read(folder, "resonance.json") if recipe["id"][:2] == "g_"])


def test_spells_and_recipes_survive_being_opened_and_saved_in_the_forms(project, export, client_of, designer):
    client, batches = client_of(designer), Batch.objects.count()
    for kind, ids in (("spell", SPELLS), ("resonance", [recipe["id"] for recipe in RECIPES])):
        for record_id in ids:
            assert save_form(client, kind, record_id).status_code < 400
    assert Batch.objects.count() == batches
    assert ours(export("out", "godot")) == (as_godot(SPELLS), as_godot(RECIPES))


def test_an_edit_in_the_form_changes_only_its_key(project, export, client_of, designer):
    client = client_of(designer)
    save_form(client, "spell", "g_bolt", damage_type="4")
    save_form(client, "resonance", "g_gust", damage_mul="2")
    spells = {**SPELLS, "g_bolt": {**SPELLS["g_bolt"], "meta": {**SPELLS["g_bolt"]["meta"], "damage_type": 4.0}}}
    assert ours(export("out", "godot")) == (as_godot(spells), as_godot([RECIPES[0], {**RECIPES[1], "damage_mul": 2.0}]))


def test_files_are_written_as_godot_writes_them(project, export):
    text = (export("out", "godot") / "spells.json").read_text(encoding="utf-8")
    assert text == as_godot(json.loads(text, parse_int=float))
    assert '"action_kind": "projectile"' not in text


def test_a_projectile_has_no_action_kind_in_either_direction(project, export, load):
    update("spell", "g_pool", action_kind="projectile")
    update("spell", "g_bolt", action_kind="summon")
    spells = read(export("out", "godot"), "spells.json")
    assert "action_kind" not in spells["g_pool"]["meta"]
    assert spells["g_bolt"]["meta"]["action_kind"] == "summon"
    load(project, None, "--prefer", "file")
    assert saved("spell", "g_bolt")["action_kind"] == "projectile"


def test_an_entry_gains_no_keys_from_the_record_that_it_updates(export, load):
    update("spell", "cinder_dart", damage=9, name_zh="火星")
    entry = {"element_tags": ["tag:fire"], "meta": {"speed": 3.0}}
    load("spells.json", as_godot({"cinder_dart": entry}))
    assert (saved("spell", "cinder_dart")["damage"], saved("spell", "cinder_dart")["speed"]) == (9, 3)
    assert read(export("out", "godot"), "spells.json")["cinder_dart"] == entry


def test_a_patch_keeps_the_keys_that_it_leaves_out(project, export, load):
    load("spells.json", '{"g_pool": {"meta": {"damage": 2.0}}, "g_bolt": {"name": "Bolt"}}')
    spells = read(export("out", "godot"), "spells.json")
    assert spells["g_pool"]["meta"] == {**SPELLS["g_pool"]["meta"], "damage": 2}
    assert spells["g_bolt"] == {**SPELLS["g_bolt"], "name": "Bolt"}


def test_kept_keys_and_order_reach_a_new_home(export, load, other_site):
    group = {"enemy": "imp", "count": 2.0, "interval": 1.0, "lane": "left"}
    with other_site():
        load("resonance.json", as_godot(RECIPES))
        load("enemies.json", as_godot([{"id": "imp", "loot": 3}]))
        load("waves.json", as_godot({"w": {"groups": [group]}}))
        update("wave", "w", groups=[{**group, "count": 5}])
        first = export("first", "godot")
    assert read(first, "waves.json")["w"] == {"groups": [{**group, "count": 5}]}
    assert read(first, "enemies.json")[0] == {"id": "imp", "loot": 3}
    load(first)
    assert contents(export("second", "godot")) == contents(first)


def test_exporting_over_a_project_keeps_what_is_not_ours(project, export):
    theirs = {**SPELLS, "made_in_godot": {"meta": 1}, "g_bare": {**SPELLS["g_bare"], "added_since": True}}
    (project / "data" / "spells.json").write_text(as_godot(theirs), encoding="utf-8")
    (project / "data" / "resonance.json").write_text(as_godot(["a remark", *RECIPES[::-1]]), encoding="utf-8")
    update("spell", "g_bare", name="Bare")
    export(project, "godot")
    spells = read(project / "data", "spells.json")
    assert spells["made_in_godot"] == {"meta": 1}
    assert spells["g_bare"] == {**theirs["g_bare"], "name": "Bare"}
    assert read(project / "data", "resonance.json")[:3] == ["a remark", *RECIPES[::-1]]
    assert "lacks: made_in_godot" in export.output


def test_a_delete_or_rename_reaches_the_project_unless_someone_changed_the_entry_there(project, export):
    theirs = {**SPELLS, "g_pool": {**SPELLS["g_pool"], "name": "Changed in Godot"}}
    (project / "data" / "spells.json").write_text(as_godot(theirs), encoding="utf-8")
    update("spell", "g_bolt", id="g_arrow", damage=1)
    for record_id in ("g_pool", "g_loop"):
        delete("spell", record_id)
    export(project, "godot")
    assert {key for key in read(project / "data", "spells.json") if key[:2] == "g_"} == {"g_arrow", "g_bare", "g_pool"}


def test_neither_an_older_release_nor_an_undone_import_empties_the_project(project, export, client_of, designer):
    export(project, "godot", "--release", "1")
    client_of(designer).post(reverse("undo_batch", args=[Batch.objects.latest("pk").pk]))
    assert Draft().get("spell", "g_bolt") is None
    export(project, "godot")
    assert ours(project / "data") == (as_godot(SPELLS), as_godot(RECIPES))


def test_a_file_that_cannot_be_read_is_not_overwritten(project, export):
    (project / "data" / "waves.json").write_text("<<<<<<< HEAD")
    before = contents(project)
    with pytest.raises(CommandError, match=r"waves\.json: Nothing was exported"):
        export(project, "godot")
    assert contents(project) == before


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("spells.json", '{"a": {"meta": {"damage": "lots"}}}', "spells.json, entry 1: spell.a.damage: “lots” is not a"),
        ("spells.json", '{"a": {"meta": {"status": 30}}}', "spell.a.status: There is no Status"),
        ("spells.json", '{"a": {"meta": []}}', "spell.a.meta: An entry must be an object"),
        ("spells.json", '{"a": {}, "a": {}}', "The key “a” appears twice"),
        ("spells.json", '{"a": {"meta": {', "Not valid JSON at line 1"),
        ("spells.json", '{"a": {"meta": {"damage": NaN}}}', "Not valid JSON"),
        ("spells.json", "3", "must hold an object"),
        ("resonance.json", '[{"id": "a"}]', "resonance.a.pattern"),
        ("resonance.json", '[{"pattern": ["a", "b"]}]', "entry 1: resonance.id"),
        ("resonance.json", '[{"id": ["a"], "pattern": ["a", "b"]}]', "is not an id"),
        ("things.json", '{"a": {}}', "say which of these kinds"),
    ],
)
def test_bad_json_is_refused_with_its_place(load, name, text, message):
    with pytest.raises(CommandError) as refusal:
        load(name, text)
    assert message in str(refusal.value)


def test_json_may_be_32_deep_and_no_deeper(load):
    assert "1 added" in load("spells.json", '{"a": {"x": ' + "[" * 30 + "]" * 30 + "}}")
    for depth in (31, 100_000):
        with pytest.raises(CommandError, match="at most 32 deep"):
            load("spells.json", '{"a": {"x": ' + "[" * depth + "]" * depth + "}}")


def test_a_boss_keeps_its_type_in_the_file_and_is_named_only_where_that_would_not_tell(load, export):
    assert "boss_id" not in (throne := read(export("first", "godot"), "waves.json")["the_rust_throne"])
    assert throne["boss"] == 5
    create("enemy", "frost_queen", type=5)
    throne = read(folder := export("second", "godot"), "waves.json")["the_rust_throne"]
    assert (throne["boss"], throne["boss_id"]) == (5, "rust_empress")
    load(folder)
    load("waves.json", as_godot({"the_rust_throne": {"boss": 5.0}, "new": {"boss": 5.0}, "calm": {"boss": -1.0}}))
    bosses = [saved("wave", key)["boss_id"] for key in ("the_rust_throne", "new", "calm")]
    assert bosses == ["rust_empress", "frost_queen", None]
