"""Takes changes back out of the draft without losing what was done after them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from accounts.models import User
from workshop.content.diff import RecordChange, Values
from workshop.models import Origin
from workshop.store.draft import Draft, StoredRecord
from workshop.store.history.revisions import targets_of
from workshop.store.writing import Cause, Change, Refused, writable, write


@dataclass(frozen=True)
class Obstacle:
    """Why the draft cannot take one record back."""

    change: RecordChange
    message: str


class Reversal:
    """`writes` is what can be taken back. `later_edits` is the work that stands in the way, which is kept unless
    `overwrite` is set, and `obstacles` is what the draft would refuse either way.
    """

    def __init__(
        self, draft: Draft, user: User | None, changes: Sequence[RecordChange], *, overwrite: bool = False
    ) -> None:
        self.later_edits: list[RecordChange] = []
        self.obstacles: list[Obstacle] = []
        self.draft, self._overwrite = draft, overwrite
        self._targets: dict[str, Values] = {}
        rows = draft.stored_among((change.kind, change.uid) for change in changes)
        steps = [(change, step) for change in changes if (step := self._step(change, rows.get(change.uid)))]
        self._targets.update(targets_of(draft, self.later_edits))
        self.writes = self._possible(user, steps)

    @property
    def is_clean(self) -> bool:
        return not self.later_edits and not self.obstacles

    @property
    def token(self) -> str:
        """Stands for the later edits, so that a person overwrites only those that they were shown."""
        edits = sorted((edit.uid, str(edit.after)) for edit in self.later_edits)
        return hashlib.sha256(str(edits).encode()).hexdigest()

    def _step(self, change: RecordChange, row: StoredRecord | None) -> Change | None:
        kind, uid, before, after = change.kind, change.uid, change.before, change.after
        if row is None:
            if before is None or (after is not None and self._yields(change, after, None)):
                return None
            return Change(kind.key, writable(kind, before), uid)
        if after is None:
            return None
        changed_since = [name for name in kind.stored_specs if row.values[name] != after[name]]
        if before is None:
            if changed_since and self._yields(change, after, row.values):
                return None
            return Change(kind.key, uid=uid, version=row.version, delete=True)
        values = {
            name: before[name] for name in kind.stored_specs if before[name] not in (after[name], row.values[name])
        }
        clashing = {name: row.values[name] for name in changed_since if name in values}
        if clashing and self._yields(change, after, {**after, **clashing}):
            values = {name: value for name, value in values.items() if name not in clashing}
        return Change(kind.key, writable(kind, values), uid, row.version) if values else None

    def _yields(self, change: RecordChange, then: Values, now: Values | None) -> bool:
        """Notes a later edit, and says whether it stays."""
        self.later_edits.append(RecordChange(change.kind, change.uid, then, now, self._targets))
        return not self._overwrite

    def _possible(self, user: User | None, steps: list[tuple[RecordChange, Change]]) -> list[Change]:
        """Drops what the draft refuses, again and again, since a record that stays may hold others in place."""
        while True:
            writes = [step for _change, step in steps]
            try:
                write(self.draft, user, writes, Origin.UNDO, dry_run=True)
            except Refused as refusal:
                if refusal.status == Cause.FORBIDDEN:
                    raise
                refused = {problem.index: problem.message for problem in refusal.problems}
                self.obstacles += [Obstacle(steps[index][0], message) for index, message in refused.items()]
                steps = [step for index, step in enumerate(steps) if index not in refused]
            else:
                return writes
