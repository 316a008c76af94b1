"""The lab's operations. Their OpenAPI ids begin with this module's name, so they stay in it."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from ninja import Field, Query, Router, Schema, Status

from accounts.access.guards import designers_only, user_of
from battle.lab.jobs.queue import start
from battle.lab.jobs.records import jobs
from battle.lab.reports import actions
from battle.lab.reports.applying import apply
from battle.lab.reports.exports import export
from battle.lab.reports.guests import Guest, guests_of
from battle.lab.reports.proposals import propose
from battle.lab.reports.sides import draft_of_job
from battle.lab.reports.usage import UsageBesideMeta, UsageReport, usage_report
from battle.lab.studies import STUDIES, Study, Tune
from battle.models import Job, JobStatus
from workshop.api.branch_query import InBranch

router = Router(tags=["lab"])


class JobSummary(Schema):
    id: int
    kind: str
    status: JobStatus
    progress: float = Field(description="0 to 1. Sampling may stop early, so it can jump.")
    duels_done: int
    duels_stopped: int | None = Field(description="By the work budget; scored as draws. Null where nobody counted.")
    error: str
    kept: bool
    created_at: datetime
    finished_at: datetime | None
    page: str
    branch: str | None = Field(description="The name of the branch that it ran in. Null for the draft.")

    @staticmethod
    def resolve_branch(job: Job) -> str | None:
        return job.branch_name or None

    @staticmethod
    def resolve_page(job: Job) -> str:
        return reverse("lab_report", args=[job.pk])


class JobReport(JobSummary):
    format_version: int
    settings: dict[str, Any]
    engine_version: int
    digest: str = Field(description="Of the catalogue that the JSON export holds.")
    release_number: int | None
    result: dict[str, Any] | None = Field(description="Partial until the status is done.")
    guests: list[Guest] = Field(description="Its builds that are not records: loadouts, and players' shared builds.")

    @staticmethod
    def resolve_guests(job: Job) -> list[Guest]:
        return guests_of(job)


class JobsQuery(InBranch):
    before: int | None = Field(None, ge=0, le=2**62)


class ChangedSince(Schema):
    detail: str


class AppliedFinding(Schema):
    kind: str
    id: str
    version: int


class ProposedBranch(Schema):
    branch: str
    page: str = Field(description="Its review page.")


def add_starter(study: type[Study]) -> None:
    def start_job(request: HttpRequest, settings: Study, where: Query[InBranch]) -> Status[Job]:
        return Status(202, start(where.open(request), settings, user_of(request)))

    start_job.__annotations__["settings"] = study
    router.post(
        f"lab/{study.key}",
        response={202: JobReport},
        operation_id=f"start_{study.key}",
        url_name=f"start_{study.key}",
        summary=f"Start a {study.key} job",
        description=study.__doc__,
    )(start_job)


for _study in STUDIES.values():
    add_starter(_study)


@router.get("lab/jobs", response=list[JobSummary])
def list_jobs(request: HttpRequest, query: Query[JobsQuery]) -> list[Job]:
    """The 50 newest jobs, or the 50 before that id. With `branch`, only those that ran there."""
    found = jobs().defer("result")
    if query.branch is not None:
        found = found.filter(branch=query.open(request).branch)
    return list((found if query.before is None else found.filter(pk__lt=query.before))[:50])


@router.get("lab/jobs/{int:job_id}", response=JobReport)
def read_job(request: HttpRequest, job_id: int) -> Job:
    """Its progress, and its result so far."""
    return get_object_or_404(jobs(), pk=job_id)


@router.post("lab/jobs/{int:job_id}/cancel", response=JobReport)
def cancel_job(request: HttpRequest, job_id: int) -> Job:
    """Stops an unfinished job and keeps its partial result."""
    actions.cancel(read_job(request, job_id), user_of(request))
    return read_job(request, job_id)


@router.post(
    "lab/jobs/{int:job_id}/apply",
    response={200: AppliedFinding | ProposedBranch, 409: ChangedSince},
    auth=designers_only.api,
)
def apply_job(
    request: HttpRequest,
    job_id: int,
    where: Query[InBranch],
    choice: int = 0,
    force: bool = False,
    into: str | None = None,
) -> AppliedFinding | ProposedBranch:
    """Writes a solve's value, or the sweep point or found build at index `choice`, to where the job ran.

    Tune's changes go to a new branch instead, named `into` or else `tune-ID`.

    422 if its branch is gone, or if `branch` names another.
    409 if the field has changed since, or anything else that the duels depend on. `force` accepts the latter.
    """
    job = read_job(request, job_id)
    draft = draft_of_job(job) if where.branch is None else where.open(request)
    if job.kind == Tune.key:
        branch = propose(job, user_of(request), draft, into, force=force)
        return ProposedBranch(branch=branch.name, page=reverse("branch", args=[branch.name]))
    outcome = apply(job, user_of(request), choice, draft, force=force)
    return AppliedFinding(kind=outcome.kind.key, id=outcome.id, version=outcome.version)


@router.get("lab/jobs/{int:job_id}/export", response=dict[str, Any])
def export_job(request: HttpRequest, job_id: int, format: Literal["json", "csv"] = "json") -> HttpResponse:
    """The report with the catalogue that it was measured on, or its table."""
    return export(read_job(request, job_id), format)


@router.get("lab/usage", response=UsageReport)
def read_usage(
    request: HttpRequest,
    where: Query[InBranch],
    release: int | None = Query(None, ge=1, le=2**31 - 1),  # type: ignore[type-arg]
) -> UsageReport:
    """Pick rate and score of each part, core and spell on the ladder, in one release or all, beside the last meta."""
    return usage_report(UsageBesideMeta(where.open(request), release))
