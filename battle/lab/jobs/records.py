"""What a job's row holds: its study and the frozen content that it fights with."""

import zlib
from datetime import datetime
from functools import lru_cache

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import User
from accounts.players.signals import tidying
from battle.lab.jobs.fingerprint import CODE_FINGERPRINT
from battle.lab.jobs.rounds import Runnable
from battle.lab.jobs.tasks import Content
from battle.models import Job
from battle.models.jobs import UNFINISHED
from battle.previews.guests import WithGuests
from battle.simulator import ENGINE_VERSION
from workshop.content.catalogue import Library
from workshop.models import Branch
from workshop.store.draft import Draft

RECENT_REPORTS = 200
# Somebody waits for this. The usual level takes over twice as long, to save a fifth.
QUICKLY = 3


def jobs() -> QuerySet[Job]:
    return Job.objects.defer("catalogue", "release_catalogue").order_by("-pk")


def new_job(draft: Draft, study: Runnable, user: User | None, part: Library | None = None) -> tuple[Job, Content]:
    """An unsaved job on the draft or branch as it is now, or on the part of it that will ship. Raises Invalid."""
    stamp, content = draft.at_one_moment(lambda: (draft.stamp, study.prepare(WithGuests(part or draft))))
    subject = study.subject(content)
    job = Job(
        kind=study.key,
        settings=study.stored_settings(),
        subject=subject and {name: subject[name] for name in ("id", "name", "name_zh")},
        user=user,
        branch=draft.branch,
        branch_name=draft.branch.name if draft.branch else "",
        against_branch_id=content.baseline_branch,
        engine_version=ENGINE_VERSION,
        code_fingerprint=CODE_FINGERPRINT,
        draft_stamp=stamp.uuid,
        catalogue=zlib.compress(content.draft.to_json(), QUICKLY),
        digest=content.draft.digest,
        release_number=content.release_number,
        release_catalogue=zlib.compress(content.baseline.to_json(), QUICKLY),
        duels_stopped=0,
    )
    return job, content


def save_new(job: Job) -> None:
    """Either of its branches may have been deleted while it was prepared, or while a command ran it."""
    with transaction.atomic():
        standing = Branch.objects.select_for_update().in_bulk([job.branch_id, job.against_branch_id])
        job.branch, job.against_branch = standing.get(job.branch_id), standing.get(job.against_branch_id)
        job.save()


def content_of(job: Job) -> Content:
    return _stored_content(job.pk, job.digest, job.created_at)


@lru_cache(maxsize=4)
def _stored_content(job_id: int, digest: str, created_at: datetime) -> Content:
    job = Job.objects.only("catalogue", "release_catalogue", "release_number", "against_branch").get(pk=job_id)
    return Content(job.frozen_draft(), job.frozen_baseline(), job.release_number, job.against_branch_id)


@receiver(tidying)
def forget_old_reports(**signal: object) -> None:
    expendable = jobs().filter(kept=False).exclude(status__in=UNFINISHED)
    if newest_to_go := expendable.values_list("pk", flat=True)[RECENT_REPORTS : RECENT_REPORTS + 1]:
        expendable.filter(pk__lte=newest_to_go[0]).only("pk").delete()
