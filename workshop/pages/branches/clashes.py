"""The two sides of a merge's clash, as the page offers them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop.content.diff import RecordChange
from workshop.pages.branches.pictures import FieldPicture, ShownChange, both_sides
from workshop.store.branches.catching_up import in_draft
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import ClashKind, MergeClash, Winner
from workshop.store.branches.records import touched_records
from workshop.store.history.revisions import targets_of

OUTCOMES: dict[ClashKind, tuple[StrOrPromise, StrOrPromise]] = {
    ClashKind.DELETED_IN_DRAFT: (
        _("It stays deleted, and nothing from the branch uses it."),
        _("It comes back, as the branch has it."),
    ),
    ClashKind.DELETED_IN_BRANCH: (_("It stays, as the draft has it."), _("It is deleted.")),
    ClashKind.NEWLY_USED: (
        _("It stays, as the draft has it."),
        _("It cannot be deleted while it is used. Change what uses it first."),
    ),
    ClashKind.KEY_TAKEN: (_("The other record keeps it."), _("This record keeps it.")),
}
"""If the draft wins, and if the branch does."""


@dataclass(frozen=True)
class ClashSide:
    winner: Winner
    text: StrOrPromise
    picture: FieldPicture | None = None
    edits: ShownChange | None = None
    """What this side did to a record that the other deleted."""
    is_possible: bool = True


def with_sides(draft: BranchDraft, clashes: Sequence[MergeClash]) -> list[tuple[MergeClash, list[ClashSide]]]:
    edits = _edits_of_the_deleted(draft, [clash for clash in clashes if not clash.field])
    return [(clash, _sides(clash, None if clash.field else edits.get(clash.uid))) for clash in clashes]


def _sides(clash: MergeClash, edits: ShownChange | None) -> list[ClashSide]:
    if field := clash.difference:
        pictures = both_sides(clash.kind, field, clash.entry, clash.entry)
        return [
            ClashSide(Winner.DRAFT, f"{field.old} {field.unit}", pictures[0] if pictures else None),
            ClashSide(Winner.BRANCH, f"{field.new} {field.unit}", pictures[1] if pictures else None),
        ]
    theirs, ours = OUTCOMES[clash.what]
    if clash.what is ClashKind.DELETED_IN_DRAFT:
        return [ClashSide(Winner.DRAFT, theirs), ClashSide(Winner.BRANCH, ours, edits=edits)]
    is_possible = clash.what is not ClashKind.NEWLY_USED
    return [ClashSide(Winner.DRAFT, theirs, edits=edits), ClashSide(Winner.BRANCH, ours, is_possible=is_possible)]


def _edits_of_the_deleted(draft: BranchDraft, clashes: Sequence[MergeClash]) -> dict[str, ShownChange]:
    records = touched_records(draft.branch, {clash.uid for clash in clashes})
    theirs = in_draft(draft.below, records.values())
    changes = [
        RecordChange(clash.kind, clash.uid, record.base, theirs.get(clash.uid) or record.values, {})
        for clash in clashes
        if (record := records.get(clash.uid)) and record.base
    ]
    targets = {**targets_of(draft.below, changes), **targets_of(draft, changes)}
    return {change.uid: ShownChange(replace(change, targets=targets)) for change in changes}
