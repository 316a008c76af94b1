"""Puts a branch's changes into the draft, as one batch of the ordinary write function."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from workshop.content.diff import FieldChange, RecordChange, compare
from workshop.content.kinds import KINDS, Kind, rivals_of
from workshop.content.merging import ThreeWay, parts_of_record, record_of_parts
from workshop.models import Batch, BranchRecord, Origin
from workshop.specs import Referring, SpawnGroups, TraitList
from workshop.specs.text import title
from workshop.store.branches.approvals import authors_of, last_edit, require_approval
from workshop.store.branches.catching_up import in_draft
from workshop.store.branches.claims import UNIQUE_FIELDS, KeyClaims
from workshop.store.branches.closing import require_right_to_merge
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.people import followers_of, tell
from workshop.store.branches.records import touched_records
from workshop.store.history.revisions import newest_of
from workshop.store.snapshots import Stamp
from workshop.store.tables import Values
from workshop.store.translations import keep_sources
from workshop.store.writing import Cause, Change, Problem, Refused, writable, write


class Winner(StrEnum):
    BRANCH = "branch"
    DRAFT = "draft"


class ClashKind(StrEnum):
    FIELD = "field"
    """Both gave a field, or one of its cells or slots, different values."""
    DELETED_IN_DRAFT = "deleted_in_draft"
    """The branch has changed the record, or uses it."""
    DELETED_IN_BRANCH = "deleted_in_branch"
    """The draft has changed the record."""
    NEWLY_USED = "newly_used"
    """The branch deletes what the draft has begun to use. Only the draft can win this one."""
    KEY_TAKEN = "key_taken"
    """Each gave one id or status index to another record. Both records stay; the loser's gets a spare key."""


@dataclass
class MergeClash:
    what: ClashKind
    kind: Kind
    uid: str
    entry: Values
    """The record's values, for its id and names."""
    field: str
    message: str
    winner: Winner | None = None
    difference: FieldChange | None = None
    """For a field: from what the draft's side would leave to what the branch's would."""

    @property
    def key(self) -> str:
        """One id may clash twice: both sides renamed the record, and another record has the winning id."""
        return f"{self.uid}.{self.field}" + (".taken" if self.what is ClashKind.KEY_TAKEN else "")


def changes_of_branch(branch: BranchDraft) -> list[RecordChange]:
    """How the branch differs from the draft."""
    return branch.at_one_moment(lambda: compare(branch.below, branch, branch.touched_uids()))


