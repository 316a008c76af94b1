import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.helpers import create, delete, saved, update
from workshop.content.kinds import KINDS
from workshop.models import Batch, Origin, Revision
from workshop.store.draft import Draft
from workshop.store.writing import Change, Refused, write

pytestmark = pytest.mark.django_db


def refusal(*changes, user=None):
    batches = Batch.objects.count()
    with pytest.raises(Refused) as caught:
        write(Draft(), user, changes, Origin.API)
    assert Batch.objects.count() == batches
    return caught.value


def places(refused):
    return [(problem.index, problem.field) for problem in refused.problems]


def test_a_new_record_takes_defaults_for_what_is_left_out():
    sword = create("weapon", "sword", base_damage="7,5")
    assert (sword["base_damage"], sword["hit_cooldown"], sword["version"]) == (7.5, 0.5, 1)


def test_a_revision_says_who_changed_what(designer):
    sword = create("weapon", "sword", base_damage=7)
    change = Change("weapon", {"base_damage": 9, "hit_cooldown": 0.5}, sword["uid"])
    batch = write(Draft(), designer, [change], Origin.GRID, label="retune").batch
    [revision] = batch.revisions.all()
    assert (batch.user, batch.origin, batch.label) == (designer, "grid", "retune")
    assert (revision.version, revision.before, revision.values["base_damage"]) == (2, {"base_damage": 7}, 9)


@pytest.mark.parametrize("as_text", [False, True])
def test_saving_every_record_untouched_writes_nothing(starter, as_text):
    stamp = Draft().stamp
    changes = [
        Change(key, {n: s.as_text(entry[n]) if as_text else entry[n] for n, s in kind.specs.items()}, entry["uid"], 1)
        for key, kind in KINDS.items()
        for entry in Draft().every(key)
    ]
    assert write(Draft(), None, changes, Origin.FORM).batch is None
    assert Draft().stamp == stamp


def test_a_dry_run_reports_and_stores_nothing():
    written = write(Draft(), None, [Change("weapon", {"id": "sword"})], Origin.API, dry_run=True)
    assert [outcome.action for outcome in written.outcomes] == ["create"]
    assert not Draft().every("weapon") and not Revision.objects.exists()


def test_one_bad_value_refuses_the_batch_and_every_problem_is_listed():
    refused = refusal(
        Change("weapon", {"id": "fine"}),
        Change("weapon", {"id": "bad", "base_damage": float("nan"), "burst_count": 3.5, "colour": "red"}),
        Change("weapon", {"name": "no id"}),
        Change("map", {"id": "m", "arena_radius": 6, "placements": [{"grid_x": 20, "grid_y": 0, "item": "Obstacle"}]}),
    )
    assert places(refused) == [(1, "base_damage"), (1, "burst_count"), (1, "colour"), (2, "id"), (3, "placements")]
    assert refused.status == 422 and "weapon.bad.base_damage" in str(refused)
    assert not Draft().every("weapon")


JUNK = [
    None,
    True,
    -1e308,
    10**400,
    float("inf"),
    "\0",
    "\ud800",
    "[",
    "x" * 5000,
    [],
    [[]],
    [None],
    [{}],
    {},
    {"a": 1},
]


@pytest.mark.parametrize("key", KINDS)
def test_any_value_in_any_field_is_stored_or_refused(starter, key):
    create("trait", "rage")
    uid = Draft().every(key)[0]["uid"]
    for junk in JUNK:
        values = dict.fromkeys(KINDS[key].specs, junk)
        refused = {problem.field for problem in refusal(Change(key, values, uid)).problems}
        accepted = {name: junk for name in values if name not in refused}
        [outcome] = write(Draft(), None, [Change(key, accepted, uid)], Origin.API).outcomes
        assert Draft().entry(key, uid, "uid")["name"] == outcome.values["name"]


def test_ids_are_unique_across_parts_whatever_their_case():
    create("wheel", "Comet")
    assert "Wheel “Comet”" in str(refusal(Change("weapon", {"id": "comet"})))
    assert places(refusal(Change("shaft", {"id": "a"}), Change("screw", {"id": "A"}))) == [(1, "id")]
    assert create("spell", "comet")


