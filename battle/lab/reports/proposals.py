"""Tune's proposal: what has become of its fields, and writing it to a new branch."""

from collections import defaultdict
from functools import cached_property
from itertools import count
from typing import Any

from django.db import transaction
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from accounts.players.phrases import phrase
from battle.lab.jobs.records import content_of
from battle.lab.reports.applying import FieldInDraft, changes_besides, check_applicable, label_of, staleness
from battle.lab.reports.successors import Successors
from battle.lab.studies.tuning.proposal import reason_of, verdict_of
from battle.models import Job
from workshop.models import Batch, Branch, Origin
from workshop.specs import Invalid
from workshop.store.branches.comments import explain
from workshop.store.branches.copying import branch_off
from workshop.store.branches.names import open_branches
from workshop.store.draft import Draft
from workshop.store.writing import Cause, Change, Problem, Refused, write

STALE = gettext_lazy("Other numbers changed after this was measured, so its scores may no longer hold.")


class Proposal:
    def __init__(self, job: Job, successors: Successors) -> None:
        self.job, self.successors = job, successors
        self.is_for_meta: bool = job.settings.get("meta", False)
        changes = job.result["changes"] if job.result else []
        self.changes = [(change, FieldInDraft(job, successors, change["path"])) for change in changes]

    @cached_property
    def branch(self) -> Branch | None:
        """The latest that it was written to, of those that are open."""
        batches = Batch.objects.filter(origin=Origin.LAB, label=label_of(self.job), branch__in=open_branches())
        return open_branches().filter(pk__in=batches.values("branch")).order_by("pk").last()

    @property
    def is_applied(self) -> bool:
        """Where the study ran, as after a merge."""
        return bool(self.changes) and all(field.holds(change["after"]) for change, field in self.changes)

    @cached_property
    def obstacles(self) -> list[Problem]:
        return [
            Problem(place, field.varied.kind.key, field.id, field.varied.spec.name, field.obstacle, Cause.CONFLICT)
            for place, (change, field) in enumerate(self.changes)
            if not field.holds(change["after"]) and field.obstacle
        ]

    @cached_property
    def other_changes(self) -> list[str]:
        own = [field.varied for _change, field in self.changes]
        return changes_besides(self.successors, own, for_meta=self.is_for_meta)

    @cached_property
    def suggested_name(self) -> str:
        taken = {name.casefold() for name in open_branches().values_list("name", flat=True)}
        names = (f"tune-{self.job.pk}" + (f"-{number}" if number > 1 else "") for number in count(1))
        return next(name for name in names if name not in taken)

    def write_to(self, name: str, user: User | None, *, force: bool) -> Branch:
        """The caller holds the lock."""
        assert self.job.result is not None
        if self.obstacles:
            raise Refused(self.obstacles)
        if self.other_changes and not force:
            raise Refused([Problem(0, "", "", "", staleness(self.other_changes), Cause.CONFLICT)])
        records: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
        for change, field in self.changes:
            records[field.varied.kind.key, field.varied.entry["uid"]][field.varied.spec.name] = change["after"]
        edits = [Change(kind, values, uid) for (kind, uid), values in records.items()]
        new = branch_off(self.successors.draft, user, name)
        written = {one.uid: one for one in write(new, user, edits, Origin.LAB, label=label_of(self.job)).outcomes}
        summary = [phrase(gettext_lazy("From Tune's report %(number)s."), number=label_of(self.job))]
        if self.job.branch_name:
            summary.append(phrase(gettext_lazy("It starts from branch %(name)s."), name=self.job.branch_name))
        summary.append(verdict_of(self.job.result, self.job.settings))
        explain(new.branch, summary + [phrase(STALE)] * bool(self.other_changes))
        for change, field in self.changes:
            reason = reason_of(change, self.successors.frozen)
            explain(new.branch, reason, written[field.varied.entry["uid"]], field.varied.spec.name)
        return new.branch


def propose(job: Job, user: User | None, draft: Draft, name: str | None, *, force: bool = False) -> Branch:
    """Starts a branch with the report's changes, once however often it is asked. Raises Invalid or Refused."""
    check_applicable(job, draft)
    with transaction.atomic():
        draft.lock()
        proposal = Proposal(job, Successors(content_of(job).draft, draft))
        if proposal.branch and name in (None, proposal.branch.name):
            return proposal.branch
        if proposal.is_applied:
            raise Invalid(gettext("These changes have been made already."))
        return proposal.write_to(proposal.suggested_name if name is None else name, user, force=force)
