from playwright.sync_api import expect

from tests.battle.lab.work import work
from tests.browser.waiting import started


def test_a_designer_runs_the_forecast_and_reads_its_charts(visit, designer):
    page = visit("/workshop/lab/new/forecast/", designer)
    page.get_by_label("Days").fill("900")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("alert")).to_contain_text("365")
    page.get_by_label("Days").fill("3")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#lab-job")).to_be_visible()
    started(page)
    work()
    expect(page.get_by_text("A regular player does not own everything by day 3.")).to_be_visible()
    expect(page.locator(".chart canvas")).to_have_count(10)
