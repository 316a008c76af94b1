"""Writes a report's finding to a draft that may have moved on since."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from battle.lab.jobs.records import content_of
from battle.lab.reports.finds import found_builds
from battle.lab.reports.sides import loss_of, own_side
from battle.lab.reports.successors import Deleted, Successors
from battle.lab.studies import study_of
from battle.lab.studies.base import pick
from battle.lab.studies.meta.exploits import LIMITS
from battle.lab.studies.searching.study import SearchingStudy
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.varying import VaryingStudy
from battle.models import Job, JobStatus
from battle.previews.guests import is_guest
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS
from workshop.models import Origin
from workshop.specs import Invalid
from workshop.specs.text import title
from workshop.store.draft import Draft
from workshop.store.writing import Cause, Change, ChangeResult, Problem, Refused, write

CHANGES_LISTED = 8


def apply(job: Job, user: User, choice: int, draft: Draft, *, force: bool = False) -> ChangeResult:
    """`force` accepts a finding that was measured on other numbers than the draft's. Raises Invalid or Refused."""
    check_applicable(job, draft)
    assert job.result is not None
    study, successors = study_of(job), Successors(content_of(job).draft, draft)
    if isinstance(study, SearchingStudy):
        change = _new_build(pick(found_builds(job.result), choice)["loadout"], successors)
    elif isinstance(study, VaryingStudy):
        change = FieldInDraft(job, successors).change_to(study.finding(job.result, choice), force=force)
    else:
        raise Invalid(_("This report has nothing to apply."))
    return write(draft, user, [change], Origin.LAB, label=label_of(job)).outcomes[0]


def check_applicable(job: Job, draft: Draft) -> None:
    if job.status != JobStatus.DONE or job.result is None:
        raise Invalid(_("Only a finished report can be applied."))
    if loss := loss_of(job):
        raise Invalid(loss + " " + _("Its reports can no longer be applied. Run the study again in the draft."))
    if draft.branch != job.branch:
        raise Invalid(_("This report ran on %(content)s, and applies only there.") % {"content": own_side(job).label})


def label_of(job: Job) -> str:
    return f"#{job.pk}"


def _new_build(loadout: Entry, successors: Successors) -> Change:
    values = {name: successors.value(KINDS["build"].specs[name], value) for name, value in loadout.items()}
    number = 1
    while successors.draft.get("build", f"lab_find_{number}"):
        number += 1
    names = {"id": f"lab_find_{number}", "name": f"Lab Find {number}", "name_zh": f"实验室发现 {number}"}
    return Change("build", {**names, **values, "is_test": True})


class FieldInDraft:
    """The field that a report varied, and whether the report still speaks for it."""

    def __init__(self, job: Job, successors: Successors, path: str = "") -> None:
        self.job, self.successors = job, successors
        self.varied = varied = Varied.at(successors.frozen, path or job.settings["vary"])
        self.saved = next(iter(successors.draft.versioned(varied.kind, [varied.entry["uid"]])), None)

    @property
    def id(self) -> str:
        return str((self.saved or self.varied.entry)["id"])

    def holds(self, value: Any) -> bool:
        spec = self.varied.spec
        with suppress(Deleted):
            return self.saved is not None and self.saved[spec.name] == self.successors.value(spec, value)
        return False

    @cached_property
    def obstacle(self) -> str:
        """Why it cannot be applied without undoing somebody's work, or at all."""
        if is_guest(self.varied.entry["id"]):
            return _("This build is not one of the team's records, so nothing can be applied to it.")
        if self.saved is None:
            return str(Deleted(self.varied.entry))
        if self.holds(self.varied.value) or self._was_last_set_from_here():
            return ""
        value = self.varied.named(self.saved[self.varied.spec.name], self.successors.draft)
        return _("It has become %(value)s since the report was made. Run the study again.") % {"value": value}

    def _was_last_set_from_here(self) -> bool:
        edits = self.successors.draft.revisions.filter(
            record_uid=self.varied.entry["uid"], before__has_key=self.varied.spec.name
        )
        last = edits.order_by("version").values_list("batch__origin", "batch__label").last()
        return last == (Origin.LAB, label_of(self.job))

    @cached_property
    def other_changes(self) -> list[str]:
        return changes_besides(self.successors, [self.varied])

    def change_to(self, value: Any, *, force: bool) -> Change:
        kind, spec, entry = self.varied.kind, self.varied.spec, self.varied.entry
        refusal = ""
        if not self.holds(value):
            refusal = self.obstacle or ("" if force else staleness(self.other_changes))
        if refusal or self.saved is None:
            raise Refused([Problem(0, kind.key, self.id, spec.name, refusal, Cause.CONFLICT)])
        return Change(kind.key, {spec.name: self.successors.value(spec, value)}, entry["uid"], self.saved["version"])


def changes_besides(successors: Successors, varied: list[Varied], *, for_meta: bool = False) -> list[str]:
    """What else would make the report's duels go differently today. The meta also turns on what players may build."""
    own, lines = {(one.entry["uid"], one.spec.name) for one in varied}, []
    for change in successors.changes(ITEM_KINDS if for_meta else ()):
        if not change.fields:
            lines.append(f"{title(change.entry)}: {change.action.label}")
        fields = [
            field for field in change.fields_in_use if field.spec.gameplay or (for_meta and field.spec.name in LIMITS)
        ]
        lines += [f"{title(change.entry)} · {field}" for field in fields if (change.uid, field.spec.name) not in own]
    return lines if len(lines) <= CHANGES_LISTED else [*lines[:CHANGES_LISTED], "…"]


def staleness(changes: list[str]) -> str:
    message = _("These changed after the report was made: %(changes)s. Run the study again, or apply it anyway.")
    return message % {"changes": "; ".join(changes)} if changes else ""
