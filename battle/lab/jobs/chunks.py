"""The life of a chunk in the database. Any step may be cut off or repeated without changing the job's numbers."""

import logging
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from battle.lab.jobs.fingerprint import CODE_FINGERPRINT
from battle.lab.jobs.interpreters import answer_of
from battle.lab.jobs.records import content_of, jobs
from battle.lab.jobs.resuming import round_of
from battle.lab.jobs.tasks import Abandoned, Meter, pack_task, unpack_task
from battle.models import Chunk, Job, JobStatus
from battle.models.jobs import UNFINISHED
from battle.simulator import ENGINE_VERSION

LEASE = timedelta(seconds=10)
MOST_ATTEMPTS = 5

logger = logging.getLogger(__name__)


def unclaimed() -> QuerySet[Chunk]:
    # Leases go by the database's clock, which every machine shares.
    return Chunk.objects.filter(Q(leased_until=None) | Q(leased_until__lt=Now()), done=False)


def renew_leases(chunk_ids: Collection[int]) -> None:
    Chunk.objects.filter(pk__in=chunk_ids, leased_until__isnull=False).update(leased_until=Now() + LEASE)


def claim(chunk_id: int) -> Chunk | None:
    if not unclaimed().filter(pk=chunk_id).update(leased_until=Now() + LEASE, attempts=F("attempts") + 1):
        return None
    return Chunk.objects.filter(pk=chunk_id).first()


def carry_out(chunk: Chunk) -> list[Chunk]:
    """Does a claimed chunk's work, and returns the chunks that can start now."""
    if chunk.attempts > MOST_ATTEMPTS:
        cause = chunk.error or "The worker stopped each time."
        end_job(chunk.job_id, JobStatus.FAILED, error=f"A chunk failed {MOST_ATTEMPTS} times. {cause}")
        return []
    try:
        job = jobs().defer("result").get(pk=chunk.job_id)
        if mismatch := _mismatch(job):
            return _give_back(chunk, mismatch)
        return _answer(job, chunk) if chunk.task else _plan(job, chunk)
    except Abandoned:
        return []
    except Exception as error:
        logger.exception("A chunk of job %d failed", chunk.job_id)
        return _give_back(chunk, f"{type(error).__name__}: {error}")


def _mismatch(job: Job) -> str:
    if job.engine_version != ENGINE_VERSION:
        return f"The job needs engine {job.engine_version}, but the worker has {ENGINE_VERSION}."
    if job.code_fingerprint != CODE_FINGERPRINT:
        return "The job was started by another version of Spinforge than the worker's. Run it again."
    return ""


def _give_back(chunk: Chunk, cause: str) -> list[Chunk]:
    """Another worker may do better."""
    Chunk.objects.filter(pk=chunk.pk).update(leased_until=None, error=cause[:1000])
    return []


def end_job(job_id: int, status: JobStatus, **values: Any) -> None:
    with transaction.atomic():
        if _update_unfinished(job_id, status=status, finished_at=Now(), **values):
            Chunk.objects.filter(job_id=job_id).delete()


def _update_unfinished(job_id: int, **values: Any) -> bool:
    """Also locks the job's row, which every transaction on its chunks does first."""
    return bool(Job.objects.filter(pk=job_id, status__in=UNFINISHED).update(**values))


def _answer(job: Job, chunk: Chunk) -> list[Chunk]:
    waiting = job.chunks.filter(done=False)
    meter = Meter(waiting.filter(pk=chunk.pk).exists)
    answer = answer_of(unpack_task(chunk.task), content_of(job), meter)
    counts = {"duels_done": F("duels_done") + meter.duels, "duels_stopped": F("duels_stopped") + meter.stopped}
    with transaction.atomic():
        if not (
            _update_unfinished(job.pk, **counts)
            and waiting.filter(pk=chunk.pk).update(done=True, answer=answer, task=b"")
        ):
            transaction.set_rollback(True)
            return []
        return [] if waiting.exists() else [job.chunks.create(round=chunk.round + 1)]


def _plan(job: Job, chunk: Chunk) -> list[Chunk]:
    try:
        current = round_of(job, chunk.round)
    except StopIteration as end:
        end_job(job.pk, JobStatus.DONE, result=end.value, duels_expected=F("duels_done"))
        return []
    planned = [
        Chunk(job=job, round=chunk.round, place=place, task=pack_task(task)) for place, task in enumerate(current.tasks)
    ]
    expected = F("duels_done") + current.duels_left
    with transaction.atomic():
        if not (
            _update_unfinished(job.pk, status=JobStatus.RUNNING, result=current.so_far, duels_expected=expected)
            and job.chunks.filter(pk=chunk.pk).delete()[0]
        ):
            transaction.set_rollback(True)
            return []
        return Chunk.objects.bulk_create(planned, batch_size=500)
