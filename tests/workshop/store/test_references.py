import uuid

import pytest

from tests.helpers import create, delete, saved, store_sprite, update
from tests.images import square
from workshop.art import sprite_url
from workshop.content.kinds import KINDS
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.writing import Change, Refused, write

pytestmark = pytest.mark.usefixtures("starter")


def test_a_rename_is_followed_and_a_delete_lists_what_uses_the_record():
    sprite = store_sprite(square("red"), None)
    update("weapon", "basic_blade", sprite=sprite)
    update("weapon", "basic_blade", id="first_blade")
    assert sprite in sprite_url("weapon", saved("weapon", "first_blade"))
    assert (saved("build", "default_blade")["weapon_id"], saved("build", "default_blade")["version"]) == (
        "first_blade",
        1,
    )
    with pytest.raises(Refused, match=r"Still used by: .*Build default_blade") as caught:
        delete("weapon", "first_blade")
    assert caught.value.status == 409


def test_references_inside_lists_follow_renames_and_hold_their_targets():
    spell, enemy = create("spell", "zap"), create("enemy", "imp")
    create("build", "caster", deck=["zap", None, "zap"])
    create("wave", "rush", groups=[{"enemy": "imp", "count": 2, "interval": 1}])
    update("spell", "zap", id="bolt")
    update("enemy", "imp", id="devil")
    assert saved("build", "caster")["deck"] == ["bolt", None, "bolt"]
    assert saved("wave", "rush")["groups"][0]["enemy"] == "devil"
    assert [use.record["id"] for use in Draft().uses_of(KINDS["spell"], {spell["uid"]})] == ["caster"]
    with pytest.raises(Refused) as caught:
        write(
            Draft(),
            None,
            [Change("spell", uid=spell["uid"], delete=True), Change("enemy", uid=enemy["uid"], delete=True)],
            Origin.API,
        )
    assert [problem.message for problem in caught.value.problems] == [
        "Still used by: Build caster.",
        "Still used by: Wave rush.",
    ]


def test_a_spell_follows_its_status_to_a_new_index():
    create("status", "dazed", index=20)
    create("spell", "zap", status=20)
    update("status", "dazed", index=21)
    assert saved("spell", "zap")["status"] == 21
    with pytest.raises(Refused, match="Already taken"):
        create("status", "other", index=21)


def test_a_batch_may_refer_to_what_it_creates_later():
    write(Draft(), None, [Change("build", {"id": "b", "weapon_id": "w"}), Change("weapon", {"id": "w"})], Origin.API)
    assert saved("build", "b")["weapon_id"] == "w"


def test_a_record_may_go_together_with_its_users_or_once_they_let_go():
    weapon = create("weapon", "w")
    first, second = (create("build", name, weapon_id="w") for name in ("b1", "b2"))
    gone = [Change("weapon", uid=weapon["uid"], delete=True), Change("build", uid=first["uid"], delete=True)]
    with pytest.raises(Refused, match="Build b2"):
        write(Draft(), None, [*gone, Change("build", {"name": "x"}, second["uid"])], Origin.API)
    write(Draft(), None, [*gone, Change("build", {"weapon_id": "basic_blade"}, second["uid"])], Origin.API)
    assert Draft().get("weapon", "w") is None


def test_nothing_may_start_using_a_record_that_the_batch_deletes():
    weapon = create("weapon", "w")
    with pytest.raises(Refused, match="There is no Weapon “w”"):
        write(
            Draft(),
            None,
            [Change("build", {"id": "b", "weapon_id": "w"}), Change("weapon", uid=weapon["uid"], delete=True)],
            Origin.API,
        )


def test_a_part_of_the_wrong_kind_is_refused():
    with pytest.raises(Refused, match="There is no Weapon “default_top”"):
        create("build", "b", weapon_id="default_top")


def test_a_deleted_target_is_named_by_its_last_id():
    weapon = create("weapon", "w")
    delete("weapon", "w")
    with pytest.raises(Refused, match="There is no Weapon “w”"):
        create("build", "b", weapon_id=uuid.UUID(weapon["uid"]))


def test_an_editor_opened_before_a_rename_still_saves():
    create("spell", "zap")
    loaded = create("build", "b", deck=["zap"])
    update("weapon", "basic_blade", id="first_blade")
    update("spell", "zap", id="bolt")
    write(
        Draft(),
        None,
        [Change("build", {"weapon_id": "basic_blade", "deck": ["zap"], "name": "Mine"}, loaded["uid"], 1)],
        Origin.FORM,
    )
    assert saved("build", "b") == {**loaded, "weapon_id": "first_blade", "deck": ["bolt"], "name": "Mine", "version": 2}
    with pytest.raises(Refused, match="There is no Spell “zap”"):
        write(Draft(), None, [Change("build", {"deck": [None, "zap"]}, loaded["uid"], 2)], Origin.FORM)


def test_an_untouched_reference_merges_even_if_its_target_has_gone():
    create("weapon", "w")
    loaded = create("build", "b", weapon_id="w")
    update("build", "b", weapon_id="basic_blade")
    delete("weapon", "w")
    write(Draft(), None, [Change("build", {"weapon_id": "w", "name": "Mine"}, loaded["uid"], 1)], Origin.FORM)
    assert (saved("build", "b")["weapon_id"], saved("build", "b")["name"]) == ("basic_blade", "Mine")
