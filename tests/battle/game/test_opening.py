"""What follows a release goes in steps."""

import pytest
from django.core.management import call_command

from battle.game.builds import house, opening
from battle.game.builds.keeping import share_build
from battle.game.builds.listings import keys_of, listed_builds
from battle.models import Listing, PlayerBuild
from tests.battle.game.game import FIERY, build_for, release
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.releases.current import released_catalogue
from workshop.store.writing import Change, write


def edit(kind, key, **values):
    write(Draft(), None, [Change(kind, values, uid=Draft().entry(kind, key)["uid"])], Origin.API)


def tag_ember(tag="tag:poison"):
    edit("spell", "ember", element_tags=[tag])
    return release()


def listings_are_exact():
    shared = PlayerBuild.objects.exclude(shared_at=None)
    wanted = {(b.pk, key, b.rating, b.matches) for b in shared for key in keys_of(b, released_catalogue())}
    return set(Listing.objects.values_list("build", "key", "rating", "matches")) == wanted


def found(tag):
    return len(listed_builds([tag], "date", 0, 99))


@pytest.fixture
def fiery(player, monkeypatch):
    monkeypatch.setattr(opening, "BUILDS_A_STEP", 1)
    return [build_for(player, shared=True, **FIERY) for _ in range(5)]


def test_a_publisher_takes_a_few_steps_and_leaves_the_rest(fiery):
    tag_ember()
    assert (found("tag:poison"), found("tag:fire")) == (3, 2) and opening.opening_is_due()
    call_command("open_release")
    assert (found("tag:poison"), found("tag:fire")) == (5, 0) and not opening.opening_is_due()


@pytest.mark.parametrize("tag", ["tag:poison", "tag:fire"])
def test_a_release_in_the_middle_of_the_last_ones_steps_loses_nothing(fiery, tag):
    tag_ember()
    edit("spell", "ember", name="Glow")
    tag_ember(tag)
    opening.open_release()
    assert found(tag) == 5 and listings_are_exact()


def test_a_request_that_began_before_a_release_lists_its_build_by_the_new_one(player, game):
    build = build_for(player, **FIERY)
    tag_ember()
    share_build(player, game, build, True)
    assert found("tag:poison") == 1


def test_house_builds_past_the_publishers_steps_are_stocked_later(monkeypatch):
    monkeypatch.setattr(house, "STOCKED_AT_ONCE", 1)
    monkeypatch.setattr("battle.game.receivers.STEPS_AT_ONCE", 1)
    for key in ("default_blade", "duellist"):
        edit("build", key, name=f"New {key}")
    release()
    assert house.house_builds().filter(name__startswith="New").count() == 1 and opening.opening_is_due()
    opening.open_release()
    assert house.house_builds().filter(name__startswith="New").count() == 2 and listings_are_exact()
