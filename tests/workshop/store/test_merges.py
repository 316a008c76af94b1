import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.helpers import create, delete, saved, update
from workshop.content.kinds import KINDS
from workshop.models import Origin, Revision
from workshop.specs import Number
from workshop.store.draft import Draft
from workshop.store.writing import Change, Refused, write


@pytest.fixture
def loaded(db):
    """A weapon as an editor loaded it, before someone else changed its damage."""
    sword = create("weapon", "sword", base_damage=5)
    update("weapon", "sword", base_damage=8)
    return sword


def save(loaded, merge=True, **typed):
    whole = {name: loaded[name] for name in KINDS["weapon"].specs}
    return write(
        Draft(), None, [Change("weapon", whole | typed, loaded["uid"], loaded["version"])], Origin.FORM, merge=merge
    )


def test_changes_to_different_fields_merge(loaded):
    save(loaded, hit_cooldown=2)
    assert saved("weapon", "sword") == {**loaded, "base_damage": 8, "hit_cooldown": 2, "version": 3}


def test_the_same_field_clashes_with_both_values(loaded):
    with pytest.raises(Refused) as caught:
        save(loaded, base_damage=6, hit_cooldown=2)
    [problem] = caught.value.problems
    assert (caught.value.status, problem.field, problem.clash) == (409, "base_damage", (8, 6))
    assert saved("weapon", "sword")["hit_cooldown"] == 0.5


def test_agreeing_is_no_clash(loaded):
    assert save(loaded, base_damage=8).batch is None


def test_a_rename_by_someone_else_survives(loaded):
    update("weapon", "sword", id="sabre")
    save(loaded, name="Mine")
    assert saved("weapon", "sabre")["name"] == "Mine"


def test_a_clash_of_references_shows_ids(starter):
    build = create("build", "b")
    create("weapon", "mine")
    update("build", "b", weapon_id="basic_blaster")
    with pytest.raises(Refused) as caught:
        write(Draft(), None, [Change("build", {"weapon_id": "mine"}, build["uid"], 1)], Origin.FORM)
    assert caught.value.problems[0].clash == ("basic_blaster", "mine")


def test_rules_across_fields_are_checked_on_the_merged_record(db):
    arena = create("map", "arena")
    update("map", "arena", placements=[{"grid_x": 20, "grid_y": 0, "item": "Obstacle"}])
    with pytest.raises(Refused, match="outside the arena"):
        write(Draft(), None, [Change("map", {"arena_radius": 6}, arena["uid"], 1)], Origin.FORM)


@pytest.mark.parametrize("version", [0, -1, 3, 10**30])
def test_a_version_that_never_was_is_a_conflict(loaded, version):
    with pytest.raises(Refused) as caught:
        save({**loaded, "version": version}, name="Mine")
    assert caught.value.status == 409


def test_without_merging_any_stale_version_is_a_conflict(loaded):
    with pytest.raises(Refused, match="version 2"):
        save(loaded, merge=False, name="Mine")


def test_a_delete_does_not_swallow_an_unseen_edit(loaded):
    with pytest.raises(Refused, match="version 2"):
        write(Draft(), None, [Change("weapon", uid=loaded["uid"], version=1, delete=True)], Origin.FORM)


def test_an_edit_does_not_revive_a_deleted_record(loaded):
    delete("weapon", "sword")
    with pytest.raises(Refused, match="deleted"):
        save(loaded, name="Mine")


WRITERS = 16


def all_at_once(job):
    gate = threading.Barrier(WRITERS)

    def run(writer):
        gate.wait()
        try:
            return job(writer)
        finally:
            connection.close()

    with ThreadPoolExecutor(WRITERS) as pool:
        return list(pool.map(run, range(WRITERS)))


def test_sixteen_writers_on_one_record_each_keep_their_field(transactional_db):
    sword = create("weapon", "sword")
    fields = [name for name, spec in KINDS["weapon"].specs.items() if type(spec) is Number][:WRITERS]

    def edit(writer):
        version = 1
        for step in range(1, 6):
            change = Change("weapon", {fields[writer]: step / 7}, sword["uid"], version)
            version = write(Draft(), None, [change], Origin.API).outcomes[0].version

    all_at_once(edit)
    assert [saved("weapon", "sword")[name] for name in fields] == [5 / 7] * WRITERS
    assert sorted(Revision.objects.values_list("version", flat=True)) == list(range(1, WRITERS * 5 + 2))


def test_sixteen_writers_counting_in_one_field_lose_no_step(transactional_db):
    create("weapon", "sword", price=0)

    def count(_writer):
        done = 0
        while done < 2:
            sword = saved("weapon", "sword")
            change = Change("weapon", {"price": sword["price"] + 1}, sword["uid"], sword["version"])
            try:
                done += bool(write(Draft(), None, [change], Origin.API, merge=False).batch)
            except Refused as refused:
                assert refused.status == 409

    all_at_once(count)
    assert saved("weapon", "sword")["price"] == WRITERS * 2


def test_sixteen_writers_claiming_one_id_leave_one_record(transactional_db):
    def claim(writer):
        try:
            return create(("weapon", "wheel")[writer % 2], "prize")
        except Refused:
            return None

    assert sum(map(bool, all_at_once(claim))) == 1
