import gzip
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError

from accounts.access.guards import designers_only, user_of
from accounts.players.schemas import Detail
from workshop.api.changes import ChangeOut, listed_changes
from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS
from workshop.models import Release
from workshop.specs import Invalid
from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.releases import publishing
from workshop.store.releases.changes import changes_between
from workshop.store.releases.current import catalogue_with, current_release, freeze, gzipped_catalogue
from workshop.store.releases.items import uids_named
from workshop.store.releases.notes import patch_notes

router = Router(tags=["releases"])
Note = Annotated[str, Field(max_length=publishing.LONGEST_NOTE)]
ONLY = "Just the changes to these records, each `KIND.ID`, with what they need."
BROUGHT = "The records that `only` brings along, each with the reason."


class CatalogueOut(Schema):
    format_version: int
    content: dict[str, dict[str, dict[str, Any]]] = Field(description="Entries by kind, then by id.")


class ReleaseOut(Schema):
    number: int
    note: str
    note_zh: str
    note_nl: str
    digest: str = Field(description="SHA-256 of the catalogue, as a pack held it when it was published.")
    restores: int | None = Field(description="The release that a rollback went back to.")
    created_at: datetime


class ReleaseWithNotes(ReleaseOut):
    patch_notes: dict[str, str] = Field(description="Markdown, under `en`, `zh`, and `nl` if the game ships in it.")

    @staticmethod
    def resolve_patch_notes(release: Release) -> dict[str, str]:
        return patch_notes(release)


class Published(ReleaseWithNotes):
    warnings: list[str] = Field(description="What the checks found that does not block a release.")
    brought: list[str] = Field(description=BROUGHT)


class NotesIn(Schema):
    note: Note = ""
    note_zh: Note = ""
    note_nl: Note = ""


class PublishIn(NotesIn):
    only: list[str] | None = Field(None, min_length=1, description=ONLY)


class RollbackIn(NotesIn):
    draft_too: bool = Field(True, description="Take the later changes out of the draft too, or they ship again.")


class FindingOut(Schema):
    kind: str = Field(alias="kind.key")
    id: str
    message: str
    blocks: bool


class DraftOut(Schema):
    changes: list[ChangeOut]
    findings: list[FindingOut]
    brought: list[str] = Field(description=BROUGHT)


def _the_draft(request: HttpRequest) -> Draft:
    """Lest anyone publish the draft believing it to be a branch."""
    if "branch" in request.GET:
        raise Invalid(_("A branch cannot be published. Merge it into the draft first."))
    return draft_of(request)


def _candidate(request: HttpRequest, only: list[str] | None) -> publishing.Candidate:
    draft = _the_draft(request)
    return publishing.candidate(draft, uids_named(draft, only) if only else None)


@lru_cache(maxsize=2)
def _for_clients(digest: str) -> tuple[str, bytes]:
    """The digest and gzipped JSON of a catalogue without its imported entries, whose values were never published."""
    whole = catalogue_with(digest)
    if whole.digest == digest and not any(entry["imported"] for kind in KINDS for entry in whole.every(kind)):
        return digest, gzipped_catalogue(digest)
    bare = Catalogue({kind: [{**entry, "imported": {}} for entry in whole.every(kind)] for kind in KINDS})
    frozen = freeze(bare)
    return frozen.digest, bytes(frozen.gzipped)


def _served(request: HttpRequest, release: Release) -> HttpResponse:
    """Still compressed where the client takes that."""
    digest, body = _for_clients(release.digest)
    compressed = re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
    etag = f'{"W/" if compressed else ""}"{digest}"'
    response = get_conditional_response(request, etag)
    if response is None:
        response = HttpResponse(body if compressed else gzip.decompress(body), content_type="application/json")
        if compressed:
            response["Content-Encoding"] = "gzip"
    response["ETag"], response["X-Release"] = etag, release.number
    response["Cache-Control"], response["Vary"] = "no-cache", "Accept-Encoding"
    return response


@router.get("releases/latest", auth=None, response={200: CatalogueOut, 304: None, 412: None, 404: Detail})
def latest_catalogue(request: HttpRequest) -> HttpResponse:
    """The catalogue that players have. Send its ETag as If-None-Match to get 304 until it changes.

    The X-Release header holds the release's number.
    """
    if (release := current_release()) is None:
        raise Http404
    return _served(request, release)


@router.get("releases/draft", response=DraftOut)
def unpublished(
    request: HttpRequest, only: Annotated[list[str] | None, Query(description=ONLY)] = None
) -> dict[str, Any]:
    """What publishing would change, and what the checks find. Publishes nothing."""
    candidate = _candidate(request, only)
    return {
        "changes": listed_changes(candidate.changes),
        "findings": candidate.findings,
        "brought": list(map(str, candidate.brought)),
    }


@router.get("releases", response=list[ReleaseOut])
def list_releases(request: HttpRequest) -> list[Release]:
    """Newest first."""
    return list(Release.objects.order_by("-number"))


@router.post(
    "releases",
    auth=designers_only.api,
    response={200: Published, 201: Published, 409: Detail},
)
def publish(request: HttpRequest, wish: PublishIn) -> Status[Release]:
    """Checks the draft and freezes it: 201, or 200 with the current release if nothing has changed."""
    if "only" in request.GET:
        raise Invalid(_("Send “only” in the body, as a list."))
    previous, shipped = current_release(), _candidate(request, wish.only)
    try:
        release = publishing.publish(
            draft_of(request), user_of(request), wish.note, wish.note_zh, wish.note_nl, shipped=shipped
        )
    except publishing.Outdated as error:
        raise HttpError(409, str(error)) from None
    vars(release).update(warnings=list(map(str, shipped.warnings)), brought=list(map(str, shipped.brought)))
    return Status(200 if release == previous else 201, release)


@router.get("releases/{int:number}", response=ReleaseWithNotes)
def read_release(request: HttpRequest, number: int) -> Release:
    """A release with its patch notes."""
    return get_object_or_404(Release, number=number)


@router.get("releases/{int:number}/catalogue", response={200: CatalogueOut, 304: None, 412: None})
def release_catalogue(request: HttpRequest, number: int) -> HttpResponse:
    """Any release's catalogue, as `releases/latest` serves it."""
    return _served(request, get_object_or_404(Release, number=number))


@router.get("releases/{int:old}/compare/{int:new}", response=list[ChangeOut])
def compare_releases(request: HttpRequest, old: int, new: int) -> list[dict[str, Any]]:
    """Every record that differs between two releases."""
    return listed_changes(
        changes_between(get_object_or_404(Release, number=old), get_object_or_404(Release, number=new))
    )


@router.post(
    "releases/{int:number}/rollback",
    auth=designers_only.api,
    response={201: ReleaseWithNotes, 409: Detail},
)
def roll_back(request: HttpRequest, number: int, wish: RollbackIn) -> Status[Release]:
    """Publishes this release's content again under a new number. Unpublished edits stay in the draft."""
    target = get_object_or_404(Release, number=number)
    try:
        release = publishing.roll_back(
            _the_draft(request),
            user_of(request),
            target,
            wish.note,
            wish.note_zh,
            wish.note_nl,
            draft_too=wish.draft_too,
        )
    except publishing.Outdated as error:
        raise HttpError(409, str(error)) from None
    return Status(201, release)
