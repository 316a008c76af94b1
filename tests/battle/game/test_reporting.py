"""What players are told of a match, and of an action that needed a sign-in."""

import html
import re

import pytest
from django.urls import reverse

from accounts.models import PlayerStats
from battle.game.ladder.usage.census import ladder_usage
from battle.models import Replay
from tests.battle.game.game import LOSER, WINNER, build_for, close_house, fight, release, send
from tests.battle.overwork import SWARM, add_swarms
from tests.helpers import PASSWORD, delete


def test_a_match_with_stopped_duels_is_reported_and_not_rated(player, rival, api_of, client_of):
    add_swarms()
    release()
    close_house()
    for user in (player, rival):
        build_for(user, shared=True, **SWARM)
    match = send(api_of(player), "me/matches").json()
    assert all(duel["stopped"] for duel in match["duels"]) and "stopped 5 of the 5 duels" in match["why_unpaid"]
    assert (match["counted"], match["earned"]["xp"], ladder_usage().total.record.picks) == (False, 0, 0)
    assert not PlayerStats.objects.exclude(rating=None).exists() and player.builds.get().matches == 0
    listed = client_of(rival).get("/play/matches/").text
    assert "Stopped" in listed and "Daily limit" not in listed and "Draw" not in listed


def test_a_stopped_run_is_not_said_to_be_out_of_time(player, browser_of):
    delete("wave", "first")
    add_swarms(horde=True)
    release()
    build_for(player, **SWARM)
    page = browser_of(player).press("/play/gauntlet/")
    assert "This run was stopped in wave 1" in page and "Time ran out" not in page
    assert "Stopped after" in browser_of(player).get(Replay.objects.get().get_absolute_url()).text
    assert not player.match_sides.get().match.counted and not player.goal_counters.exists()


@pytest.mark.parametrize(("loadout", "told"), [(WINNER, "and lost: 0–5"), (LOSER, "defended on the ladder: 5–0")])
def test_a_defender_is_told_how_it_went(player, rival, client_of, loadout, told):
    close_house()
    build_for(player, **loadout)
    build_for(rival, shared=True, **(WINNER if loadout is LOSER else {}))
    fight(player)
    assert told in client_of(rival).get("/notices/").text


def sign_in(client, url):
    return client.post(url, {"username": "player", "password": PASSWORD}, follow=True)


@pytest.mark.parametrize(
    ("referer", "page"),
    [
        ("http://testserver/shop/?kind=weapon", "/shop/?kind=weapon"),
        ("", "/play/"),
        ("http://testserver//x/", "/play/"),
    ],
)
def test_an_action_with_a_lost_session_leads_back_to_its_page(player, client, referer, page):
    asked = client.post(reverse("claim_daily_reward"), headers={"Referer": referer}, follow=True)
    assert "that was not done" in asked.text
    landed = sign_in(client, asked.redirect_chain[-1][0])
    assert (landed.status_code, landed.redirect_chain[-1][0]) == (200, page)


@pytest.mark.parametrize("start", ["/gallery/?sort=date", "/sign-up/?next=/gallery/%3Fsort%3Ddate"])
def test_sign_in_returns_to_the_page_it_was_pressed_on(player, client, start):
    [link] = set(re.findall(r'href="(/sign-in/\?[^"]*)"', client.get(start).text))
    assert sign_in(client, html.unescape(link)).redirect_chain == [("/gallery/?sort=date", 302)]


def test_what_is_left_of_the_days_rewards_stands_by_the_fight_buttons(player, browser_of, game):
    build_for(player)
    browser, limit = browser_of(player), game.catalogue.tuning["paid_ladder_matches"]
    assert f"{limit - 1}/{limit}" in browser.press("/play/ladder/")
    assert f"{limit - 1}/{limit}" in browser.get("/play/").text