class MergePlan:
    """`choices` are by `MergeClash.key`, and go before `prefer`. An open clash counts as won by the branch."""

    def __init__(
        self, branch: BranchDraft, prefer: Winner | None = None, choices: Mapping[str, Winner] | None = None
    ) -> None:
        self._branch, self._prefer, self._choices = branch, prefer, choices or {}
        self.stamp, self._records, self._theirs = branch.at_one_moment(self._read)
        self.clashes: list[MergeClash] = []
        self._result: dict[str, Values | None] = {
            uid: self._outcome(uid, record) for uid, record in self._records.items()
        }
        self._kinds = {uid: KINDS[record.kind] for uid, record in self._records.items()}
        self._settle_deletions()
        for name in UNIQUE_FIELDS:
            self._settle_keys(name)

    def _read(self) -> tuple[Stamp, dict[str, BranchRecord], dict[str, Values]]:
        stamp, records = self._branch.stamp, touched_records(self._branch.branch)
        return stamp, records, in_draft(self._branch.below, records.values())

    def _clash(self, what: ClashKind, uid: str, field: str, message: str) -> MergeClash:
        record = self._records[uid]
        clash = MergeClash(what, KINDS[record.kind], uid, record.values or self._theirs[uid], field, message)
        clash.winner = self._choices.get(clash.key, self._prefer)
        if what is ClashKind.NEWLY_USED and clash.winner is Winner.BRANCH:
            clash.winner = None
        self.clashes.append(clash)
        return clash

    def _outcome(self, uid: str, record: BranchRecord) -> Values | None:
        ours: Values | None = record.values
        theirs = self._theirs.get(uid)
        if theirs is None:
            if ours is None or record.base is None:
                return ours
            if {**ours, **record.blocked} == record.base:
                return None  # Unless something needs it, which is settled later.
            message = _("The draft has deleted it, and the branch has changed it.")
            return None if self._clash(ClashKind.DELETED_IN_DRAFT, uid, "", message).winner is Winner.DRAFT else ours
        if ours is None or "deleted" in record.blocked:
            if theirs == record.base:
                return None
            message = _("The branch deletes it, and the draft has changed it since.")
            return theirs if self._clash(ClashKind.DELETED_IN_BRANCH, uid, "", message).winner is Winner.DRAFT else None
        if theirs == record.base:
            return ours
        merge = ThreeWay(kind := KINDS[record.kind], record.base, ours, theirs)
        ours_win, theirs_win = merge.merged(), merge.merged(frozenset(merge.clashing_fields))
        names_records = any(spec.name in merge.clashing_fields for spec in kind.references)
        targets = self._targets(kind, ours_win, theirs_win) if names_records else {}
        lost = set()
        for name in merge.clashing_fields:
            difference = FieldChange(kind.stored_specs[name], theirs_win[name], ours_win[name], targets)
            message = _("The draft has “%(draft)s”, and the branch “%(branch)s”.")
            clash = self._clash(
                ClashKind.FIELD, uid, name, message % {"draft": difference.old, "branch": difference.new}
            )
            clash.difference = difference
            if clash.winner is Winner.DRAFT:
                lost.add(name)
        return merge.merged(frozenset(lost))

    def _targets(self, kind: Kind, *sides: Values) -> dict[str, Values]:
        uids = {uid for side in sides for uid in kind.referenced(side)}
        found = {**newest_of(self._branch.below, uids), **newest_of(self._branch, uids)}
        return {uid: revision.values for uid, revision in found.items()}

    def _settle_deletions(self) -> None:
        """A record that is to go stays if something would still use it, unless the draft's deletion of it wins."""
        asked = {clash.uid: clash for clash in self.clashes if not clash.field}
        settled: set[str] = set()
        while used := {uid: users for uid, users in self._users_of_the_gone().items() if uid not in settled}:
            for uid, users in used.items():
                named = {"users": ", ".join(sorted(users.values())[:10])}
                if uid in self._theirs:
                    settled.add(uid)
                    if uid in asked:
                        self.clashes.remove(asked[uid])
                    message = _("The branch deletes it, and the draft has begun to use it: %(users)s.")
                    self._clash(ClashKind.NEWLY_USED, uid, "", message % named)
                    self._result[uid] = self._theirs[uid]
                    continue
                if uid not in asked:
                    message = _("The draft has deleted it, and the branch uses it: %(users)s.")
                    asked[uid] = self._clash(ClashKind.DELETED_IN_DRAFT, uid, "", message % named)
                if asked[uid].winner is Winner.DRAFT:
                    for user in users:
                        self._stop_using(user, uid)
                else:
                    self._result[uid] = self._records[uid].values

    def _users_of_the_gone(self) -> dict[str, dict[str, str]]:
        """For each record that is to go, the uid and id of whatever would then point at it."""
        users: dict[str, dict[str, str]] = defaultdict(dict)
        gone: dict[Kind, set[str]] = defaultdict(set)
        for uid, values in self._result.items():
            if values is None and uid in self._theirs:
                gone[self._kinds[uid]].add(uid)
            for target in self._kinds[uid].referenced(values):
                if values and self._result.get(target, values) is None:
                    users[target][uid] = values["id"]
        for kind, uids in gone.items():
            for use in self._branch.below.uses_of(kind, uids):
                if use.record["uid"] not in self._result:
                    users[use.target_uid][use.record["uid"]] = use.record["id"]
        return users

    def _stop_using(self, user: str, gone: str) -> None:
        """Each part that points at it becomes what the draft has there, or else empty, or else the default part."""
        kind, values = self._kinds[user], self._result[user]
        assert values is not None
        parts, theirs = parts_of_record(kind, values), self._theirs.get(user)
        fallback = parts_of_record(kind, theirs) if theirs else {}
        for (name, place), value in list(parts.items()):
            spec = kind.stored_specs[name]
            if isinstance(spec, SpawnGroups):
                parts[name, place] = [group for group in value if group["enemy"] != gone]
            elif isinstance(spec, TraitList):
                parts[name, place] = [uid for uid in value if uid != gone]
            elif isinstance(spec, Referring) and value == gone:
                parts[name, place] = fallback.get(
                    (name, place), None if place is not None else spec.converted(None, str)
                )
        self._result[user] = record_of_parts(kind, {part: v for part, v in parts.items() if v or part[1] is None})

    def _settle_keys(self, name: str) -> None:
        shown = {
            uid: record.values[name]
            for uid, record in self._records.items()
            if record.values and name in record.blocked
        }
        for uid, spare in shown.items():
            if (values := self._result[uid]) and values[name] == spare:
                self._result[uid] = {**values, name: self._records[uid].blocked[name]}
        keys = KeyClaims(self._branch.below, name, {uid: (self._kinds[uid], self._result[uid]) for uid in self._result})
        for uid, keeper in list(keys.losers()):
            if keeper not in self._result:
                self._take_in(keeper, rivals_of(self._kinds[uid].key))
            ours, rival, spare = self._result[uid] or {}, self._result[keeper] or {}, keys.spare(uid, shown.get(uid))
            if spare is None:
                continue  # The write function says that the key is taken.
            message = _("The draft has given “%(wanted)s” to “%(rival)s” too. The side that loses gets “%(spare)s”.")
            message %= {"wanted": ours[name], "rival": title(rival), "spare": spare}
            loser = uid if self._clash(ClashKind.KEY_TAKEN, uid, name, message).winner is Winner.DRAFT else keeper
            self._result[loser] = {**(ours if loser == uid else rival), name: spare}

    def _take_in(self, uid: str, kinds: tuple[Kind, ...]) -> None:
        """A record of the draft that the branch never touched."""
        for kind in kinds:
            for found in self._branch.below.stored(kind, [uid]):
                self._kinds[uid], self._theirs[uid], self._result[uid] = kind, found.values, found.values

    @cached_property
    def writes(self) -> list[Change]:
        changes = []
        for uid, values in self._result.items():
            kind, theirs = self._kinds[uid], self._theirs.get(uid)
            if values is None:
                changes += [Change(kind.key, uid=uid, delete=True)] if theirs else []
            elif values != theirs:
                # A required part that is left out takes its default.
                differing = {
                    name: value
                    for name, value in values.items()
                    if (theirs[name] != value if theirs else value is not None)
                }
                changes.append(Change(kind.key, writable(kind, differing), uid))
        return changes

    @property
    def open_clashes(self) -> list[Problem]:
        return [
            Problem(index, clash.kind.key, clash.entry["id"], clash.field, clash.message, Cause.CONFLICT)
            for index, clash in enumerate(self.clashes)
            if clash.winner is None
        ]


