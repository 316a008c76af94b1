import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.helpers import create, delete, saved, update
from workshop.content.kinds import KINDS
from workshop.specs import Invalid
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft, start_draft_from
from workshop.store.opening import open_draft
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.current import catalogue_of, current_release, released_catalogue
from workshop.store.releases.items import uids_named
from workshop.store.releases.publishing import Outdated, candidate, publish, roll_back

pytestmark = pytest.mark.usefixtures("starter")


def only(*items):
    return candidate(Draft(), uids_named(Draft(), items))


def ship(*items):
    """Returns the ids that came along."""
    publish(Draft(), None, "", shipped=(shipped := only(*items)))
    released_catalogue().gather(whole=KINDS)  # Raises if a reference dangles.
    return {each.change.entry["id"] for each in shipped.brought}


def unpublished():
    return {change.entry["id"] for change in unpublished_changes(Draft())}


@pytest.fixture
def axe():
    create("weapon", "axe")
    create("build", "axeman", weapon_id="axe")
    publish(Draft(), None, "")


def test_a_new_record_comes_with_its_user_but_a_changed_one_does_not():
    create("weapon", "axe")
    create("weapon", "pike")
    update("wheel", "default_top", spin_hp_max=123)
    create("build", "axeman", weapon_id="axe")
    assert ship("build.axeman") == {"axe"}
    assert unpublished() == {"pike", "default_top"}


def test_a_deletion_brings_the_former_users_and_what_they_need(axe):
    create("weapon", "pike")
    update("build", "axeman", weapon_id="pike")
    delete("weapon", "axe")
    assert len(only("build.axeman").changes) == 2
    assert ship("weapon.axe") == {"axeman", "pike"}


def test_taking_an_id_brings_the_part_that_gave_it_up(axe):
    update("weapon", "axe", id="old_axe")
    create("wheel", "AXE")
    update("weapon", "basic_blade", base_damage=9)
    assert ship("wheel.AXE") == {"old_axe"}
    assert released_catalogue().entry("build", "axeman")["weapon_id"] == "old_axe"


def test_taking_a_status_index_brings_the_status_that_gave_it_up():
    create("status", "soggy", index=20)
    create("spell", "splash", status=20)
    publish(Draft(), None, "")
    update("status", "soggy", index=21)
    create("status", "dusty", index=20)
    update("spell", "splash", damage=77)
    assert ship("status.dusty") == {"soggy"}
    splash = released_catalogue().entry("spell", "splash")
    assert splash["status"] == 21 and splash["damage"] != 77


@pytest.mark.parametrize(
    ("item", "weapon", "note", "rest"),
    [
        ("weapon.axe", "hatchet", "", "axeman"),
        ("weapon.hatchet", "hatchet", "", "axeman"),
        ("build.axeman", "axe", "New", "hatchet"),
    ],
)
def test_a_rename_and_its_users_changes_ship_apart(axe, item, weapon, note, rest):
    update("weapon", "axe", id="hatchet")
    update("build", "axeman", note="New")
    assert ship(item) == set()
    build = released_catalogue().entry("build", "axeman")
    assert (build["weapon_id"], build["note"], unpublished()) == (weapon, note, {rest})


def test_two_people_publishing_different_records_do_not_undo_each_other():
    create("weapon", "axe")
    create("weapon", "pike")
    mine = only("weapon.axe")
    ship("weapon.pike")
    with pytest.raises(Outdated):
        publish(Draft(), None, "", shipped=mine)


def test_a_rollback_keeps_the_unpublished_rest():
    first = current_release()
    update("weapon", "basic_blade", base_damage=9)
    create("weapon", "axe")
    create("build", "axeman", weapon_id="axe")
    ship("weapon.basic_blade", "weapon.axe")
    roll_back(Draft(), None, first, draft_too=True)
    assert saved("weapon", "basic_blade")["base_damage"] == 5.5 and unpublished() == {"axe", "axeman"}


def test_a_server_does_not_take_a_partial_release_for_the_draft():
    create("weapon", "axe")
    create("wheel", "disc")
    create("build", "trial", is_test=True)
    ship("wheel.disc")
    partial = current_release()
    ship("weapon.axe")
    for release in (partial, current_release(), roll_back(Draft(), None, partial, draft_too=False)):
        start_draft_from(catalogue_of(release), release.last_batch, release.differing_kinds)
        assert Draft().get("weapon", "axe") and Draft().get("build", "trial")


def test_a_branch_is_never_published():
    create_branch(Draft(), None, "idea")
    with pytest.raises(Invalid, match="Merge it"):
        publish(open_draft("idea"), None, "")


def command(*arguments):
    call_command("publish", *arguments, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


def test_the_command_takes_several_items_and_repeats():
    for name in ("axe", "pike", "mace", "club"):
        create("weapon", name)
    create("build", "axeman", weapon_id="axe")
    told = json.loads(command("--only", "build.axeman", "weapon.pike", "--only", "weapon.mace", "--json"))
    assert told["brought"] == ["weapon.axe: “axeman” uses it."] and unpublished() == {"club"}
    assert "club" not in told["patch_notes"]["en"]


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("axe", "KIND.ID"),
        ("tool.axe", "not one of"),
        ("weapon.axe", "no Weapon"),
        ("tuning", "no unpublished"),
        ("build.trial", "test build"),
    ],
)
def test_the_command_says_why_an_item_cannot_ship(item, cause):
    create("build", "trial", is_test=True)
    with pytest.raises((CommandError, Invalid), match=cause):
        command("--only", item)


def test_the_api_reviews_and_publishes_some(client_of, designer):
    client = client_of(designer)
    create("weapon", "axe")
    create("weapon", "pike")
    create("build", "axeman", weapon_id="axe")
    review = client.get("/api/v1/releases/draft?only=build.axeman").json()
    assert [change["id"] for change in review["changes"]] == ["axe", "axeman"]

    def post(body, query=""):
        return client.post(f"/api/v1/releases{query}", body, content_type="application/json")

    for refused in (
        post({"only": []}),
        post({"only": ["weapon.no"]}),
        post({}, "?branch=x"),
        post({}, "?only=weapon.axe"),
    ):
        assert refused.status_code == 422
    assert post({"only": ["build.axeman"]}).json()["brought"] == review["brought"] != []
    assert unpublished() == {"pike"}
