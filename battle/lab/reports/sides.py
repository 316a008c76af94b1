"""Which content a job ran on, and which it was compared with."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from battle.models import Job
from battle.previews.contents import DRAFT, RELEASE, content_label
from workshop.models import Branch
from workshop.store.draft import Draft
from workshop.store.opening import open_draft


@dataclass(frozen=True)
class JobSide:
    label: str
    branch: Branch | None
    """Only while it is open."""


def own_side(job: Job) -> JobSide:
    return JobSide(
        _("the ticked changes") if job.is_selection else content_label(job.branch_name or DRAFT), job.open_branch
    )


def other_side(job: Job) -> JobSide | None:
    branch = job.against_branch if job.against_branch and not job.against_branch.merged_at else None
    return JobSide(content_label(job.against, job.release_number), branch) if job.against else None


def other_side_was_edited(job: Job) -> bool:
    """Since the job began. A release never is, and a closed branch no longer matters."""
    branch = side.branch if (side := other_side(job)) else None
    if not branch and job.against != DRAFT:
        return False
    drafts = [open_draft(name) for name in {None, branch.name if branch else None}]
    return any(draft.batches.filter(created_at__gt=job.created_at).exists() for draft in drafts)


def involves_branch(job: Job) -> bool:
    return bool(job.branch_name) or job.against not in ("", DRAFT, RELEASE)


def loss_of(job: Job) -> str:
    """What became of its branch, if that is gone. A later one of the same name is another branch."""
    if not job.has_lost_branch:
        return ""
    message = _("Branch %(name)s has been merged.") if job.branch else _("Branch %(name)s has been deleted.")
    return message % {"name": job.branch_name}


def draft_of_job(job: Job) -> Draft:
    """Its branch, or the draft if it has none open."""
    return open_draft(job.branch_name if job.open_branch else None)
