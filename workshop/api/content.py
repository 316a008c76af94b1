"""The draft or a branch, record by record. One set of operations serves every kind; `openapi` lists them for each."""

import math
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Field, Query, Router, Status

from accounts.access.guards import designers_only, user_of
from accounts.models import User
from workshop.api.branch_query import InBranch
from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind, kind_or_404
from workshop.models import Origin
from workshop.specs import Invalid
from workshop.specs.numbers import read_whole
from workshop.store.draft import Draft
from workshop.store.writing import Cause, Change, Problem, Refused, write

LARGEST_PAGE = 1000
LARGEST_NUMBER = 2**31 - 1

router = Router(tags=["content"])
Values = dict[str, Any]


class Page(InBranch):
    q: str = Field("", max_length=200, description="Words to find in the id, names and tags.")
    limit: int = Field(100, ge=1, le=LARGEST_PAGE)
    offset: int = Field(0, ge=0, le=LARGEST_NUMBER)


class Condition(InBranch):
    version: int | None = Field(None, ge=1, description="Delete only if the record is still at this version.")


@router.get("content/{kind}", operation_id="list_{kind}", summary="List", response=Values)
def list_records(request: HttpRequest, kind: str, page: Query[Page]) -> Values:
    """One page, in order of id. `count` is the number of matches on all pages."""
    found, draft = kind_or_404(kind), page.open(request)
    ids = draft.ids(found, page.q)
    entries = draft.versioned(found, ids[page.offset : page.offset + page.limit], "id")
    return {"items": [_shown(found, entry) for entry in entries], "count": len(ids)}


@router.post(
    "content/{kind}", operation_id="create_{kind}", summary="Create", auth=designers_only.api, response={201: Values}
)
def create_record(request: HttpRequest, kind: str, values: Body[Values], where: Query[InBranch]) -> Status[Values]:
    """Only `id` is required; other fields take their defaults."""
    return Status(201, _written(where.open(request), user_of(request), kind_or_404(kind), values))


@router.get("content/{kind}/{id}", operation_id="read_{kind}", summary="Read", response=Values)
def read_record(request: HttpRequest, kind: str, id: str, where: Query[InBranch]) -> Values:
    """Every field of the record, with its `version`."""
    found = kind_or_404(kind)
    return _shown(found, _entry(where.open(request), found, id))


@router.patch("content/{kind}/{id}", operation_id="change_{kind}", summary="Change", response=Values)
def change_record(request: HttpRequest, kind: str, id: str, values: Body[Values], where: Query[InBranch]) -> Values:
    """Send the `version` that you read and the fields to change. A stale version is 409. Artists change only art."""
    found, draft = kind_or_404(kind), where.open(request)
    entry = _entry(draft, found, id)
    try:
        version = read_whole(values.get("version"), 1, math.inf)
    except Invalid:
        message = _("Send the version that you read, as a whole number.")
        raise Refused([Problem(0, kind, id, "version", message)]) from None
    if values.get("uid", entry["uid"]) != entry["uid"]:
        raise Refused([Problem(0, kind, id, "uid", _("This id now belongs to another record."), Cause.CONFLICT)])
    return _written(draft, user_of(request), found, values, entry["uid"], version)


@router.delete(
    "content/{kind}/{id}", operation_id="delete_{kind}", summary="Delete", auth=designers_only.api, response={204: None}
)
def delete_record(request: HttpRequest, kind: str, id: str, only: Query[Condition]) -> Status[None]:
    """While other records use this one, the answer is 409 and names them."""
    draft = only.open(request)
    change = Change(kind, uid=_entry(draft, kind_or_404(kind), id)["uid"], version=only.version, delete=True)
    write(draft, user_of(request), [change], Origin.API, merge=False)
    return Status(204, None)


def _entry(draft: Draft, kind: Kind, record_id: str) -> Entry:
    for entry in draft.versioned(kind, [record_id], "id"):
        return entry
    raise Http404


def _shown(kind: Kind, entry: Entry) -> Values:
    return {name: entry[name] for name in ("id", "version", "uid", *kind.specs)}


def _written(
    draft: Draft, user: User, kind: Kind, values: Values, uid: str | None = None, version: int | None = None
) -> Values:
    if "imported" in values:  # The write function takes it, but only an importer may set it.
        raise Refused([Problem(0, kind.key, "", "imported", _("Only an import can set this."))])
    fields = {name: value for name, value in values.items() if name not in ("uid", "version")}
    [outcome] = write(draft, user, [Change(kind.key, fields, uid, version)], Origin.API, merge=False).outcomes
    [entry] = draft.with_public_keys(kind, [outcome.values])
    return _shown(kind, {**entry, "uid": outcome.uid, "version": outcome.version})
