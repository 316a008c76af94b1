"""The draft keeps whole kinds in memory. Whatever is written, they must equal what the database holds."""

from django.db import transaction

from tests.helpers import create, saved, update
from workshop.content.kinds import KINDS
from workshop.models import Origin
from workshop.store.draft import Draft, start_draft_from
from workshop.store.releases.current import catalogue_of, current_release
from workshop.store.writing import Change, write


def assert_matches_database():
    for key, kind in KINDS.items():
        read = Draft().with_public_keys(kind, Draft().select(kind, list(kind.stored_specs)))
        stored = sorted(read, key=lambda entry: entry["id"])
        assert Draft().every(key) == stored
        assert Draft().find(key, [entry["id"] for entry in stored]) == stored


def test_kept_kinds_follow_every_sort_of_write(starter):
    release = current_release()
    update("weapon", "basic_blade", base_damage=9)
    start_draft_from(catalogue_of(release), release.last_batch)
    assert_matches_database()
    made = create("wheel", "made")
    assert_matches_database()
    write(Draft(), None, [Change("wheel", {"id": "renamed"}, saved("wheel", "default_top")["uid"])], Origin.API)
    assert Draft().entry("build", "default_blade")["top_id"] == "renamed"
    assert_matches_database()
    update("status", "burn", index=30)
    assert_matches_database()
    write(Draft(), None, [Change("wheel", uid=made["uid"], delete=True)], Origin.API)
    assert_matches_database()


def test_a_write_that_was_rolled_back_leaves_nothing_behind(starter):
    with transaction.atomic():
        update("weapon", "basic_blade", base_damage=9)
        assert_matches_database()
        transaction.set_rollback(True)
    update("wheel", "default_top", price=3)
    assert_matches_database()


def test_an_edit_rereads_only_its_own_record(starter, django_assert_max_num_queries):
    before = {key: Draft().every(key) for key in KINDS}
    update("weapon", "basic_blade", base_damage=9)
    with django_assert_max_num_queries(4):
        draft = Draft()
        fresh = [
            new["id"] for key in KINDS for old, new in zip(before[key], draft.every(key), strict=True) if old is not new
        ]
    assert fresh == ["basic_blade"]


def test_a_rename_rereads_only_the_records_that_hold_the_id(starter):
    before = Draft().catalogue()
    users = {build["id"] for build in before.every("build") if build["weapon_id"] == "basic_blaster"}
    write(Draft(), None, [Change("weapon", {"id": "gun"}, saved("weapon", "basic_blaster")["uid"])], Origin.API)
    assert {build["id"] for build in Draft().every("build") if build is not before.get("build", build["id"])} == users
    assert_matches_database()


def test_two_records_can_swap_ids_between_two_readings(starter):
    assert_matches_database()
    blade, blaster = (saved("weapon", key)["uid"] for key in ("basic_blade", "basic_blaster"))
    for uid, key in ((blade, "spare"), (blaster, "basic_blade"), (blade, "basic_blaster")):
        write(Draft(), None, [Change("weapon", {"id": key}, uid)], Origin.API)
    assert Draft().entry("build", "default_blade")["weapon_id"] == "basic_blaster"
    assert_matches_database()


def test_recipes_are_found_by_their_tags_in_either_order(starter):
    for key, pattern in (("one", ["x", "y"]), ("two", ["y", "x"]), ("twice", ["x", "x"]), ("other", ["x", "z"])):
        create("resonance", key, pattern=pattern)
    assert [recipe["id"] for recipe in Draft().recipes_among({"x", "y"})] == ["one", "twice", "two"]
    edited = Draft().with_entry("resonance", {"id": "one", "pattern": ["x", "z"]})
    assert [recipe["id"] for recipe in edited.recipes_among({"x", "y"})] == ["twice", "two"]
    assert [recipe["id"] for recipe in edited.recipes_among({"x", "z"})] == ["one", "other", "twice"]
