import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from tests.battle.game.game import build_for, release, send
from tests.helpers import create, saved, update
from workshop.content.catalogue import Catalogue
from workshop.content.checks import check
from workshop.store.draft import Draft

TWICE = {"core_id": "plain", "deck": ["ember", "ember"]}
CAUSE = "The deck has 2 copies of Ember, and the limit is 1."


def limit():
    update("spell", "ember", max_copies=1)
    release()


def test_a_player_cannot_save_a_deck_past_a_released_limit(player, api_of):
    update("spell", "ember", max_copies=1)
    assert send(api_of(player), "me/builds", name="In time", loadout=TWICE).status_code == 201
    release()
    refused = send(api_of(player), "me/builds", name="Too late", loadout=TWICE)
    assert (refused.status_code, refused.json()["detail"]) == (422, CAUSE)


def test_the_editor_shows_the_limit_and_marks_the_copy_past_it(player, client_of):
    limit()
    browser = client_of(player)
    assert "Limit 1 per deck" in browser.get("/builds/new/").text
    over, within = (
        browser.post("/builds/loadout/", {"core_id": "plain", "deck": deck}).text for deck in ("ember, ember", "ember")
    )
    assert CAUSE in over and over.count("surplus") == 1
    assert "the limit is" not in within and "surplus" not in within


def test_the_team_may_keep_such_a_build_and_is_warned(designer, client_of):
    create("build", "greedy", **TWICE)
    assert CAUSE not in [finding.message for finding in check(Draft().catalogue(), [])]
    update("spell", "ember", max_copies=1)
    assert CAUSE in client_of(designer).get(reverse("record_edit", args=["build", "greedy"])).text
    assert (CAUSE, False) in [(finding.message, finding.blocks) for finding in check(Draft().catalogue(), [])]


@pytest.mark.parametrize("path", ["/shop/?shelf=spell", "/shop/spell/ember/"])
def test_the_shop_states_a_limit_where_there_is_one(client, path):
    assert "per deck" not in client.get(path).text
    limit()
    assert "Limit 1 per deck" in client.get(path).text


def test_a_new_limit_is_news_to_the_owner_of_a_build(player, client_of):
    build = build_for(player, **TWICE)
    limit()
    assert "Most copies" in client_of(player).get(build.get_absolute_url()).text


def test_content_stored_before_there_were_limits_has_none():
    document = json.loads(Draft().catalogue().to_json())
    del document["content"]["spell"]["ember"]["max_copies"]
    old = Catalogue.from_json(json.dumps({**document, "format_version": 3}).encode())
    assert old.digest == Draft().catalogue().digest


def test_a_godot_file_holds_the_limit_under_meta(tmp_path):
    limit()
    call_command("export_content", tmp_path, format="godot")
    file = tmp_path / "spells.json"
    spells = json.loads(file.read_text())
    assert spells["ember"]["meta"]["max_copies"] == 1 and "max_copies" not in spells["ember"]
    spells["ember"]["meta"]["max_copies"] = 2.0
    file.write_text(json.dumps(spells))
    call_command("import_content", tmp_path)
    assert saved("spell", "ember")["max_copies"] == 2