def merge_branch(
    branch: BranchDraft,
    user: User | None,
    prefer: Winner | None = None,
    choices: Mapping[str, Winner] | None = None,
    seen: int | None = None,
) -> Batch | None:
    """Closes the branch. Returns None if it changed nothing. Raises Refused or Invalid, and then nothing has happened.

    `seen` is the `stamp.batch` of the plan that the person looked at.
    """
    with transaction.atomic():
        branch.lock()
        require_right_to_merge(branch, user)
        require_approval(branch)
        plan = MergePlan(branch, prefer, choices)
        if seen is not None and branch.written_since(seen):
            raise Refused.outright(_("The branch changed while you were reading. Look it over and merge again."))
        if plan.open_clashes:
            raise Refused(plan.open_clashes)
        batch = write(branch.below, user, plan.writes, Origin.MERGE, label=branch.branch.name).batch
        if batch:
            batch.authors.set(authors_of(branch))
        tell(followers_of(branch.branch), user, branch.branch, gettext_lazy("%(name)s merged %(branch)s."))
        branch.branch.merged_at, branch.branch.merged_in = timezone.now(), batch
        branch.branch.save(update_fields=["merged_at", "merged_in"])
        branch.branch.approvals.exclude(last_edit=last_edit(branch)).delete()
        keep_sources(branch.revisions.filter(branch=branch.branch.pk))
        branch.branch.records.all().delete()
        branch.own_batches.delete()
    return batch
