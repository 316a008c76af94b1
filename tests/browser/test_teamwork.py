import re

from playwright.sync_api import expect

from tests.helpers import create, saved, update


def test_the_palette_opens_a_record_typed_in_the_other_script(visit, designer):
    create("wheel", "blaze", name_zh="烈焰輪")
    page = visit("/", designer)
    page.locator("#palette[data-ready]").wait_for(state="attached")
    page.keyboard.press("Control+k")
    page.keyboard.insert_text("烈焰轮")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/wheel/blaze/$"))


def test_the_palette_waits_for_an_input_method(visit, designer):
    create("wheel", "blaze", name_zh="火焰")
    page, searches = visit("/", designer), []
    page.locator("#palette[data-ready]").wait_for(state="attached")
    page.get_by_role("button", name="Find anything").click()
    expect(page.locator("#palette")).to_contain_text("Type to search")
    page.on("request", lambda request: "/find/" in request.url and searches.append(request.url))
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "huoyan", "selectionStart": 6, "selectionEnd": 6})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keyboard.send("Input.insertText", {"text": "火焰"})
    expect(page.get_by_role("option", selected=True).filter(has_text="blaze")).to_be_visible()
    assert len(searches) == 1 and page.url.endswith("/activity/")


def test_a_release_note_survives_a_discard_and_a_changed_draft(visit, designer):
    update("wheel", "default_top", price=5)
    update("weapon", "basic_blade", price=11)
    page = visit("/workshop/releases/next/", designer)
    page.get_by_label("in English").fill("Carefully worded")
    page.get_by_role("button", name="Discard").first.click()
    expect(page.locator(".toasts")).to_contain_text("Discarded.")
    expect(page.get_by_role("button", name="Discard")).to_have_count(1)
    update("weapon", "basic_blade", price=12)
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("alert")).to_contain_text("The draft changed")
    expect(page.get_by_label("in English")).to_have_value("Carefully worded")


def test_a_mistake_is_undone_and_the_rest_ships_as_a_patch(visit, designer):
    update("weapon", "basic_blade", base_damage=11)
    update("weapon", "basic_blaster", fire_rate=60)
    page, notes = visit("/", designer), visit("/patch-notes/", language="zh-hans")
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator(".toasts")).to_contain_text("Undid the changes to 1 record")
    assert saved("weapon", "basic_blaster")["fire_rate"] == 3
    page.get_by_role("link", name="Review and publish").click()
    page.get_by_label("in Chinese").fill("刀刃加强")
    notes.reload()
    expect(notes.locator("main")).not_to_contain_text("5.5 → 11")
    page.get_by_role("button", name="Publish").click()
    expect(page.locator(".toasts")).to_contain_text("Players now have release 2")
    notes.reload()
    expect(notes.locator("main")).to_contain_text(re.compile(r"刀刃加强.*5\.5 → 11", re.S))
