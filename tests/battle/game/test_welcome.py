from unittest.mock import Mock

import pytest

from accounts.models import SitePolicy
from battle.game.pages.welcome import reel
from tests.battle.game.game import WINNER, build_for, fight, release, stats
from tests.helpers import delete, update
from workshop.models import Release

FIGHT = "/welcome/fights/0.json"


def test_a_visitor_is_shown_the_leaders_and_the_latest_notes(client, player):
    build_for(player, **WINNER)
    fight(player)
    assert "Sabre of Dawn" not in client.get("/").text
    update("weapon", "sabre", name="Sabre of Dawn", name_zh="黎明军刀")
    release()
    page = client.get("/").text
    assert player.get_absolute_url() in page and f">{stats(player).rating}<" in page
    assert "Release 2" in page and "Sabre of Dawn" in page
    assert "黎明军刀" in client.get("/", headers={"Accept-Language": "zh-hans"}).text


def test_sign_up_is_offered_only_while_it_is_open(client):
    assert 'href="/sign-up/"' in client.get("/").text
    SitePolicy(pk=1, sign_up_open=False).save()
    page = client.get("/").text
    assert "/sign-up/" not in page and "Ask an admin of this site for an invitation." in page


def test_players_and_the_team_land_on_their_own_pages(client_of, player, designer):
    assert [client_of(user).get("/").url for user in (player, designer)] == ["/play/", "/workshop/activity/"]


def test_the_fight_follows_the_release_and_never_the_draft(client):
    update("build", "duellist", name="Secret Duellist")
    assert "House Duellist" in client.get(FIGHT).text
    assert "Secret" not in client.get("/").text + client.get(FIGHT).text
    release()
    assert "Secret Duellist" in client.get(FIGHT).text


def test_no_request_makes_a_fight_be_simulated_again(client, monkeypatch):
    first = client.get(FIGHT).json()
    monkeypatch.setattr(reel, "Matchup", Mock(side_effect=AssertionError))
    assert client.get(FIGHT, {"seed": 7, "a": "duellist"}).json() == first
    assert client.get(FIGHT, headers={"Accept-Language": "nl"}).json()["events"] == first["events"]
    assert client.get("/welcome/fights/1.json").status_code == 404


def test_a_lone_legal_build_fights_itself(client):
    update("build", "duellist", top_id="gilded", weapon_id="maul")
    release()
    builds = [source["title"] for source in client.get(FIGHT).json()["sources"] if source["kind"] == "build"]
    assert builds == ["House Blade"] * 2


@pytest.mark.parametrize("lacking", ["release", "builds"])
def test_the_page_opens_with_nothing_to_fight(client, lacking):
    if lacking == "release":
        Release.objects.all().delete()
    else:
        for build in ("default_blade", "duellist"):
            delete("build", build)
        release()
    page = client.get("/").text
    assert "Create an account" in page and FIGHT not in page
    assert client.get(FIGHT).status_code == 404
