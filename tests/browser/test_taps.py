from playwright.sync_api import expect

from battle.models import Match
from tests.battle.game.game import build_for


def test_a_tap_whose_answer_is_late_acts_once_and_one_after_back_acts_again(visit, player):
    build_for(player)
    page = visit("/play/", player, routed=True)

    def send_twice(route):
        route.fetch(max_redirects=0)
        route.continue_()

    page.route("**/play/ladder/", send_twice)
    for played in (1, 2):
        page.get_by_role("button", name="Ladder match").click()
        expect(page.locator(".verdict")).to_be_visible()
        assert Match.objects.count() == played
        page.go_back()


def test_a_second_save_before_the_page_is_left_makes_one_build_and_an_older_tab_asks(visit, player):
    page = visit("/builds/new/", player, routed=True)
    page.get_by_label("Name", exact=True).fill("First")
    page.route(
        "**/builds/new/",
        lambda route: (route.fetch(), route.fulfill(status=200, body="", headers={"HX-Redirect": "#"})),
        times=1,
    )
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_function("() => location.href.endsWith('#')")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("link", name="Edit").click()
    expect(page.locator("#record-form[data-ready]")).to_be_visible()

    player.builds.update(name="Newer")
    page.get_by_label("Name", exact=True).fill("Older")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".build-clash tbody td")).to_have_text(["Newer", "Older"])
    page.get_by_role("button", name="Replace what is saved").click()
    expect(page.locator("h1")).to_have_text("Older")
    assert player.builds.get().name == "Older"
