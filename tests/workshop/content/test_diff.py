import pytest
from django.utils import translation

from tests.helpers import create, delete, update
from workshop.content.diff import compare
from workshop.store.draft import Draft

pytestmark = pytest.mark.usefixtures("starter")


def told(before):
    return [str(field) for change in compare(before, Draft().catalogue()) for field in change.fields]


def test_records_are_added_changed_and_removed():
    create("weapon", "old")
    before = Draft().catalogue()
    delete("weapon", "old")
    create("spell", "new")
    update("weapon", "basic_blade", base_damage=11)
    found = [(change.entry["id"], change.action) for change in compare(before, Draft())]
    assert found == [("basic_blade", "update"), ("old", "delete"), ("new", "create")]
    assert told(before) == ["Base damage 5.5 → 11 HP (+100%)"]


def test_a_rename_changes_only_the_renamed_record():
    before = Draft().catalogue()
    update("weapon", "basic_blade", id="first_blade")
    assert told(before) == ["ID basic_blade → first_blade"]


def test_a_new_target_under_the_old_id_is_a_change():
    before = Draft().catalogue()
    update("weapon", "basic_blade", id="retired")
    create("weapon", "basic_blade")
    update("build", "default_blade", weapon_id="basic_blade")
    assert "default_blade" in [change.entry["id"] for change in compare(before, Draft())]


def test_references_read_as_names_in_the_readers_language():
    create("spell", "zap", name="Zap", name_zh="电击")
    create("build", "b")
    before = Draft().catalogue()
    update("build", "b", deck=["zap"])
    [[field]] = [change.fields for change in compare(before, Draft())]
    assert (field.old, field.new, field.public_values) == ("—", "Zap", ([], ["zap"]))
    with translation.override("zh-hans"):
        assert field.new == "电击"


def test_the_two_sides_never_read_alike():
    cell = {"grid_x": 1, "grid_y": 1, "item": "Obstacle"}
    create("map", "m", placements=[cell])
    before = Draft().catalogue()
    update("map", "m", placements=[{**cell, "grid_x": 2}])
    update("weapon", "basic_blade", base_damage=5.50000001, hitbox_angle=1.0471977)
    fields = [field for change in compare(before, Draft()) for field in change.fields]
    assert len(fields) == 3 and all(field.old != field.new for field in fields)


def test_it_can_be_limited_to_some_records():
    before = Draft().catalogue()
    [outcome] = update("weapon", "basic_blade", base_damage=1).outcomes
    update("weapon", "basic_blaster", fire_rate=1)
    assert [change.uid for change in compare(before, Draft(), {"weapon": [outcome.uid]})] == [outcome.uid]
