"""What is done before a page's scripts arrive counts as if they had been there."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.benchmarks.seed_players import seed_players
from tests.helpers import saved

WHEEL = "/workshop/edit/wheel/default_top/"


@contextmanager
def reloaded_without(page, script):
    held = []
    page.route(f"**/js/{script}.js", lambda route: held.append(route), times=1)
    with page.expect_request(f"**/js/{script}.js"):
        page.reload(wait_until="commit")
    yield
    [route] = held
    route.continue_()


@pytest.mark.parametrize("script", ["app", "editor/form", "art/field"])
def test_early_typing_is_unsaved_and_reaches_the_picture(visit, designer, script):
    page = visit(WHEEL, designer)
    picture = page.locator(".sprite-field img")
    before = picture.get_attribute("src")
    with reloaded_without(page, script):
        page.locator("[name=move_speed]").fill("20")
    expect(page.locator("[data-unsaved-mark]")).to_be_visible()
    expect(page.locator("[data-field].changed")).to_have_attribute("data-field", "move_speed")
    expect(picture).not_to_have_attribute("src", before)


def test_an_early_save_waits_for_the_form(visit, designer):
    page = visit(WHEEL, designer)
    with reloaded_without(page, "editor/form"):
        page.locator("[name=move_speed]").fill("20")
        page.keyboard.press("Enter")
    expect(page.locator(".toasts")).to_contain_text("Saved.")
    assert saved("wheel", "default_top")["move_speed"] == 20


def test_an_early_search_is_made(visit, designer):
    page = visit(WHEEL, designer)
    with reloaded_without(page, "app"):
        page.locator(".editor-list [type=search]").fill("default_top")
    expect(page.locator(".editor-list [data-uid]")).to_have_count(1)


def test_a_button_pressed_again_and_again_acts_once(visit, designer):
    page = visit("/workshop/new/wave/", designer)
    rows = page.locator("[data-rows] > *")
    before = rows.count()
    with reloaded_without(page, "editor/groups"):
        page.get_by_role("button", name="Add a group").click(click_count=3)
    expect(page.locator("[data-unsaved-mark]")).to_be_visible()
    assert rows.count() == before + 1


def test_an_early_call_for_more_rows_adds_them(visit, player):
    seed_players(60)
    page = visit("/rankings/", player)
    rows = page.locator(".rows .player-chip")
    before = rows.count()
    with reloaded_without(page, "app"):
        page.get_by_role("link", name="Show more").click()
    expect(rows.nth(before)).to_be_attached()


def test_a_players_early_typing_is_unsaved(visit, player):
    page = visit("/builds/new/", player)
    with reloaded_without(page, "play/build_form"):
        page.get_by_label("Name", exact=True).fill("Early")
    expect(page.locator("#record-form")).to_have_attribute("data-unsaved", "")


def test_of_three_early_ticks_the_last_two_stay(visit):
    page = visit("/gallery/")
    boxes = [page.get_by_label(f"Compare: {name}") for name in ("Winter Warden", "Hornet Queen", "Mountain King")]
    with reloaded_without(page, "play/pair"):
        for box in boxes:
            box.check()
    expect(page.get_by_role("button", name="Compare")).to_be_visible()
    assert [box.is_checked() for box in boxes] == [False, True, True]
