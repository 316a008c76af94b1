import re

import pytest

from tests.helpers import create, open_form, saved
from workshop.content.kinds import KINDS
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.writing import Change, write


def listed(response):
    return re.findall(r"<td><code>(.*?)</code>", response.text)


def test_search_ignores_the_chinese_script_and_the_case(editor):
    create("wheel", "blaze_x", name_zh="烈焰輪甲")
    for text in ("烈焰轮甲", "焰輪甲", "ＢＬＡＺＥ_x"):
        assert listed(editor.get("/workshop/edit/wheel/", {"q": text})) == ["blaze_x"]


def test_a_percent_sign_is_not_a_wildcard(editor):
    assert listed(editor.get("/workshop/edit/wheel/", {"q": "%"})) == []


def test_sorting_by_a_column(editor):
    by_hp = sorted(Draft().every("wheel"), key=lambda wheel: -wheel["spin_hp_max"])
    assert listed(editor.get("/workshop/edit/wheel/?sort=-spin_hp_max")) == [wheel["id"] for wheel in by_hp]


def test_paging_shows_each_record_once(editor):
    write(Draft(), None, [Change("shaft", {"id": f"many_{number:02}"}) for number in range(70)], Origin.API)
    pages = [
        listed(editor.get("/workshop/edit/shaft/", {"q": "many", "sort": "stability", "page": page}))
        for page in (1, 2, 3)
    ]
    assert [record_id for page in pages for record_id in page] == [f"many_{number:02}" for number in range(70)]


def test_a_long_dropdown_becomes_a_search_box_that_keeps_its_value(editor):
    write(Draft(), None, [Change("weapon", {"id": f"a_{number}"}) for number in range(150)], Origin.API)
    create("enemy", "armed", weapon_id="basic_blaster")
    assert open_form(editor, "enemy", "armed")["weapon_id"] == ["basic_blaster"]
    assert editor.get("/workshop/options/weapon/?q=a_149").text.count("<option") == 1


def test_deleting_a_part_in_use_lists_its_users(editor):
    assert "Standard Blade Top" in editor.get("/workshop/edit/weapon/basic_blade/uses/?deleting").text
    answer = editor.post("/workshop/delete/weapon/", open_form(editor, "weapon", "basic_blade"))
    assert answer.status_code == 409 and "default_blade" in answer.text
    assert saved("weapon", "basic_blade")


def test_deleting_an_unused_record(editor):
    create("shaft", "spare")
    editor.post("/workshop/delete/shaft/", open_form(editor, "shaft", "spare"))
    assert Draft().get("shaft", "spare") is None


def test_the_recipe_chart_shows_a_pair_in_both_orders(editor):
    create("resonance", "a_first", name="Zzyzx", pattern=["tag:poison", "tag:ice"])
    assert editor.get("/workshop/edit/resonance/?q=nothing").text.count("Zzyzx") == 2


def test_a_fragment_is_not_cached_as_its_page(editor):
    fragment = editor.get("/workshop/edit/wheel/?q=a", headers={"HX-Request": "true"})
    assert "<html" not in fragment.text and "HX-Request" in fragment["Vary"]


def test_rows_that_do_not_use_a_column_sort_last_either_way(editor):
    create("weapon", "zz_blade", fire_rate=2)
    for record_id, rate in (("zz_slow", 1), ("zz_quick", 3)):
        create("weapon", record_id, kind="Ranged", fire_rate=rate)
    assert listed(editor.get("/workshop/edit/weapon/?q=zz_&sort=fire_rate")) == ["zz_slow", "zz_quick", "zz_blade"]
    assert listed(editor.get("/workshop/edit/weapon/?q=zz_&sort=-fire_rate")) == ["zz_quick", "zz_slow", "zz_blade"]


@pytest.mark.parametrize("kind", [key for key, kind in KINDS.items() if not kind.is_single])
def test_every_column_sorts_without_losing_a_row(editor, kind):
    count = len(listed(editor.get(f"/workshop/edit/{kind}/")))
    for name in KINDS[kind].headline:
        assert len(listed(editor.get(f"/workshop/edit/{kind}/?sort=-{name}"))) == count


def test_names_sort_as_they_are_shown(editor):
    for record_id, name in (("zz_1", "Zz top"), ("zz_2", "apple"), ("zz_3", "")):
        create("shaft", record_id, name=name)
    assert listed(editor.get("/workshop/edit/shaft/?q=zz_&sort=name")) == ["zz_2", "zz_1", "zz_3"]


def test_the_default_arena_offers_no_delete(editor):
    create("map", "spare")
    assert "?deleting" in editor.get("/workshop/edit/map/spare/").text
    assert "?deleting" not in editor.get("/workshop/edit/map/default_arena/").text


def test_a_shelf_says_when_it_stops_short(editor):
    write(Draft(), None, [Change("spell", {"id": f"many_{number:02}"}) for number in range(61)], Origin.API)
    assert "Only 60 are shown" in editor.post("/workshop/loadout/", {"piece": "cards", "q": "many"}).text
    assert "are shown" not in editor.post("/workshop/loadout/", {"piece": "cards", "q": "many_1"}).text
