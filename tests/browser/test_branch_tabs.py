import re

from playwright.sync_api import expect

from tests.helpers import saved
from workshop.store.branches.closing import delete_branch
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.opening import open_draft

BLADE = "/workshop/edit/weapon/basic_blade/"


def start_branch(page, name):
    page.locator(".branch-menu summary").click()
    page.locator(".branch-menu [name=next]").wait_for(state="attached")
    page.get_by_label("New branch").fill(name)
    page.get_by_role("button", name="Start the branch").click()
    expect(page).to_have_title(re.compile(rf"^\[{name}\] Standard Blade"))
    page.locator("#record-form[data-ready]").wait_for()


def save_price(page, price):
    page.locator("[name=price]").fill(price)
    page.keyboard.press("Control+s")


def test_two_tabs_on_two_branches_never_save_into_each_other(visit, designer):
    price, fire = saved("weapon", "basic_blade")["price"], visit(BLADE, designer)
    ice = fire.context.new_page()
    ice.goto(fire.url)
    start_branch(fire, "火")
    start_branch(ice, "ice")
    for page, typed in ((fire, "71"), (ice, "72")):
        save_price(page, typed)
        expect(page.locator(".notice.branch")).to_contain_text(typed)
    assert [open_draft(name).entry("weapon", "basic_blade")["price"] for name in ("火", "ice", None)] == [71, 72, price]

    delete_branch(open_draft("ice"), None)
    save_price(ice, "73")
    expect(ice.locator(".toasts")).to_contain_text("There is no branch")
    create_branch(Draft(), None, "ice")
    save_price(ice, "73")
    expect(ice.locator(".toasts")).to_contain_text("a new one is called")
    expect(ice.locator("[name=price]")).to_have_value("73")

    fire.locator(".branch-menu summary").click()
    fire.get_by_role("link", name="The draft").click()
    expect(fire.locator("[name=price]")).to_have_value(str(price))
