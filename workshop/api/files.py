from enum import StrEnum
from typing import Any, Literal

from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext as _
from ninja import File, Query, Router, Schema, Status, UploadedFile

from accounts.access.guards import designers_only, user_of
from workshop.api.branch_query import InBranch
from workshop.content.kinds import KINDS
from workshop.exchange import report
from workshop.exchange.bundle import Bundle
from workshop.exchange.exporting import FORMATS, Export
from workshop.exchange.importing import ImportOptions, ImportReview, run_import
from workshop.exchange.merging import Side
from workshop.exchange.reading import Fault, Unreadable
from workshop.store.draft import Draft

MOST_LISTED = 1000

router = Router(tags=["files"])
KindKey = StrEnum("KindKey", {key: key for key in KINDS})  # type: ignore[misc]
FormatKey = StrEnum("FormatKey", {key: key for key in FORMATS})  # type: ignore[misc]


class FileProblem(Schema):
    file: str
    row: int | None
    kind: str
    id: str
    field: str
    message: str


class FileClash(FileProblem):
    """An empty `field` means that the record was deleted on the site."""

    saved: Any
    in_file: Any
    kept: Side | None


class ImportedField(Schema):
    field: str
    before: Any
    after: Any


class ImportedRecord(Schema):
    kind: str
    id: str
    action: Literal["create", "update"]
    fields: list[ImportedField]


class ImportReport(Schema):
    """Each list holds at most 1,000 items. `kept` counts the records that stay as they are since the site is newer."""

    detail: str
    applied: bool
    added: int
    changed: int
    unchanged: int
    kept: int
    records: list[ImportedRecord]
    problems: list[FileProblem]
    clashes: list[FileClash]
    notes: list[str]


class FileRefusal(Schema):
    """For a file that cannot be read at all. Where its encoding is unclear, `readings` has its words in each."""

    detail: str
    readings: dict[str, str] = {}


class ImportQuery(InBranch):
    kind: KindKey | None = None
    dry_run: bool = False
    skip_invalid: bool = False
    prefer: Side | None = None
    encoding: str = ""


class ExportQuery(InBranch):
    format: FormatKey
    kind: KindKey | None = None
    release: int | None = None

    def export(self, request: HttpRequest) -> Export:
        return Export.named(self.open(request), self.format, self.kind or "", self.release)


BINARY = {"schema": {"type": "string", "format": "binary"}}
MEDIA_TYPES = ("application/zip", "text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")


@router.post(
    "/import",
    auth=designers_only.api,
    response={200: ImportReport, 409: ImportReport, 422: ImportReport | FileRefusal},
)
def import_content(request: HttpRequest, file: File[UploadedFile], query: Query[ImportQuery]) -> Status[Any]:
    """Imports a pack, a workbook, a CSV or JSON file, a Cyber Top database or tuning.ron, or a zip of a game's folder.

    All of it is applied, or nothing. Refused rows give 422 unless `skip_invalid` is set. Undoing newer work or a
    deletion gives 409 unless `prefer` is set. `encoding` states that of a text file, such as `gbk` or `big5`. A dry run
    answers as the real one would.
    """
    draft = query.open(request)
    options = ImportOptions(
        KINDS.get(query.kind or ""), query.dry_run, query.skip_invalid, query.prefer, query.encoding
    )
    try:
        review = run_import(draft, user_of(request), Bundle.of_uploads([(file.name or "", file)]), options)
    except Unreadable as error:
        if error.readings:
            detail = _("%s Name the right one with encoding=.") % error
            return Status(422, {"detail": detail, "readings": error.readings})
        raise
    return Status(review.status, _report(draft, review))


@router.get(
    "/export",
    response={200: None},
    openapi_extra={"responses": {200: {"description": "The file", "content": dict.fromkeys(MEDIA_TYPES, BINARY)}}},
)
def export_content(request: HttpRequest, query: Query[ExportQuery]) -> FileResponse:
    """The draft, a branch or a release. A format that is a folder comes as a zip."""
    return query.export(request).response()


@router.get("/export/caveats", response={200: list[str]})
def export_caveats(request: HttpRequest, query: Query[ExportQuery]) -> list[str]:
    """What that export cannot hold, and what its game will ignore or mishandle."""
    return query.export(request).caveats


def _problem(fault: Fault) -> dict[str, Any]:
    return {name: getattr(fault, name) for name in FileProblem.model_fields}


def _report(draft: Draft, review: ImportReview) -> dict[str, Any]:
    records = [
        {
            "kind": record.kind.key,
            "id": record.entry["id"],
            "action": "create" if record.is_new else "update",
            "fields": [
                {"field": each.spec.name, "before": None if record.is_new else before, "after": after}
                for each in record.fields
                for before, after in [each.public_values]
            ],
        }
        for record in report.records(draft, review, MOST_LISTED)
    ]
    return {
        "detail": "\n".join(map(str, review.obstacles[:20])),
        "applied": review.applied,
        **report.counts(review),
        "records": records,
        "problems": [_problem(fault) for fault in review.faults[:MOST_LISTED]],
        "clashes": [
            {**_problem(clash.fault), "saved": clash.saved, "in_file": clash.mine, "kept": clash.side}
            for clash in review.clashes[:MOST_LISTED]
        ],
        "notes": review.notes[:MOST_LISTED],
    }
