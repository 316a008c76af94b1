"""What the team can do with a job, from a page or the API alike."""

import csv
import io
from typing import Any

import orjson
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.access import designers_only
from accounts.models import User
from battle.jobs.chunks import end_job
from battle.jobs.records import content_of, study_of
from battle.lab.studies.base import Table
from battle.models import Job, JobStatus
from workshop.files.sheets.cells import guarded
from workshop.models import Origin
from workshop.specs import Invalid
from workshop.writing import Outcome, write

EXPORT_FORMATS = ("csv", "json")


def may_manage(job: Job, user: User) -> bool:
    return job.user_id == user.pk or user.role in designers_only.roles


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


def apply(job: Job, user: User, choice: int) -> Outcome:
    if job.status != JobStatus.DONE or job.result is None:
        raise Invalid(_("Only a finished report can be applied."))
    change = study_of(job).change(job.result, choice, content_of(job))
    return write(user, [change], Origin.LAB, label=f"#{job.pk}").outcomes[0]


def export(job: Job, file_format: str) -> HttpResponse:
    if job.result is None:
        raise Invalid(_("This report has no results yet."))
    name = f"{job.kind}-{job.pk}"
    if file_format == "csv":
        header, *rows = study_of(job).table(job.result)
        origin = {"seed": job.settings["seed"], "engine_version": job.engine_version, "catalogue": job.digest}
        return csv_download(name, [[*header, *origin], *([*row, *origin.values()] for row in rows)])
    content = content_of(job)
    document = {
        field: getattr(job, field)
        for field in (
            "format_version",
            "kind",
            "status",
            "created_at",
            "engine_version",
            "digest",
            "settings",
            "result",
        )
    }
    document["catalogue"] = orjson.Fragment(content.draft.to_json())
    if job.release_number:
        document |= {"release_number": job.release_number, "release": orjson.Fragment(content.release.to_json())}
    return _download(f"{name}.json", orjson.dumps(document, option=orjson.OPT_INDENT_2), "application/json")


def csv_download(name: str, table: Table) -> HttpResponse:
    def cell(value: Any) -> Any:
        return guarded(value, formulas=True) if isinstance(value, str) else value

    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(cell, row) for row in table)
    return _download(f"{name}.csv", text.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8")


def _download(name: str, data: bytes, content_type: str) -> HttpResponse:
    return HttpResponse(data, content_type, headers={"Content-Disposition": content_disposition_header(True, name)})
