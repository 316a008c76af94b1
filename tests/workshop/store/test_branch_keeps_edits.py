"""What a branch has touched stays its own, whichever values the draft passes through."""

import pytest

from tests.branching import Editing, cells, start
from workshop.models import Origin
from workshop.store.branches.approvals import set_needs_approval
from workshop.store.branches.merging import MergePlan, Winner, changes_of_branch, merge_branch
from workshop.store.branches.names import NameTaken, branch_named
from workshop.store.history.restoring import reversal_of, undo
from workshop.store.writing import Refused

DRAFT = Editing()


@pytest.fixture
def branch(db):
    DRAFT.create("wheel", "spare", price=1)
    return start("fire", None)


def price(side):
    return (side.draft.get("wheel", "spare") or {}).get("price")


def undo_last(side):
    batch = side.draft.batches.filter(branch=side.row).exclude(origin=Origin.DRAFT).latest("pk")
    undo(None, batch, reversal_of(side.draft, None, batch))


def test_an_edit_outlives_an_equal_one_that_is_merged_and_undone(branch):
    other = start("ice", None)
    for side in (branch, other):
        side.update("wheel", "spare", price=5)
    merge_branch(other.draft, None)
    assert changes_of_branch(branch.draft) == []
    undo_last(DRAFT)
    merge_branch(branch.draft, None)
    assert price(DRAFT) == 5


def test_a_deletion_outlives_the_drafts_own(branch):
    for side in (branch, DRAFT):
        side.delete("wheel", "spare")
    assert price(branch) is None
    undo_last(DRAFT)
    assert (price(DRAFT), price(branch)) == (1, None)


def test_a_record_that_both_deleted_can_come_back_in_the_branch(branch):
    for side in (branch, DRAFT):
        side.delete("wheel", "spare")
    undo_last(branch)
    merge_branch(branch.draft, None)
    assert price(DRAFT) == 1


@pytest.mark.parametrize("drafts", [2, 3, None])
@pytest.mark.parametrize("way_back", ["undo", "typing"])
def test_an_undo_uncovers_the_draft_but_typing_the_old_value_is_an_edit(branch, drafts, way_back):
    branch.update("wheel", "spare", price=2)
    if drafts:
        DRAFT.update("wheel", "spare", price=drafts)
    else:
        DRAFT.delete("wheel", "spare")
    if way_back == "undo":
        undo_last(branch)
    else:
        branch.update("wheel", "spare", price=1)
    expected = drafts if way_back == "undo" else 1
    assert price(branch) == expected
    assert bool(MergePlan(branch.draft).clashes) == (way_back == "typing" and drafts != 2)
    merge_branch(branch.draft, None, Winner.BRANCH)
    assert price(DRAFT) == expected


def test_building_on_a_value_that_both_have_is_no_clash(branch):
    for side in (branch, DRAFT):
        side.update("wheel", "spare", price=5)
    branch.update("wheel", "spare", price=6)
    merge_branch(branch.draft, None)
    assert price(DRAFT) == 6


def test_a_cell_that_both_painted_can_be_erased(branch):
    DRAFT.create("map", "yard")
    for side in (branch, DRAFT):
        side.update("map", "yard", placements=cells((1, 0)))
    branch.update("map", "yard", placements=[])
    merge_branch(branch.draft, None)
    assert DRAFT.draft.entry("map", "yard")["placements"] == []


def test_names_are_told_apart_alike_on_every_database(db):
    dotless, dotted, greek = (start(name, None).row for name in ("\u0131", "i", "ΟΔΟΣ"))
    assert [branch_named(name) for name in ("\u0131", "i", "οδος")] == [dotless, dotted, greek]
    for name in ("οδοσ", "İ"):
        with pytest.raises(NameTaken):
            start(name, None)


def test_a_refusal_of_the_whole_branch_names_no_place(branch):
    set_needs_approval(True)
    with pytest.raises(Refused, match=r"^A colleague must approve"):
        merge_branch(branch.draft, None)
