"""Works out what a batch would do to the draft, and why it may not."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from itertools import filterfalse
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS, Kind
from workshop.models import Action
from workshop.specs import Invalid, UploadHash
from workshop.specs.references import StatusRef, with_statuses
from workshop.store.draft import Draft, StoredRecord
from workshop.store.results import ChangeResult
from workshop.store.tables import among
from workshop.store.writing.changes import Cause, Change, Problem
from workshop.store.writing.integrity import integrity_problems
from workshop.store.writing.keys import Keys, present_defaults

Arriving = Collection[tuple[type[UploadHash], str]]


class Plan:
    """Creating one reads each value. `settle` then needs the database, and the lock if the result is to be kept."""

    def __init__(
        self, draft: Draft, user: User | None, changes: Sequence[Change], *, merge: bool, arriving: Arriving
    ) -> None:
        self.draft = draft
        self.user, self.changes, self.merge, self.arriving = user, changes, merge, arriving
        self.problems: list[Problem] = []
        self.outcomes: list[ChangeResult] = []
        self.rows: dict[str, StoredRecord] = {}
        self.parsed = [self._parse(index, change) for index, change in enumerate(changes)]

    def settle(self) -> None:
        self._load()
        uids = [change.uid or str(uuid.uuid4()) for change in self.changes]
        kinds = [KINDS[change.kind] for change in self.changes]
        defaults = cache(lambda kind: present_defaults(self.draft, kind))
        wanted = [
            values if uid in self.rows else {**defaults(kind), **values}
            for kind, uid, values in zip(kinds, uids, self.parsed, strict=True)
        ]
        keys = Keys(self.draft, zip(kinds, wanted, strict=True))
        for change, kind, uid, values in zip(self.changes, kinds, uids, wanted, strict=True):
            if change.delete:
                keys.remove(uid)
            elif kind.ref_key in values:
                keys.add(kind, values[kind.ref_key], uid)
        seen = set()
        for index, (kind, uid, values) in enumerate(zip(kinds, uids, wanted, strict=True)):
            if uid in seen:
                self._refuse(index, "id", _("This record appears twice."))
            elif outcome := self._outcome(index, kind, uid, self._resolve(index, kind, uid, values, keys)):
                self._check(outcome)
                if outcome.action:
                    outcome.earlier_version = outcome.version - 1
                    outcome.version = max(outcome.version, self.changes[index].lowest_version)
                self.outcomes.append(outcome)
            seen.add(uid)
        self.problems += filterfalse(self._awaits_upload, integrity_problems(self.draft, self.outcomes))
        for problem in self.problems:
            if row := self.rows.get(uids[problem.index]):
                problem.id = row.values["id"]
        self.problems.sort(key=lambda problem: problem.index)

    @cached_property
    def _statuses(self) -> list[Entry]:
        return self.draft.every("status")

    def _awaits_upload(self, problem: Problem) -> bool:
        spec = KINDS[problem.kind].specs.get(problem.field)
        return isinstance(spec, UploadHash) and (type(spec), self.parsed[problem.index].get(spec.name)) in self.arriving

    def _refuse(
        self,
        index: int,
        name: str,
        message: str,
        cause: Cause = Cause.INVALID,
        clash: tuple[Any, Any] | None = None,
    ) -> None:
        change = self.changes[index]
        record_id = str(change.values.get("id", ""))[:64].encode(errors="replace").decode()
        self.problems.append(Problem(index, change.kind, record_id, name, message, cause, clash))

    def _parse(self, index: int, change: Change) -> dict[str, Any]:
        kind, values = KINDS[change.kind], {}
        for name, raw in change.values.items():
            try:
                spec = kind.stored_specs.get(name) or kind.spec_named(name)
                if isinstance(spec, StatusRef) and isinstance(raw, str):
                    spec = with_statuses(spec, self._statuses)
                values[spec.name] = spec.parse(raw)
            except Invalid as error:
                self._refuse(index, name, str(error))
        return values

    def _load(self) -> None:
        named = [(KINDS[change.kind], change.uid) for change in self.changes if change.uid]
        self.rows = self.draft.stored_among(named)
        absent = [uid for _kind, uid in named if uid not in self.rows]
        self.last_versions = {
            str(uid): (kind, version)
            for piece in among(self.draft.revisions, "record_uid", absent)
            for uid, kind, version in piece.values_list("record_uid", "kind").annotate(Max("version"))
        }
        stale = defaultdict(list)
        for change in self.changes:
            if (row := self.rows.get(change.uid or "")) and change.version and 0 < change.version < row.version:
                stale[change.version].append(row.uid)
        self.bases = {
            str(uid): values
            for version, wanted in stale.items()
            for piece in among(self.draft.revisions.filter(version=version), "record_uid", wanted)
            for uid, values in piece.values_list("record_uid", "values")
        }

    def _resolve(self, index: int, kind: Kind, uid: str, values: dict[str, Any], keys: Keys) -> dict[str, Any]:
        for spec in kind.references:
            if spec.name in values:
                try:
                    values[spec.name] = keys.stored(spec, values[spec.name])
                except Invalid as error:
                    # An editor that sends back what it loaded is not at fault if a target was renamed meanwhile.
                    loaded = self._as_loaded(index, uid)
                    if spec.name not in loaded or not keys.once_meant(spec, values[spec.name], loaded[spec.name]):
                        self._refuse(index, spec.name, str(error))
                    del values[spec.name]
        return values

    def _as_loaded(self, index: int, uid: str) -> dict[str, Any]:
        row = self.rows.get(uid)
        return row.values if row and row.version == self.changes[index].version else self.bases.get(uid, {})

    def _outcome(self, index: int, kind: Kind, uid: str, values: dict[str, Any]) -> ChangeResult | None:
        change, row = self.changes[index], self.rows.get(uid)
        if row is None:
            if change.delete or (change.uid and change.version is not None):
                self._refuse(index, "", _("Someone has deleted this record."), Cause.CONFLICT)
                return None
            if "id" not in change.values:
                self._refuse(index, "id", _("A new record needs an id."))
            owner, last_version = self.last_versions.get(uid, (kind.key, 0))
            if owner != kind.key:
                self._refuse(index, "uid", _("This uid belongs to a record of another kind."))
            return ChangeResult(index, kind, uid, last_version + 1, Action.CREATE, values, {})
        if change.version not in (None, row.version):
            if change.delete or not self.merge or uid not in self.bases:
                message = _("The record is now at version %(version)d. Read it again.") % {"version": row.version}
                self._refuse(index, "version", message, Cause.CONFLICT)
                return None
            values = self._merged(index, kind, values, {**row.values, **self.bases[uid]}, row.values)
        if change.delete:
            return ChangeResult(index, kind, uid, row.version + 1, Action.DELETE, row.values, {})
        before = {name: row.values[name] for name, value in values.items() if value != row.values[name]}
        if not before:
            return ChangeResult(index, kind, uid, row.version, None, row.values, {})
        return ChangeResult(index, kind, uid, row.version + 1, Action.UPDATE, {**row.values, **values}, before)

    def _merged(
        self, index: int, kind: Kind, values: dict[str, Any], base: dict[str, Any], saved: dict[str, Any]
    ) -> dict[str, Any]:
        mine = {name: value for name, value in values.items() if value != base[name]}
        for name, value in mine.items():
            if saved[name] not in (base[name], value):
                theirs, own = (
                    side[name] for side in self.draft.with_public_keys(kind, [{name: saved[name]}, {name: value}])
                )
                spec = with_statuses(kind.stored_specs[name], self._statuses)
                message = _("Someone saved %(theirs)s meanwhile; yours is %(mine)s.") % {
                    "theirs": f"“{spec.shown(theirs)}”",
                    "mine": f"“{spec.shown(own)}”",
                }
                self._refuse(index, name, message, Cause.CONFLICT, (theirs, own))
        return mine

    def _check(self, outcome: ChangeResult) -> None:
        if outcome.action in (Action.CREATE, Action.UPDATE):
            for name, message in outcome.kind.model.problems(outcome.values):
                self._refuse(outcome.index, name, message)
        if self.user is None or self.user.is_designer or outcome.action is None:
            return
        specs = outcome.kind.stored_specs
        beyond_art = [name for name in outcome.before if not specs[name].section.art]
        if not self.user.is_team or outcome.action != Action.UPDATE or beyond_art:
            name = next(iter(beyond_art), "")
            self._refuse(outcome.index, name, _("Only a designer may change this."), Cause.FORBIDDEN)
