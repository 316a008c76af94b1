from collections.abc import Iterable

from workshop.content.catalogue import Library
from workshop.content.diff import RecordChange, compare
from workshop.content.kinds import Kind
from workshop.store.branches.draft import BranchDraft


def changed_in_branch(library: Library, kind: Kind, uids: Iterable[str]) -> dict[str, RecordChange]:
    """By uid, how those among these records differ from the draft's. Outside a branch none do."""
    if not isinstance(library, BranchDraft):
        return {}
    touched = library.touched_uids()[kind.key].intersection(uids)
    changes = compare(library.below, library, {kind.key: touched}) if touched else []
    return {change.uid: change for change in changes}
