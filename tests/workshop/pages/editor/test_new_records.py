from tests.helpers import create, delete, open_form, saved, submit, update
from workshop.content.kinds import KINDS
from workshop.store.tables import table_of


def test_a_new_build_starts_with_a_renamed_default_part(editor):
    update("weapon", "basic_blade", id="first_blade")
    assert submit(editor, "build", open_form(editor, "build")).status_code == 200
    assert saved("build", "new_build")["weapon_id"] == "first_blade"


def test_a_new_build_does_without_a_deleted_default_part(editor):
    create("weapon", "aaa")
    for kind in ("build", "enemy"):
        for record_id in table_of(KINDS[kind]).filter(weapon__id="basic_blade").values_list("id", flat=True):
            update(kind, record_id, weapon_id="aaa")
    delete("weapon", "basic_blade")
    submit(editor, "build", open_form(editor, "build"))
    assert saved("build", "new_build")["weapon_id"] == "aaa"


def test_each_copy_gets_a_name_of_its_own(editor):
    create("shaft", "rod", name="Rod", name_zh="杆")
    for _copy in range(2):
        submit(editor, "shaft", open_form(editor, "shaft", query="?copy=rod"))
    names = [(copy["name"], copy["name_zh"]) for copy in (saved("shaft", "rod_copy"), saved("shaft", "rod_copy_2"))]
    assert names == [("Rod (copy)", "杆（副本）"), ("Rod (copy 2)", "杆（副本 2）")]


def test_the_copies_of_a_record_with_a_long_id_are_numbered_too(editor):
    create("shaft", "r" * 64, name="Rod")
    for _copy in range(2):
        submit(editor, "shaft", open_form(editor, "shaft", query=f"?copy={'r' * 64}"))
    names = table_of(KINDS["shaft"]).filter(id__startswith="rrr").values_list("name", flat=True)
    assert sorted(names) == ["Rod", "Rod (copy 2)", "Rod (copy)"]


def test_a_picker_tells_twins_apart(editor):
    for record_id in ("left", "right"):
        create("weapon", record_id, name="Twin")
    assert ">Twin (left)<" in editor.get("/workshop/new/enemy/").text


def test_a_new_recipe_offers_the_tags_of_spells(editor):
    create("spell", "gust", element_tags=["tag:wind"])
    assert '<option value="tag:wind">' in editor.get("/workshop/new/resonance/").text


def test_a_taken_id_is_marked_while_typing(editor):
    answer = editor.post("/workshop/check/shaft/", {**open_form(editor, "shaft"), "id": "basic_blade"})
    assert "Already taken" in answer.json()["errors"]["id"]
