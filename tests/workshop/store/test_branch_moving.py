import pytest

from accounts.models import User
from tests.helpers import create, delete, saved, update
from workshop.content.kinds import KINDS
from workshop.models import Branch, Origin
from workshop.specs import Invalid
from workshop.store.branches.approvals import authors_of, last_edit
from workshop.store.branches.merging import merge_branch
from workshop.store.branches.moving import move_to_branch
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.history.restoring import reversal_of, undo
from workshop.store.opening import open_draft
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.current import released_catalogue
from workshop.store.releases.items import uids_named
from workshop.store.releases.publishing import publish
from workshop.store.writing import Change, Refused, write

pytestmark = pytest.mark.usefixtures("starter")


def move(*items, name="later"):
    return move_to_branch(Draft(), None, uids_named(Draft(), items), name)


def digest(name=None):
    return open_draft(name).gather(whole=KINDS).digest


def edit_in_branch(kind, record_id, **values):
    branch = open_draft("later")
    uid = (branch.get(kind, record_id) or {}).get("uid")
    write(branch, None, [Change(kind, {"id": record_id, **values}, uid)], Origin.API)


@pytest.fixture
def expansion():
    create("weapon", "axe")
    create("weapon", "club")
    create("build", "axeman", weapon_id="axe")
    publish(Draft(), None, "")
    create("weapon", "pike")
    update("build", "axeman", weapon_id="pike")
    delete("weapon", "axe")
    update("weapon", "club", id="axe")
    create("build", "trial", weapon_id="pike", is_test=True)


def test_what_cannot_stay_goes_too_and_a_merge_brings_it_all_back(expansion):
    update("wheel", "default_top", spin_hp_max=123)
    before = digest()
    move("weapon.pike")
    assert [change.entry["id"] for change in unpublished_changes(Draft())] == ["default_top"]
    assert digest("later") == before and not Draft().get("build", "trial")
    merge_branch(open_draft("later"), None)
    assert digest() == before


@pytest.mark.parametrize("sides", [(None, "later"), ("later", None)])
def test_either_side_can_be_undone(expansion, sides):
    before = digest()
    move("weapon.pike")
    for side in sides:
        draft = open_draft(side)
        batch = draft.batches.get(origin=Origin.MOVE, branch=draft.branch)
        undo(None, batch, reversal_of(draft, None, batch))
        digest("later")  # Raises if a reference dangles.
        if side is None:
            assert digest() == digest("later") == before
    assert digest() == before


def test_the_authors_stay_the_authors():
    ann, bob = (User.objects.create(username=name, role="designer") for name in ("ann", "bob"))
    uid = saved("weapon", "basic_blade")["uid"]
    write(Draft(), bob, [Change("weapon", {"base_damage": 8}, uid)], Origin.FORM)
    publish(Draft(), None, "")
    write(Draft(), ann, [Change("weapon", {"base_damage": 9}, uid)], Origin.FORM)
    move("weapon.basic_blade")
    assert list(authors_of(open_draft("later"))) == [ann]


@pytest.mark.parametrize("own", [("weapon", "pike", {"base_damage": 3}), ("build", "pikeman", {"weapon_id": "pike"})])
def test_a_branch_that_built_on_the_changes_reads_the_same_and_merges_without_a_clash(own):
    create("weapon", "pike")
    update("weapon", "basic_blade", base_damage=8)
    create_branch(Draft(), None, "later")
    edit_in_branch(*own[:2], **own[2])
    edit_in_branch("weapon", "basic_blade", base_damage=9)
    before, edit = digest("later"), last_edit(open_draft("later"))
    move("weapon.pike", "weapon.basic_blade")
    assert digest() == released_catalogue().digest and digest("later") == before
    assert last_edit(open_draft("later")) > edit
    merge_branch(open_draft("later"), None)
    assert digest() == before


def test_a_clash_with_the_branch_moves_nothing():
    create_branch(Draft(), None, "later")
    edit_in_branch("weapon", "basic_blade", base_damage=9)
    update("weapon", "basic_blade", base_damage=8)
    with pytest.raises(Refused, match="base_damage"):
        move("weapon.basic_blade")
    assert saved("weapon", "basic_blade")["base_damage"] == 8


def test_a_bad_name_moves_nothing():
    create("weapon", "pike")
    with pytest.raises(Invalid, match="cannot name"):
        move("weapon.pike", name="no way")
    assert Draft().get("weapon", "pike") and not Branch.objects.exists()
