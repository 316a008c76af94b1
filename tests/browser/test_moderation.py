from playwright.sync_api import expect

from tests.helpers import PASSWORD


def test_a_report_leads_to_a_ban_and_the_player_reads_why(visit, admin, artist, player):
    page = visit("/players/player/", artist)
    page.get_by_role("link", name="Report").click()
    page.get_by_label("What is wrong?").select_option("conduct")
    page.get_by_label("Tell us more").fill("Plays with a script")
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_text("An admin will look at it.")).to_be_visible()

    page = visit("/workshop/people/", admin, viewport={"width": 1280, "height": 600})
    page.get_by_role("link", name="Players' reports").click()
    expect(page.locator(".rail [aria-current]", has_text="People")).to_be_in_viewport()
    expect(page.get_by_text("Plays with a script")).to_be_visible()
    page.get_by_role("link", name="Ban", exact=True).click()
    page.get_by_label("Reason").fill("Scripted matches")
    page.get_by_role("button", name="Ban").click()
    expect(page.get_by_role("link", name="Lift the ban")).to_be_visible()

    page = visit("/sign-in/")
    page.get_by_label("User name").fill("player")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("The reason: Scripted matches")).to_be_visible()
