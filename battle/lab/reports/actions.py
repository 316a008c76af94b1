"""What the team can do with a job, from a page or the API alike."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import User
from battle.lab.jobs.chunks import end_job
from battle.models import Job, JobStatus


def may_manage(job: Job, user: User) -> bool:
    return job.user_id == user.pk or user.is_designer


def _check_manager(job: Job, user: User) -> None:
    if not may_manage(job, user):
        raise PermissionDenied(_("Only a designer, or whoever started it, can do that to a report."))


def cancel(job: Job, user: User) -> None:
    """The partial result stays."""
    _check_manager(job, user)
    end_job(job.pk, JobStatus.CANCELLED)


def keep(job: Job, user: User, kept: bool) -> None:
    _check_manager(job, user)
    Job.objects.filter(pk=job.pk).update(kept=kept)


def delete(job: Job, user: User) -> None:
    cancel(job, user)
    job.delete()
