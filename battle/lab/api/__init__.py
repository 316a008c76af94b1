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
from battle.lab.reports.usage import UsageReport, usage_report
from battle.lab.studies import STUDIES, Study
from battle.models import Job, JobStatus
from workshop.store.opening import draft_of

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


class ChangedSince(Schema):
    detail: str


class AppliedFinding(Schema):
    kind: str
    id: str
    version: int


def add_starter(study: type[Study]) -> None:
    def start_job(request: HttpRequest, settings: Study) -> Status[Job]:
        return Status(202, start(draft_of(request), settings, user_of(request)))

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
def list_jobs(request: HttpRequest, before: int | None = Query(None, ge=0, le=2**62)) -> list[Job]:  # type: ignore[type-arg]
    """The 50 newest jobs, or the 50 before that id."""
    found = jobs().defer("result")
    return list((found if before is None else found.filter(pk__lt=before))[:50])


@router.get("lab/jobs/{int:job_id}", response=JobReport)
def read_job(request: HttpRequest, job_id: int) -> Job:
    """Its progress, and its result so far."""
    return get_object_or_404(jobs(), pk=job_id)


@router.post("lab/jobs/{int:job_id}/cancel", response=JobReport)
def cancel_job(request: HttpRequest, job_id: int) -> Job:
    """Stops an unfinished job and keeps its partial result."""
    actions.cancel(read_job(request, job_id), user_of(request))
    return read_job(request, job_id)


@router.post("lab/jobs/{int:job_id}/apply", response={200: AppliedFinding, 409: ChangedSince}, auth=designers_only.api)
def apply_job(request: HttpRequest, job_id: int, choice: int = 0, force: bool = False) -> AppliedFinding:
    """Writes a solve's value to the draft, or the sweep point or best build at index `choice`.

    409 if the field has changed since, or anything else that the duels depend on. `force` accepts the latter.
    """
    outcome = apply(read_job(request, job_id), user_of(request), choice, draft_of(request), force=force)
    return AppliedFinding(kind=outcome.kind.key, id=outcome.id, version=outcome.version)


@router.get("lab/jobs/{int:job_id}/export", response=dict[str, Any])
def export_job(request: HttpRequest, job_id: int, format: Literal["json", "csv"] = "json") -> HttpResponse:
    """The report with the catalogue that it was measured on, or its table."""
    return export(read_job(request, job_id), format)


@router.get("lab/usage", response=UsageReport)
def read_usage(request: HttpRequest, release: int | None = Query(None, ge=1, le=2**31 - 1)) -> UsageReport:  # type: ignore[type-arg]
    """Pick rate and score of each part, core and spell on the ladder: in one release, or in all."""
    return usage_report(release)
