"""Which branch a request lands in, and the ways from one to another."""

import pytest
from django.urls import reverse

from tests.helpers import open_form, saved
from workshop.models import Origin
from workshop.pages.editor import actions
from workshop.store.branches.closing import delete_branch
from workshop.store.branches.merging import merge_branch
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.opening import open_draft
from workshop.store.writing import Change, write

FIRE = "/b/%E7%81%AB"
TOP = "/workshop/edit/wheel/default_top/"
SCRIPT = {"X-Requested-With": "fetch"}


@pytest.fixture
def fire(starter, designer):
    return open_draft(create_branch(Draft(), designer, "火").name)


@pytest.fixture
def team(fire, designer, client_of):
    return client_of(designer)


def test_a_page_names_its_branch_and_the_next_request_knows_nothing_of_it(team):
    page = team.get(FIRE + TOP).text
    assert "<title>[火] " in " ".join(page.split()).replace("<title> ", "<title>")
    assert f'"{FIRE}/workshop/find/"' in page and '"/workshop/releases/"' in page
    assert f'<a href="{FIRE}/workshop/activity/" aria-current="page">' in page
    assert reverse("activity") == "/workshop/activity/"
    assert "/b/" not in team.get(TOP).text


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("/workshop/art/?branch=火&q=a", f"{FIRE}/workshop/art/?q=a"),
        (f"{FIRE}/workshop/art/?branch=draft", "/workshop/art/"),
        (f"{FIRE}/workshop/releases/?page=2", "/workshop/releases/?page=2"),
        (f"{FIRE}/workshop/art", f"{FIRE}/workshop/art/"),
        (FIRE, f"{FIRE}/"),
        (f"{FIRE}/", f"{FIRE}/workshop/activity/"),
        ("/b/ICE/workshop/art/", "/b/Ice/workshop/art/"),
    ],
)
def test_an_address_is_put_right(team, asked, expected):
    create_branch(Draft(), None, "Ice")
    assert team.get(asked)["Location"] == expected


def test_a_post_is_sent_on_whole(team):
    for asked, expected in ((f"{FIRE}/sign-out/", "/sign-out/"), (f"{TOP}?branch=火", FIRE + TOP)):
        response = team.post(asked)
        assert (response.status_code, response["Location"]) == (307, expected)


@pytest.mark.parametrize(
    "path", [f"{FIRE}/api/v1/content/wheel", f"{FIRE}//example.com/", f"{FIRE}{FIRE}/", "/b/%00/", "/b/<int:x>/"]
)
def test_an_odd_address_leads_nowhere(team, path):
    assert team.get(path).status_code == 404


def test_a_merged_branch_says_so_and_saves_nowhere(team, fire):
    form = {**open_form(team, "wheel", "default_top"), "price": "77"}
    write(fire, None, [Change("wheel", {"id": "ember"})], Origin.API)
    merge = merge_branch(fire, None)
    page = team.get(FIRE + TOP)
    assert page.status_code == 404 and "has been merged" in page.text and f"/activity/{merge.pk}/" in page.text
    assert team.get(page.context["in_the_draft"])["Location"] == TOP
    assert "still here" in team.post(f"{FIRE}/workshop/save/wheel/", form, headers=SCRIPT).text
    assert "&lt;typed&gt;" in team.post(f"{FIRE}/workshop/lab/new/matrix/", {"seed": "<typed>"}).text
    assert saved("wheel", "default_top")["price"] != 77


def test_a_branch_deleted_during_a_save_is_answered_alike(team, fire, monkeypatch):
    def overtaken(*arguments, **options):
        delete_branch(fire, None)
        return write(*arguments, **options)

    monkeypatch.setattr(actions, "write", overtaken)
    answer = team.post(f"{FIRE}/workshop/save/wheel/", {**open_form(team, "wheel", "default_top"), "price": "77"})
    assert answer.status_code == 404 and "There is no branch" in answer.text and "in-branch" not in answer.text


def test_a_page_does_not_post_into_a_later_branch_of_the_same_name(team, fire):
    earlier = fire.branch.pk
    assert f'<meta name="branch" content="{earlier}">' in team.get(FIRE + TOP).text
    form = {**open_form(team, "wheel", "default_top"), "price": "77"}
    merge_branch(fire, None)
    later = create_branch(Draft(), None, "火").pk
    for number, status in ((earlier, 404), (later, 200)):
        assert team.post(f"{FIRE}/workshop/save/wheel/", {**form, "_branch": number}).status_code == status


def test_switching_follows_the_record_or_falls_back(team, fire):
    uid = saved("wheel", "default_top")["uid"]
    renamed = write(fire, None, [Change("wheel", {"id": "renamed"}, uid)], Origin.API).batch
    [new] = write(fire, None, [Change("wheel", {"id": "ember"})], Origin.API).outcomes
    for prefix, page, expected in [
        (FIRE, TOP, f"{FIRE}/workshop/edit/wheel/renamed/"),
        (FIRE, "/workshop/edit/weapon/?q=a", f"{FIRE}/workshop/edit/weapon/?q=a"),
        (FIRE, "/workshop/releases/", f"{FIRE}/workshop/activity/"),
        (FIRE, "/workshop/lab/reports/1/", f"{FIRE}/workshop/lab/"),
        ("", "/b/gone/workshop/lab/reports/1/", "/workshop/lab/reports/1/"),
        (FIRE, "https://example.com/", f"{FIRE}/workshop/activity/"),
        ("", f"{FIRE}/workshop/edit/wheel/renamed/", TOP),
        ("", f"{FIRE}/workshop/new/wheel/?copy=renamed", "/workshop/new/wheel/?copy=default_top"),
        ("", f"{FIRE}/workshop/edit/wheel/ember/", "/workshop/edit/wheel/"),
        ("", f"{FIRE}/workshop/history/wheel/{new.uid}/", "/workshop/edit/wheel/"),
        ("", f"{FIRE}/workshop/activity/{renamed.pk}/", "/workshop/activity/"),
    ]:
        assert team.get(f"{prefix}/workshop/switch/", {"next": page})["Location"] == expected
