"""What the meta's report shows."""

from battle.lab.jobs.rounds import Result
from battle.lab.reports.finds import Context, Finds
from battle.lab.reports.successors import Successors
from battle.models import Job


def meta_context(job: Job, successors: Successors, result: Result) -> Context:
    finds = Finds(job, successors, result)
    return {"mix": [finds.build(row) for row in finds.mix]}
