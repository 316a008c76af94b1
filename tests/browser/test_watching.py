"""Fights that play by themselves: a new match before its result, and those on the start page."""

import re

import pytest
from playwright.sync_api import expect

from battle.models.matches import Mode
from tests.battle.game.game import build_for, fight
from tests.browser.test_accounts import PHONE
from tests.browser.waiting import started

# A fight then waits to be started, so it cannot end while a test looks at it.
STILL = {"reduced_motion": "reduce"}
TELLING = "h1, .pips, .tally, .duels, .gains, .level-bar, .player-timeline, [data-log], [data-video], .bell b"


def play_to_the_end(page):
    expect(page.locator(".player[data-loaded]")).to_be_visible()
    page.locator("[data-seek]").evaluate(
        "seek => { seek.value = seek.max - 1; seek.dispatchEvent(new Event('input')); }"
    )
    page.locator("[data-play]").click()


@pytest.mark.parametrize("button", ["Ladder match", "Gauntlet"])
def test_nothing_tells_the_result_until_the_fight_has_played_out(visit, player, button):
    build_for(player)
    page = visit("/play/", player, **STILL)
    page.get_by_role("button", name=button).click()
    expect(page.locator(".player[data-loaded]")).to_be_visible()
    expect(started(page).locator(TELLING).filter(visible=True)).to_have_count(0)
    assert not re.search(r"Victory|Defeat|Draw|cleared|XP|Rating|lost", page.title() + page.inner_text("body"))

    play_to_the_end(page)
    expect(page.locator("h1")).to_be_focused()
    side = player.match_sides.get()
    expect(page.locator(".tally")).to_contain_text(str(side.score))
    expect(page.locator(".player-timeline")).to_be_visible()
    expect(page.get_by_role("link", name="Skip to the result")).to_be_hidden()


def test_a_skipped_match_stays_revealed_and_back_leads_to_where_it_began(visit, player):
    build_for(player)
    page = visit("/play/", player, viewport=PHONE, **STILL)
    page.get_by_role("button", name="Ladder match").click()
    page.wait_for_url("**/?watch")
    expect(page.locator(".main-nav")).to_be_hidden()
    started(page).get_by_role("link", name="Skip to the result").click()
    expect(page.locator(".main-nav")).to_be_visible()
    side = player.match_sides.get()
    expect(page.locator(".pips .win")).to_have_count(side.score)
    expect(page.locator(".rating-move")).to_contain_text(f"1000 → {side.rating}", use_inner_text=True)
    page.reload()
    expect(page.locator("h1")).to_be_visible()
    page.go_back()
    expect(page.locator(".next-fight")).to_be_visible()


def test_without_scripts_the_result_shows_at_once(
    starter, transactional_db, live_server, new_context, client_of, player
):
    build_for(player)
    side = fight(player, Mode.LADDER)
    context = new_context(java_script_enabled=False)
    session = client_of(player).cookies["sessionid"].value
    context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page = context.new_page()
    page.goto(f"{live_server.url}{side.get_absolute_url()}?watch")
    assert page.locator(".tally").is_visible() and page.locator(".skipping").is_hidden()


def test_the_start_page_plays_its_fights_in_turn_without_sound(visit):
    expect(visit("/").locator(".player[data-playing] [data-sound]")).to_have_attribute("aria-pressed", "false")
    page = visit("/", **STILL)
    expect(page.locator(".player[data-loaded]:not([data-playing])")).to_be_visible()
    with page.expect_response("**/fights/1.json"):
        play_to_the_end(page)
