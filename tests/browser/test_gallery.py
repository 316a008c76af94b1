from playwright.sync_api import expect

from tests.battle.game.game import build_for


def test_a_comparison_outlasts_filters_paging_back_and_a_deleted_build(visit, player):
    builds = [build_for(player, f"Top {number}", shared=True) for number in range(13)]
    page = visit("/gallery/?sort=date")
    chosen = page.locator(".pair-slot bdi")
    page.get_by_label("Compare: Top 12").check()
    page.get_by_role("link", name="Next").click()
    page.get_by_label("Find a build or a player").fill("MOUNTAIN")
    expect(page.locator(".build-card")).to_have_count(1)
    page.get_by_label("Compare: Mountain King").check()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".comparison .build-name")).to_have_text(["Top 12", "Mountain King"])
    page.go_back()
    expect(page.get_by_label("Compare: Mountain King")).to_be_checked()
    page.go_back()
    expect(chosen).to_have_text(["Top 12", "Mountain King"])
    builds[-1].delete()
    page.reload()
    expect(chosen).to_have_text(["Mountain King"])
    expect(page.get_by_role("button", name="Compare")).to_be_disabled()
    page.get_by_label("Leave out Mountain King").click()
    expect(page.locator(".pair-bar")).to_be_hidden()


def test_a_player_watches_a_build_marks_it_and_asks_the_shop(visit, player, monkeypatch):
    monkeypatch.setattr("battle.game.ladder.sparring.SLICE_SECONDS", 0.01)
    build_for(player)
    page = visit("/gallery/?q=mountain", player)
    page.get_by_role("link", name="Mountain King").click()
    expect(page.locator(".player-hud")).to_contain_text("Mountain King")
    rival = page.locator(".rivals.beats .rival").first
    rival.get_by_role("button").click()
    expect(page.locator(".player-hud")).to_contain_text(rival.get_by_role("link").inner_text())
    page.get_by_role("button", name="Favourite").click()
    expect(page.get_by_role("button", name="Favourite", pressed=True)).to_be_visible()
    page.locator(".main-nav").get_by_role("link", name="Shop").click()
    page.locator(".shelves").get_by_role("link", name="Weapons").click()
    expect(page.locator(".ware .advice").nth(1)).to_contain_text("→")
