"""Reports as files."""

import csv
import io
import zlib
from typing import Any

import orjson
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from battle.lab.jobs.records import content_of
from battle.lab.reports.guests import Guest, guests_of
from battle.lab.reports.sides import involves_branch
from battle.lab.studies import study_of
from battle.lab.studies.base import Table
from battle.models import Job, JobStatus
from battle.previews.contents import DRAFT
from workshop.exchange.sheets.cells import guarded
from workshop.specs import Invalid

JOB_FIELDS = ("format_version", "kind", "status", "created_at", "engine_version", "digest", "duels_stopped", "settings")


def export(job: Job, file_format: str) -> HttpResponse:
    if job.result is None:
        raise Invalid(_("This report has no results yet."))
    partial = job.status != JobStatus.DONE
    name = f"{job.kind}-{job.pk}{'-partial' if partial else ''}"
    guests = guests_of(job)
    header, *rows = _naming(study_of(job).table(job.result, content_of(job)), guests)
    sides = {"content": job.branch_name or DRAFT, "against": job.against or None}
    if file_format == "csv":
        origin = {"seed": job.settings["seed"], "engine_version": job.engine_version, "catalogue": job.digest}
        origin |= {"partial": partial, "stopped_in_job": job.duels_stopped}
        origin |= sides if involves_branch(job) else {}
        return csv_download(name, [[*header, *origin], *([*row, *origin.values()] for row in rows)])
    document = {
        "partial": partial,
        **sides,
        **{field: getattr(job, field) for field in JOB_FIELDS},
        "guests": [guest.model_dump() for guest in guests],
        "result": job.result,
        "table": [dict(zip(header, row, strict=True)) for row in rows],
        "catalogue": _as_stored(job.catalogue),
    }
    if job.release_number:
        document |= {"release_number": job.release_number, "release": _as_stored(job.release_catalogue)}
    elif job.against:
        document["against_catalogue"] = _as_stored(job.release_catalogue)
    return _download(f"{name}.json", orjson.dumps(document, option=orjson.OPT_INDENT_2), "application/json")


def _naming(table: Table, guests: list[Guest]) -> Table:
    """Each column that holds guests' keys gains two more, with their names and why they are illegal."""
    header, *rows = table
    added = {guest.key: [guest.name, guest.illegal] for guest in guests}
    places = sorted(
        {place for row in rows for place, cell in enumerate(row) if isinstance(cell, str) and cell in added}
    )
    return [
        [*header, *(f"{header[place]}_{column}" for place in places for column in ("name", "illegal"))],
        *([*row, *(cell for place in places for cell in added.get(row[place], [None, None]))] for row in rows),
    ]


def _as_stored(catalogue: bytes | memoryview) -> orjson.Fragment:
    """In the format of its day, which is what the digest was taken of."""
    return orjson.Fragment(zlib.decompress(catalogue))


def csv_download(name: str, table: Table) -> HttpResponse:
    def cell(value: Any) -> Any:
        return guarded(value, formulas=True) if isinstance(value, str) else value

    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(cell, row) for row in table)
    return _download(f"{name}.csv", text.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8")


def _download(name: str, data: bytes, content_type: str) -> HttpResponse:
    return HttpResponse(data, content_type, headers={"Content-Disposition": content_disposition_header(True, name)})
