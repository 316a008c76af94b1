"""A form stays open while colleagues change, rename and delete what it shows."""

from urllib.parse import urlencode

from django.http import QueryDict

from tests.helpers import create, delete, open_form, saved, submit, update
from workshop.content.kinds import KINDS
from workshop.pages.editor.submission import Submission
from workshop.store.draft import Draft


def check(editor, kind, form, /, **typed):
    return editor.post(f"/workshop/check/{kind}/", {**form, **typed}).json()


def cell(x, item="Obstacle"):
    return {"grid_x": x, "grid_y": 9, "item": item}


def test_it_says_what_changed_and_previews_what_it_shows(editor):
    form = open_form(editor, "weapon", "basic_blade")
    assert check(editor, "weapon", form)["newer"] == ""
    update("weapon", "basic_blade", base_damage=9)
    assert "Base damage 5.5 → 9" in check(editor, "weapon", form)["newer"]
    assert Submission(Draft(), KINDS["weapon"], QueryDict(urlencode(form, doseq=True))).entry["base_damage"] == 5.5


def test_it_says_that_its_record_was_deleted(editor):
    create("shaft", "gone")
    form = open_form(editor, "shaft", "gone")
    delete("shaft", "gone")
    assert "deleted" in check(editor, "shaft", form)["errors"][""]


def test_a_clash_in_a_map_lists_the_cells_that_differ(editor):
    create("map", "yard", placements=[cell(0)])
    form = open_form(editor, "map", "yard")
    update("map", "yard", placements=[cell(0), cell(1)])
    answer = submit(editor, "map", form, placements=str([cell(0), cell(2)]).replace("'", '"')).json()
    assert answer["clashes"]["placements"]["rows"] == [
        ["(1, 9)", "障碍 Obstacle", "—"],
        ["(2, 9)", "—", "障碍 Obstacle"],
    ]


def test_a_clash_in_a_wave_lists_the_groups_that_differ(editor):
    create("enemy", "imp", name="Imp")
    create("wave", "late")
    form = open_form(editor, "wave", "late")
    update("wave", "late", groups=[{"enemy": "imp", "count": 2, "interval": 1}])
    answer = submit(editor, "wave", form, groups='[{"enemy": "imp", "count": 3, "interval": 1}]').json()
    assert answer["clashes"]["groups"]["rows"] == [["Group 1", "Imp × 2 / 1 s", "Imp × 3 / 1 s"]]


def test_a_deck_follows_a_renamed_card_and_part(editor):
    create("core", "plain")
    create("spell", "dart", name="Dainty Dart")
    update("build", "default_blade", core_id="plain", deck=["dart"])
    form = open_form(editor, "build", "default_blade")
    update("spell", "dart", id="needle")
    update("core", "plain", id="simple")
    board = editor.post("/workshop/loadout/", form).text
    assert "Dainty Dart" in board and "no longer exists" not in board
    assert submit(editor, "build", form, deck="dart, dart").status_code == 200
    assert saved("build", "default_blade")["deck"] == ["needle", "needle"]


def test_a_deck_names_a_card_that_was_deleted(editor):
    assert "no longer exists" in editor.post("/workshop/loadout/", {"deck": "gone"}).text


def test_its_address_and_links_follow_a_rename(editor):
    update("weapon", "basic_blade", id="first_blade")
    assert editor.get("/workshop/edit/weapon/basic_blade/").url == "/workshop/edit/weapon/first_blade/"
    assert "default_blade" in editor.get("/workshop/edit/weapon/basic_blade/uses/").text
    assert editor.get("/workshop/edit/weapon/never_was/").status_code == 404


def test_a_copy_saves_what_it_shows_after_the_original_is_gone(editor):
    create("shaft", "source", stability=3)
    form = open_form(editor, "shaft", query="?copy=source")
    update("shaft", "source", stability=4)
    delete("shaft", "source")
    submit(editor, "shaft", form)
    assert saved("shaft", "source_copy")["stability"] == 3


def test_a_stale_restore_is_explained_in_words(editor):
    update("weapon", "basic_blade", price=1)
    update("weapon", "basic_blade", price=2)
    url = f"/workshop/history/weapon/{saved('weapon', 'basic_blade')['uid']}/1/"
    page = editor.post(url, {"seen": 2}, follow=True).text
    assert "Nothing was restored" in page and "basic_blade.version" not in page
