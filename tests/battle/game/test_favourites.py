import pytest

from accounts.players.export import everything_about
from accounts.players.membership import delete_account
from battle.game.builds.keeping import delete_build, share_build
from battle.models import Favourite
from tests.battle.game.game import build_for, house, send


@pytest.fixture
def api(player, api_of):
    return api_of(player)


def listed(api):
    return [build["name"] for build in api.get("/api/v1/me/favourites").json()["items"]]


def test_a_mark_is_set_once_and_shows_in_the_list_the_gallery_and_the_download(player, rival, api, browser_of):
    blade, theirs, browser = house("House Blade"), build_for(rival, "Theirs", shared=True), browser_of(player)
    for _ in range(2):
        assert send(api, f"me/favourites/{blade.pk}", "put").status_code == 204
        browser.press(f"/builds/{theirs.pk}/favourite/", favourite="yes")
    assert listed(api) == ["Theirs", "House Blade"]
    assert [mark["build"] for mark in everything_about(player)["favourites"]] == [blade.pk, theirs.pk]
    assert browser.get(theirs.get_absolute_url()).context["favourite"]
    assert browser.get("/gallery/?favourites&house").context["page"].rows == [blade]
    assert browser_of(rival).get("/gallery/?favourites").context["page"].rows == []
    browser.press(f"/builds/{theirs.pk}/favourite/", favourite="no")
    assert send(api, f"me/favourites/{blade.pk}", "delete").status_code == 204
    assert listed(api) == []


def test_a_favourite_shows_only_while_it_is_shared_and_goes_with_its_build_or_player(player, rival, api, game):
    theirs = build_for(rival, "Theirs", shared=True)
    for build in (theirs, house("House Blade")):
        send(api, f"me/favourites/{build.pk}", "put")
    share_build(rival, game, theirs, False)
    assert listed(api) == ["House Blade"] and send(api, f"me/favourites/{theirs.pk}", "put").status_code == 404
    share_build(rival, game, theirs, True)
    assert listed(api) == ["House Blade", "Theirs"]
    delete_build(rival, game, theirs)
    assert Favourite.objects.count() == 1
    delete_account(player)
    assert not Favourite.objects.exists()


def test_past_the_limit_a_mark_is_refused(api, monkeypatch):
    monkeypatch.setattr("battle.game.builds.favourites.MOST_FAVOURITES", 1)
    names = ("House Blade", "House Blade", "House Duellist")
    assert [send(api, f"me/favourites/{house(name).pk}", "put").status_code for name in names] == [204, 204, 409]
