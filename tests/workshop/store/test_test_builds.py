import sqlite3
from contextlib import closing

import pytest
from django.urls import reverse

from battle.game.builds.house import house_builds, stock_house
from tests.helpers import create, save_form, saved, update
from workshop.content.upgrades import upgrade
from workshop.exchange.exporting import Export
from workshop.store.draft import Draft
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.current import ReleasedContent, current_release, released_catalogue
from workshop.store.releases.publishing import candidate, publish, roll_back

pytestmark = pytest.mark.usefixtures("starter")


@pytest.fixture
def house():
    create("build", "trial")
    return publish(Draft(), None, "")


def test_a_test_build_is_neither_checked_nor_unpublished_nor_released(client_of, designer):
    create("build", "trial", is_test=True, deck=[Draft().every("spell")[0]["id"]])
    assert unpublished_changes(Draft()) == [] == candidate(Draft()).findings
    assert publish(Draft(), None, "").number == 1
    update("weapon", "basic_blade", base_damage=9)
    assert publish(Draft(), None, "").number == 2 and not released_catalogue().get("build", "trial")
    assert "Test build" in client_of(designer).get(reverse("record_list", args=["build"])).text


def test_marking_a_house_build_takes_it_from_players(house):
    stock_house(ReleasedContent.current())
    update("build", "trial", is_test=True)
    stock_house(ReleasedContent.of(publish(Draft(), None, "")))
    assert not house_builds().filter(name="trial") and unpublished_changes(Draft()) == []


@pytest.mark.parametrize("worked_on", [False, True])
def test_rolling_back_a_marking_unmarks_it_unless_it_has_been_worked_on(house, worked_on):
    update("build", "trial", is_test=True)
    publish(Draft(), None, "")
    if worked_on:
        update("build", "trial", note="Secret")
    roll_back(Draft(), None, house, draft_too=True)
    assert saved("build", "trial")["is_test"] == worked_on


def test_a_rollback_deletes_no_build_that_is_or_was_a_test():
    first = current_release()
    create("build", "promoted", is_test=True)
    update("build", "promoted", is_test=False)
    create("build", "demoted")
    create("build", "always", is_test=True)
    publish(Draft(), None, "")
    update("build", "demoted", is_test=True)
    roll_back(Draft(), None, first, draft_too=True)
    assert all(saved("build", name)["is_test"] for name in ("promoted", "demoted", "always"))
    assert unpublished_changes(Draft()) == []


def test_discarding_a_marking_gives_the_house_build_back(house, client_of, designer):
    update("build", "trial", is_test=True, note="Secret")
    assert "Now a test build" in client_of(designer).get(reverse("publish")).text
    client_of(designer).post(reverse("discard_change"), {"uid": saved("build", "trial")["uid"]})
    assert not saved("build", "trial")["is_test"] and unpublished_changes(Draft()) == []


def test_the_games_save_loses_a_build_once_it_is_a_test(house, tmp_path):
    def exported():
        Export.named(Draft(), "cybertop", "build").write(tmp_path)
        with closing(sqlite3.connect(tmp_path / "data/cyber_top.db")) as save:
            return {name for (name,) in save.execute("SELECT id FROM builds")}

    before = exported()
    update("build", "trial", is_test=True)
    assert before - exported() == {"trial"}
    assert b"trial" in Export.named(Draft(), "csv", "build").download()


def test_an_older_hand_written_pack_leaves_the_mark_alone():
    upgrade(content := {"build": {"trial": {"note": "Hello"}}}, 2)
    assert "is_test" not in content["build"]["trial"]


def test_the_form_shows_the_mark_and_keeps_it(client_of, designer):
    create("build", "trial", is_test=True)
    client = client_of(designer)
    assert 'name="is_test"' in client.get(reverse("record_edit", args=["build", "trial"])).text
    save_form(client, "build", "trial", note="Faster")
    assert (saved("build", "trial")["is_test"], saved("build", "trial")["note"]) == (True, "Faster")