def test_ids_may_swap_change_case_or_pass_on_in_one_batch():
    a, b, c, d = (create("weapon", name) for name in "abcd")
    changes = [
        Change("weapon", {"id": "b"}, a["uid"]),
        Change("weapon", {"id": "a"}, b["uid"]),
        Change("weapon", {"id": "C"}, c["uid"]),
        Change("weapon", {"id": "d", "name": "heir"}),
        Change("weapon", uid=d["uid"], delete=True),
    ]
    write(Draft(), None, changes, Origin.API)
    assert [saved("weapon", name)["uid"] for name in "baC"] == [a["uid"], b["uid"], c["uid"]]
    assert saved("weapon", "d")["name"] == "heir"


def test_a_record_may_appear_once_in_a_batch():
    uid = create("weapon", "sword")["uid"]
    assert places(refusal(Change("weapon", {"name": "a"}, uid), Change("weapon", {"name": "b"}, uid))) == [(1, "id")]


def test_a_deleted_record_comes_back_with_its_identity_and_a_later_version():
    uid = create("weapon", "sword")["uid"]
    delete("weapon", "sword")
    write(Draft(), None, [Change("weapon", {"id": "sword"}, uid)], Origin.RESTORE)
    assert (saved("weapon", "sword")["uid"], saved("weapon", "sword")["version"]) == (uid, 3)


def test_a_uid_cannot_be_taken_from_another_kind():
    uid = create("weapon", "sword")["uid"]
    assert places(refusal(Change("wheel", {"id": "disc"}, uid))) == [(0, "uid")]
    assert refusal(Change("weapon", {"name": "x"}, uid), Change("wheel", {"radius": 2}, uid)).status == 422
    assert update("weapon", "sword", name="Still editable").batch


def test_a_uid_is_the_same_however_it_is_spelled():
    sword = create("weapon", "sword", base_damage=9)
    write(
        Draft(),
        None,
        [Change("weapon", {"id": "sword", "name": "Sword"}, uuid.UUID(sword["uid"]).hex.upper())],
        Origin.API,
    )
    assert saved("weapon", "sword") == {**sword, "name": "Sword", "version": 2}


def test_there_is_exactly_one_tuning_record(starter):
    uid = saved("tuning", "tuning")["uid"]
    for change in (
        Change("tuning", {"id": "other"}),
        Change("tuning", {"id": "tuning"}),
        Change("tuning", {"id": "x"}, uid),
    ):
        assert refusal(change).status == 422
    assert refusal(Change("tuning", uid=uid, delete=True))


def test_the_default_map_can_be_edited_but_not_renamed_or_deleted(starter):
    uid = saved("map", "default_arena")["uid"]
    assert refusal(Change("map", {"id": "ring"}, uid)).status == 409
    assert refusal(Change("map", uid=uid, delete=True)).status == 409
    update("map", "default_arena", name="Ring", arena_radius=10)
    assert saved("map", "default_arena")["arena_radius"] == 10


def test_a_new_build_takes_a_default_part_under_its_new_id(starter):
    update("weapon", "basic_blade", id="sabre")
    create("build", "plain")
    assert saved("build", "plain")["weapon_id"] == "sabre"


def test_a_sprite_must_have_been_uploaded():
    assert places(refusal(Change("weapon", {"id": "sword", "sprite": "a" * 64}))) == [(0, "sprite")]


def test_an_artist_changes_art_and_nothing_else(artist, player):
    uid = create("weapon", "sword")["uid"]
    assert write(Draft(), artist, [Change("weapon", {"pixel_art": True, "base_damage": 5.5}, uid)], Origin.FORM).batch
    for change in (
        Change("weapon", {"base_damage": 6}, uid),
        Change("weapon", {"name": "Mine"}, uid),
        Change("weapon", {"imported": {"godot": {}}}, uid),
        Change("weapon", {"id": "new"}),
        Change("weapon", uid=uid, delete=True),
    ):
        assert refusal(change, user=artist).status == 403
    assert refusal(Change("weapon", {"pixel_art": False}, uid), user=player).status == 403


def test_queries_do_not_grow_with_the_batch(starter):
    def queries(prefix, count):
        with CaptureQueriesContext(connection) as captured:
            changes = [Change("build", {"id": f"{prefix}{number}"}) for number in range(count)]
            made = write(Draft(), None, changes, Origin.API).outcomes
            write(Draft(), None, [Change("build", {"name": "x"}, outcome.uid, 1) for outcome in made], Origin.API)
            write(Draft(), None, [Change("build", {"note": "y"}, outcome.uid, 1) for outcome in made], Origin.API)
        return len(captured)

    assert queries("few", 2) == queries("many", 40)
