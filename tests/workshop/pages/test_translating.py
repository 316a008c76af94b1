import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.branching import Editing, start
from tests.helpers import create, delete, saved, update
from workshop.content.checks import check
from workshop.pages.branch_links import link_in
from workshop.store.draft import Draft
from workshop.store.translations import reviewed_passages

pytestmark = pytest.mark.usefixtures("starter")


@pytest.fixture
def client(client_of, designer):
    return client_of(designer)


def to_do(language, draft=None):
    found = reviewed_passages(draft or Draft(), language)
    return {f"{one.entry['id']}.{one.spec.name}": one.state for one in found if one.state != "done"}


def warnings():
    return [str(finding) for finding in check(Draft().catalogue(), []) if finding.language]


def save(client, uid, language, text, source, was="", field="name", branch=None):
    url = link_in(branch, reverse("save_translation", args=["wheel", uid, field, language]))
    return client.post(url, {"text": text, "was": was, "source": source})


def workbook(client, **query):
    response = client.get(reverse("translations_workbook"), query)
    return openpyxl.load_workbook(io.BytesIO(response.getvalue()))


def send_back(client, book, *texts, **options):
    for number, text in enumerate(texts, 2):
        book.active.cell(number, 5, text)
    book.save(file := io.BytesIO())
    return client.post(
        reverse("import"), {"files": SimpleUploadedFile("a.xlsx", file.getvalue()), "apply": "", **options}
    )


def test_publishing_warns_once_for_each_language_that_the_game_ships_in():
    for number in range(5):
        create("wheel", f"w{number}", name="Wheel", name_zh="轮", description="Round and fast. 又圆又快。")
    create("wheel", "only_chinese", name="木轮", name_nl="Houten wiel")
    create("build", "trial", name="Trial", is_test=True)
    assert warnings() == [
        "texts: Texts missing in English: 1 (wheel.only_chinese.name).",
        "texts: Texts missing in Dutch: 10 (wheel.w0.name_nl, wheel.w1.name_nl, wheel.w2.name_nl…).",
    ]
    update("tuning", "tuning", languages=["zh"])
    assert warnings() == []


def test_a_text_is_stale_from_a_change_of_its_source_until_it_is_rewritten_confirmed_or_changed_back(client):
    update("wheel", "ember_ring", name="Ash Ring", radius=1.3)
    assert (to_do("zh"), to_do("nl")) == ({"ember_ring.name_zh": "stale"}, {"ember_ring.name_nl": "stale"})
    assert "Ember Ring</del>" in client.get(reverse("translations")).text
    update("wheel", "ember_ring", name="Ember Ring")
    assert to_do("zh") == {}
    update("wheel", "ember_ring", name="Cinder Ring")
    update("wheel", "ember_ring", name_zh="煤渣轮")
    ring = saved("wheel", "ember_ring")
    assert save(client, ring["uid"], "nl", "Sintelring", "Cinder Ring", was="Sintelring").json()["state"] == "done"
    assert to_do("zh") == to_do("nl") == {} and saved("wheel", "ember_ring") == ring


def test_a_branch_has_its_own_texts_and_they_keep_their_source_when_merged(client, designer):
    uid, branch = create("wheel", "oak", name="Oak")["uid"], start("dutch", designer)
    assert save(client, uid, "nl", "Eik", "Oak", branch="dutch").status_code == 200
    branch.update("wheel", "oak", name_zh="橡木")
    assert (to_do("nl", branch.draft), to_do("nl")) == ({}, {"oak.name_nl": "missing"})
    Editing().update("wheel", "oak", name="Birch")
    branch.merge(client)
    assert (to_do("nl"), to_do("zh")) == ({"oak.name_nl": "stale"}, {"oak.name_zh": "stale"})


def test_saving_never_replaces_a_colleagues_text_unasked(client, client_of, artist):
    uid = create("wheel", "oak", name="Oak")["uid"]
    update("wheel", "oak", name_nl="Eik", id="old_oak", name="Old oak")
    clash = save(client, uid, "nl", "Eiken", "Oak")
    assert (clash.status_code, clash.json()["text"]) == (409, "Eik")
    assert save(client, uid, "nl", "Eiken", "Oak", was="Eik").json()["state"] == "stale"
    assert save(client, uid, "nl", "e" * 121, "Oak", was="Eiken").json() == {"error": "Use at most 120 characters."}
    assert save(client_of(artist), uid, "nl", "Es", "Oak", was="Eiken").status_code == 403
    delete("wheel", "old_oak")
    assert save(client, uid, "nl", "Es", "Oak", was="Eiken").status_code == 409


def test_english_for_a_text_that_was_only_chinese_keeps_the_chinese(client):
    uid = create("wheel", "oak", description="很结实。")["uid"]
    save(client, uid, "en", "Very sturdy.", "很结实。", field="description")
    assert [saved("wheel", "oak")[name] for name in ("description", "description_zh")] == ["Very sturdy.", "很结实。"]
    assert to_do("zh") == to_do("en") == {}


def test_the_workbook_holds_only_what_is_to_do_and_imports_back_after_the_site_has_moved_on(client):
    create("wheel", "ash", name="=Ash", description="Light.")
    create("wheel", "oak", name="Oak")
    update("wheel", "ember_ring", name="Cinder Ring")
    book = workbook(client, language="nl")
    assert [row[1:7] for row in book.active.values][1:] == [
        ("ash", "name_nl", "=Ash", None, None, None),
        ("ash", "description_nl", "Light.", None, None, None),
        ("ember_ring", "name_nl", "Cinder Ring", None, "Ember Ring", "Sintelring"),
        ("oak", "name_nl", "Oak", None, None, None),
    ]
    update("wheel", "ash", id="rowan", radius=2, description="Heavy.")
    assert send_back(client, book, 7, "Licht.\nHeel licht.", "Sintelring", None).status_code == 200
    rowan = saved("wheel", "rowan")
    assert (rowan["name_nl"], rowan["description_nl"], rowan["radius"]) == ("7", "Licht.\nHeel licht.", 2)
    assert to_do("nl") == {"rowan.description_nl": "stale", "oak.name_nl": "missing"}


def test_a_workbook_asks_about_a_clash_and_names_each_bad_row(client):
    create("wheel", "oak", name="Oak")
    book = workbook(client, language="nl")
    update("wheel", "oak", name_nl="Eik")
    assert send_back(client, book, "Eiken").status_code == 409
    book.active.append(["wheel", "never", "name_nl", "", "Nooit"])
    book.active.append(["wheel", "oak", "radius", "", "2"])
    faults = send_back(client, book, prefer="file").context["faults"]
    assert [(fault.row, fault.message[:17]) for fault in faults] == [(3, "There is no Wheel"), (4, "“radius” is not o")]
    assert saved("wheel", "oak")["name_nl"] == "Eik"


def test_an_older_site_can_take_the_starters_translations_of_unchanged_texts(client):
    update("spell", "tailwind", name_nl="", description_nl="", name="Gust")
    update("spell", "tailwind", description="Helps a slow shot catch its target. 帮助缓慢的弹道追上目标。")
    client.post(reverse("starter_translations") + "?language=nl")
    assert to_do("nl") == {"tailwind.name_nl": "missing"}
