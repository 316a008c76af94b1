import pytest
from django.urls import reverse

from tests.helpers import create, delete, saved, update
from workshop.content.kinds import KINDS
from workshop.store.draft import Draft

pytestmark = pytest.mark.usefixtures("starter")


@pytest.fixture
def client(client_of, designer):
    return client_of(designer)


def restore(client, kind, entry, version, **form):
    return client.post(reverse("restore_version", args=[kind, entry["uid"], version]), form, follow=True)


def test_history_shows_each_change_as_text(client):
    sword = create("weapon", "sword", base_damage=5)
    update("weapon", "sword", base_damage=7, name="<script>")
    text = client.get(reverse("record_history", args=["weapon", sword["uid"]])).text
    assert "<del>5</del> → <ins>7</ins>" in text and "<ins>&lt;script&gt;</ins>" in text
    assert client.get(reverse("record_history", args=["wheel", sword["uid"]])).status_code == 404


def test_every_kind_has_a_history(client):
    create("trait", "rage")
    for key in KINDS:
        entry = Draft().every(key)[-1]
        assert entry["id"] in client.get(reverse("record_history", args=[key, entry["uid"]])).text


def test_any_version_can_be_restored(client):
    sword = create("weapon", "sword", base_damage=5)
    update("weapon", "sword", base_damage=7, id="sabre")
    restore(client, "weapon", sword, 1, seen=2)
    assert saved("weapon", "sword") == {**sword, "version": 3}


@pytest.mark.parametrize("form", [{"seen": 2}, {}])
def test_a_restore_does_not_overwrite_an_unseen_save(client, form):
    sword = create("weapon", "sword", base_damage=5)
    update("weapon", "sword", base_damage=7)
    update("weapon", "sword", base_damage=9)
    assert "Nothing was restored" in restore(client, "weapon", sword, 1, **form).text
    assert saved("weapon", "sword")["base_damage"] == 9


def test_a_deleted_record_comes_back_with_what_it_needs(client):
    create("status", "dazed", index=20)
    create("spell", "zap", status=20)
    build = create("build", "caster", deck=["zap"])
    for kind, record_id in (("build", "caster"), ("spell", "zap"), ("status", "dazed")):
        delete(kind, record_id)
    assert "caster" in client.get(reverse("deleted_records")).text
    assert "Restored: caster, zap, dazed." in restore(client, "build", build, 2).text
    assert saved("build", "caster") == {**build, "version": 3}
    assert not client.get(reverse("deleted_records")).context["deletions"]


def test_a_record_whose_id_was_taken_comes_back_beside_the_new_one(client):
    sword = create("weapon", "sword")
    delete("weapon", "sword")
    create("wheel", "Sword")
    assert "Restored: sword_2." in restore(client, "weapon", sword, 2).text


def test_a_batch_too_large_for_any_database_is_not_found(client):
    assert client.get(reverse("batch", args=[10**30])).status_code == 404
