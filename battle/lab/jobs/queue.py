"""The queue carries chunk ids and nothing else, so losing it loses no work."""

from collections.abc import Iterable

from django.conf import settings
from django.db import close_old_connections, transaction
from django.utils.translation import gettext as _
from huey import Huey, PriorityRedisHuey

from accounts.models import User
from battle.lab.jobs import chunks
from battle.lab.jobs.queue_file import QueueFile
from battle.lab.jobs.records import new_job, save_new
from battle.lab.jobs.rounds import Runnable
from battle.lab.jobs.tasks import Content
from battle.models import Chunk, Job
from battle.models.jobs import UNFINISHED
from workshop.specs import Invalid
from workshop.store.draft import Draft

MOST_UNFINISHED_JOBS = 20
MOST_DUELS_IN_JOB = 20_000_000

huey = (
    PriorityRedisHuey("spinforge", url=settings.REDIS_URL, results=False)
    if settings.REDIS_URL
    else Huey(
        "spinforge",
        storage_class=QueueFile,
        filename=str(settings.HOME / "queue.sqlite3"),
        results=False,
        fsync=False,
        timeout=60,
    )
)
held: set[int] = set()
"""The chunks that this process is working on."""


def start(draft: Draft, study: Runnable, user: User | None) -> Job:
    """Raises Invalid."""
    job, content = new_job(draft, study, user)
    return enqueue(job, study, content)


def enqueue(job: Job, study: Runnable, content: Content) -> Job:
    """Saves a new job. Raises Invalid."""
    job.duels_expected = next(study.run(content)).duels_left
    if job.duels_expected > MOST_DUELS_IN_JOB:
        message = _("That could take %(duels)d duels, and a job may fight %(most)d. Choose fewer builds or duels.")
        raise Invalid(message % {"duels": job.duels_expected, "most": MOST_DUELS_IN_JOB})
    if Job.objects.filter(status__in=UNFINISHED).count() >= MOST_UNFINISHED_JOBS:
        raise Invalid(_("%(count)d jobs are unfinished. Wait for one, or cancel it.") % {"count": MOST_UNFINISHED_JOBS})
    with transaction.atomic():
        save_new(job)
        first = job.chunks.create(round=0)
        # If the queue is down the job still stands, and a worker finds it later.
        transaction.on_commit(lambda: _send([first]), robust=True)
    return job


def resend_lost() -> None:
    """With the queue empty, a chunk that nobody holds was lost with a worker or with the queue itself."""
    lost = chunks.unclaimed().only("place")
    if lost.exists() and not huey.pending_count():
        _send(lost)


def work_on(chunk_id: int) -> None:
    if chunk := chunks.claim(chunk_id):
        held.add(chunk_id)
        try:
            ready = chunks.carry_out(chunk)
        finally:
            held.discard(chunk_id)
        _send(ready)


def _run_chunk(chunk_id: int) -> None:
    close_old_connections()
    work_on(chunk_id)


# Queued messages name their task by its module. A fixed name lets them outlive an upgrade that moves this file.
_task = huey.task(__module__="battle.jobs.queue")(_run_chunk)


def _send(ready: Iterable[Chunk]) -> None:
    # Each round's early chunks go first, so a short job overtakes a long one.
    for chunk in ready:
        _task(chunk.pk, priority=-chunk.place)
