from playwright.sync_api import expect

from tests.helpers import create, saved, update


def test_a_translator_works_down_the_list(visit, designer):
    create("wheel", "ash", name="Ash", description="Light.")
    update("wheel", "ember_ring", name="Cinder Ring")
    page = visit("/workshop/translations/?language=nl", designer)
    name, description, stale = page.locator(".passage").all()

    name.locator("textarea").fill("Es")
    page.keyboard.press("Enter")
    expect(name).to_have_attribute("data-state", "done")
    update("wheel", "ash", description_nl="Van een collega.")
    page.keyboard.type("Licht.")
    page.keyboard.press("Enter")
    expect(description.get_by_role("alert")).to_contain_text("Van een collega.")
    expect(description.locator("textarea")).to_have_value("Licht.")
    description.get_by_role("button", name="Save").click()
    expect(description).to_have_attribute("data-state", "done")
    stale.get_by_role("button", name="Still right").click()
    expect(page.locator("[data-count]")).to_have_text(["0", "0"])

    page.reload()
    expect(page.get_by_text("Nothing is missing or stale")).to_be_visible()
    assert [saved("wheel", "ash")[field] for field in ("name_nl", "description_nl")] == ["Es", "Licht."]
