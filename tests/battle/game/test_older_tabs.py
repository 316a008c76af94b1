import re

import pytest

from battle.game.builds.details import LoadoutDetails
from tests.battle.game.game import FIERY, build_for, release, send
from tests.helpers import create, update
from workshop.store.releases.current import ReleasedContent


class Tab:
    def __init__(self, browser, build):
        self.browser, self.path = browser, f"/builds/{build.pk}/edit/"
        page = browser.get(self.path).text
        hidden = re.findall(r'<input type="hidden"[^>]* name="(version|deck|\w+_id)"[^>]* value="([^"]*)"', page)
        self.form = {"name": build.name, "note": build.note, **dict(hidden)}

    def save(self, **typed):
        self.form |= typed
        return self.browser.post(self.path, self.form, headers={"HX-Request": "true"})


@pytest.fixture
def build(player):
    return build_for(player, **FIERY)


@pytest.fixture
def tabs(build, player, client_of):
    return Tab(client_of(player), build), Tab(client_of(player), build)


def stored(build):
    build.refresh_from_db()
    return LoadoutDetails.of(build, ReleasedContent.current()).loadout.values


def test_an_older_tab_keeps_the_newer_deck(build, tabs):
    older, newer = tabs
    newer.save(deck="ember,ember")
    assert older.save(name="Renamed", weapon_id="maul").status_code == 200
    assert (stored(build)["deck"], stored(build)["weapon_id"], build.name) == (["ember", "ember"], "maul", "Renamed")


def test_a_clash_shows_both_and_saves_only_over_what_it_showed(build, tabs):
    older, newer = tabs
    newer.save(deck="ember,ember", note="Newer")
    for _again in range(2):
        clash = older.save(deck="")
        assert clash.status_code == 409 and "Ember → Ember" in clash.text
    newer.save(name="Newest")
    assert older.save(overrule=clash.context["refusal"].version).status_code == 409
    assert stored(build)["deck"] == ["ember", "ember"]
    assert older.save(overrule=older.save().context["refusal"].version).status_code == 200
    assert (stored(build)["deck"], build.name, build.note) == ([], "Newest", "Newer")


def test_edits_that_do_not_go_together_clash(build, tabs):
    create("core", "tiny", slots=1)
    release()
    older, newer = tabs
    newer.save(deck="ember,ember")
    assert older.save(core_id="tiny").status_code == 409 and stored(build)["core_id"] == "plain"


def test_a_tab_whose_build_is_gone_can_be_saved_as_a_new_one(player, build, tabs):
    build.delete()
    assert "Save as a new build" in tabs[0].save(note="Typed").text
    tabs[0].save(as_new="yes")
    assert player.builds.get().note == "Typed"


def test_a_tab_follows_a_card_that_was_renamed(build, tabs):
    update("spell", "ember", id="cinder")
    release()
    tabs[0].save(deck="ember,ember")
    assert stored(build)["deck"] == ["cinder", "cinder"]


def test_the_api_keeps_newer_work_given_a_version(player, build, api_of):
    api, path = api_of(player), f"me/builds/{build.pk}"
    [read] = api.get("/api/v1/me/builds").json()
    send(api, path, "patch", loadout={"deck": ["ember", "ember"]})
    renamed = send(api, path, "patch", name="Renamed", loadout=read["loadout"], version=read["version"]).json()
    assert (renamed["name"], renamed["loadout"]["deck"]) == ("Renamed", ["ember", "ember"])
    clash = send(api, path, "patch", loadout={"deck": []}, version=read["version"])
    assert clash.status_code == 409 and "Deck" in clash.json()["detail"]
    assert send(api, path, "patch", loadout={"deck": []}, version="7").status_code == 422
    assert send(api, path, "patch", loadout={"deck": []}, version=renamed["version"]).json()["loadout"]["deck"] == []
