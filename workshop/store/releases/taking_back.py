"""Changes as players see them, put as the draft must take them back. Only test builds make the two differ."""

from collections.abc import Sequence
from dataclasses import replace

from workshop.content.diff import RecordChange
from workshop.content.kinds import KINDS
from workshop.store.draft import Draft
from workshop.store.tables import among


def as_made_in_draft(draft: Draft, changes: Sequence[RecordChange], *, published: bool) -> list[RecordChange]:
    """To players, marking a build as a test deletes it, and unmarking one adds it. Either is taken back by the mark.

    A test build that has changed since a `published` marking stays one, so that nobody ships it unawares.
    """
    builds = [change for change in changes if change.kind.key == "build"]
    left = draft.stored(KINDS["build"], [change.uid for change in builds if change.after is None])
    tests = {found.uid: found.values for found in left if found.values["is_test"]}
    marked = draft.revisions.filter(kind="build", values__is_test=True)
    pieces = among(marked, "record_uid", [change.uid for change in builds if change.before is None])
    former_tests = {str(uid) for piece in pieces for uid in piece.values_list("record_uid", flat=True)}

    def as_made(change: RecordChange) -> RecordChange:
        if change.uid in former_tests:
            return replace(change, before={**change.entry, "is_test": True})
        if change.uid in tests:
            now = {**tests[change.uid], "uid": change.uid}
            if not published or now == {**change.entry, "is_test": True}:
                return replace(change, after=now)
        return change

    return [as_made(change) for change in changes]
