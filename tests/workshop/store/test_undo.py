import random

import pytest
from django.urls import reverse

from tests.helpers import create, delete, saved, update
from workshop.models import Batch, Origin
from workshop.store.draft import Draft
from workshop.store.history.restoring import reversal_of, undo
from workshop.store.writing import Change, Refused, write

pytestmark = pytest.mark.usefixtures("starter")


@pytest.fixture
def press_undo(client_of, designer):
    return lambda batch, **form: client_of(designer).post(reverse("undo_batch", args=[batch.pk]), form)


@pytest.fixture
def retune():
    a, b = create("weapon", "a", base_damage=1), create("weapon", "b", base_damage=2)
    changes = [Change("weapon", {"base_damage": 10, "name": "Retuned"}, each["uid"]) for each in (a, b)]
    return write(Draft(), None, changes, Origin.GRID).batch


def damage():
    return [saved("weapon", name)["base_damage"] for name in "ab"]


def test_a_whole_import_is_undone_in_one_step_and_redone_in_another(press_undo):
    doomed = create("spell", "doomed")
    before = Draft().catalogue()
    changes = [
        Change("weapon", {"id": "w"}),
        Change("build", {"id": "b", "weapon_id": "w"}),
        Change("build", {"weapon_id": "w", "id": "renamed"}, saved("build", "default_blade")["uid"]),
        Change("spell", uid=doomed["uid"], delete=True),
    ]
    batch = write(Draft(), None, changes, Origin.IMPORT).batch
    after = Draft().catalogue()
    assert press_undo(batch).status_code == 302
    assert Draft().catalogue().digest == before.digest
    press_undo(batch.undone_by.get())
    assert Draft().catalogue().digest == after.digest


def test_later_edits_to_other_fields_stay_without_a_question(retune, press_undo):
    update("weapon", "a", hit_cooldown=3)
    assert press_undo(retune).status_code == 302
    assert damage() == [1, 2] and saved("weapon", "a")["hit_cooldown"] == 3


@pytest.mark.parametrize(("later", "expected"), [("keep", [77, 2]), ("overwrite", [1, 2])])
def test_a_later_edit_to_the_same_field_is_shown_first(retune, press_undo, later, expected):
    update("weapon", "a", base_damage=77)
    asked = press_undo(retune)
    assert asked.status_code == 409 and "<ins>77</ins>" in asked.text
    assert damage() == [77, 10]
    press_undo(retune, later=later, token=asked.context["reversal"].token)
    assert damage() == expected and saved("weapon", "a")["name"] == ""


def test_only_edits_that_were_shown_are_overwritten(retune, press_undo):
    update("weapon", "a", base_damage=77)
    token = press_undo(retune).context["reversal"].token
    update("weapon", "b", base_damage=88)
    assert press_undo(retune, later="overwrite", token=token).status_code == 409
    assert damage() == [77, 88]


def test_new_records_that_were_edited_or_used_since_stay_with_all_they_need(press_undo):
    changes = [Change("weapon", {"id": name}) for name in ("needed", "used", "spare")]
    batch = write(
        Draft(), None, [*changes, Change("build", {"id": "edited", "weapon_id": "needed"})], Origin.IMPORT
    ).batch
    update("build", "edited", name="Mine")
    create("build", "later", weapon_id="used")
    asked = press_undo(batch)
    assert "Still used by: Build later." in asked.text
    press_undo(batch, later="keep", token=asked.context["reversal"].token)
    assert {entry["id"] for entry in Draft().find("weapon", ["needed", "used", "spare"])} == {"needed", "used"}
    assert saved("build", "edited")["name"] == "Mine"


def test_a_record_deleted_since_stays_deleted_unless_overwritten(retune):
    delete("weapon", "a")
    assert [edit.action for edit in reversal_of(Draft(), None, retune).later_edits] == ["delete"]
    undo(None, retune, reversal_of(Draft(), None, retune))
    assert Draft().get("weapon", "a") is None
    undo(None, retune, reversal_of(Draft(), None, retune, overwrite=True))
    assert damage() == [1, 2]


def test_an_edit_between_planning_and_undoing_is_not_lost(retune):
    reversal = reversal_of(Draft(), None, retune)
    update("weapon", "a", base_damage=77)
    with pytest.raises(Refused):
        undo(None, retune, reversal)
    assert damage() == [77, 10]


def test_undoing_twice_changes_nothing_more(retune, press_undo):
    press_undo(retune)
    batches = Batch.objects.count()
    assert press_undo(retune).status_code == 302
    assert Batch.objects.count() == batches


def test_an_artist_undoes_art_only(retune, client_of, artist):
    art = update("weapon", "a", pixel_art=True).batch
    for batch in (art, retune):
        client_of(artist).post(reverse("undo_batch", args=[batch.pk]))
    assert damage() == [10, 10] and not saved("weapon", "a")["pixel_art"]


def test_random_batches_undone_from_the_last_retrace_every_state():
    chance, steps = random.Random(5), []
    while len(steps) < 25:
        changes = []
        for _ in range(3):
            kind = chance.choice(["spell", "resonance"])
            existing = [entry["uid"] for entry in Draft().search(kind, "fuzz")]
            values = {"id": f"fuzz{chance.randrange(8)}", "damage_mul": chance.randrange(3)}
            if kind == "resonance":
                values["result_spell_id"] = chance.choice([None, f"fuzz{chance.randrange(8)}"])
            uid = chance.choice([None, *existing])
            changes.append(Change(kind, uid=uid, delete=True) if chance.random() < 0.2 else Change(kind, values, uid))
        before = Draft().catalogue().digest
        try:
            batch = write(Draft(), None, changes, Origin.API).batch
        except Refused:
            continue
        steps += [(before, batch)] if batch else []
    for before, batch in reversed(steps):
        reversal = reversal_of(Draft(), None, batch)
        assert reversal.is_clean
        undo(None, batch, reversal)
        assert Draft().catalogue().digest == before
