from playwright.sync_api import expect

from accounts.players import season_closing
from tests.accounts.standings import set_rating
from tests.benchmarks.seed_players import seed_players
from tests.browser.test_accounts import PHONE


def test_an_admin_ends_a_season_from_two_tabs_and_a_player_finds_their_prize(visit, admin, player):
    seed_players(200)
    set_rating(player, 3000, 89, 3)
    first, second = visit("/workshop/seasons/", admin), visit("/workshop/seasons/", admin)
    for page in (first, second):
        page.get_by_role("button", name="End season 1…").click()
    first.get_by_role("dialog").get_by_role("button", name="End season 1").click()
    expect(first.get_by_text("Closing season 1")).to_be_visible()
    second.get_by_role("dialog").get_by_role("button", name="End season 1").click()
    expect(second.get_by_text("Season 1 has already ended.")).to_be_visible()
    season_closing.close_season()
    expect(first.get_by_text("If season 2 ends now")).to_be_visible()

    page = visit("/play/", player, viewport=PHONE)
    page.get_by_role("link", name="You came in place 1.").click()
    expect(page.locator(".marked")).to_contain_text("3000")
    page.get_by_role("link", name="Show more").click()
    expect(page.locator(".rows .player-chip").nth(25)).to_be_attached()
    page.get_by_role("link", name="Prizes and past seasons").click()
    expect(page.locator(".marked", has_text="Your place")).to_contain_text("+500")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
