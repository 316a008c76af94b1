"""Runs a study in this process, for commands."""

import os
from concurrent.futures import ThreadPoolExecutor

from django.utils import timezone
from tqdm import tqdm

from accounts.players.housekeeping import tidy
from battle.lab.jobs.interpreters import answer_of, close_idle
from battle.lab.jobs.records import new_job, save_new
from battle.lab.jobs.rounds import Result, Runnable
from battle.lab.jobs.tasks import Meter, Task
from battle.models import Job, JobStatus
from workshop.store.draft import Draft


def run_inline(draft: Draft, study: Runnable, threads: int | None = None) -> tuple[Job, Result]:
    """Shows progress on standard error and keeps the report. Raises Invalid."""
    job, content = new_job(draft, study, None)
    rounds, running, all_stopped = study.run(content), True, 0

    def do(task: Task) -> tuple[bytes, Meter]:
        meter = Meter(lambda: running)
        return answer_of(task, content, meter), meter

    with ThreadPoolExecutor(threads or os.cpu_count()) as pool, tqdm(desc=study.key, unit=" duels") as bar:
        try:
            current = next(rounds)
            while True:
                bar.total = bar.n + current.duels_left
                answers = []
                for answer, meter in pool.map(do, current.tasks):
                    answers.append(answer)
                    bar.total = max(bar.total, bar.n + meter.duels)
                    bar.update(meter.duels)
                    all_stopped += meter.stopped
                current = rounds.send(answers)
        except StopIteration as end:
            job.result = result = end.value
        finally:
            running = False
            close_idle()
        job.duels_done = job.duels_expected = bar.total = bar.n
    job.status, job.finished_at, job.duels_stopped = JobStatus.DONE, timezone.now(), all_stopped
    save_new(job)
    tidy()  # Commands may be all that ever runs in this home.
    return job, result
