"""What `spinforge sync --site` calls."""

import orjson
from django.http import HttpRequest, HttpResponse
from ninja import File, Query, Router, Status, UploadedFile
from pydantic import ValidationError

from accounts.access.guards import user_of
from workshop.api.branch_query import InBranch
from workshop.api.files import BINARY, FileRefusal
from workshop.exchange.bundle import Bundle
from workshop.exchange.sync.local_site import stored_art
from workshop.exchange.sync.messages import OFFER, Pulled, PullQuery, Pushed, SyncOffer
from workshop.exchange.sync.pulling import pull
from workshop.exchange.sync.pushing import push
from workshop.specs import Invalid
from workshop.store.writing import Cause

router = Router(tags=["sync"])
BYTES = "application/octet-stream"


@router.post("sync/pull", summary="Changes for a folder", response=Pulled)
def pull_changes(request: HttpRequest, asked: PullQuery, query: Query[InBranch]) -> HttpResponse:
    """For `spinforge sync`: the records that have changed since a mark, or all of them."""
    return HttpResponse(orjson.dumps(dict(pull(query.open(request), asked))), content_type="application/json")


@router.post(
    "sync/push",
    summary="Changes from a folder",
    response={200: Pushed, **dict.fromkeys(map(int, Cause), Pushed | FileRefusal)},
)
def push_changes(request: HttpRequest, file: File[UploadedFile], query: Query[InBranch]) -> Status[Pushed]:
    """For `spinforge sync`: a zip of `offer.json` and the art that it names. With `problems`, nothing was written."""
    draft, bundle = query.open(request), Bundle.of_uploads([("zip", file)])

    def read(name: str) -> bytes | None:
        return bundle.read(f"zip/{name}") if f"zip/{name}" in bundle.sizes else None

    try:
        offer = SyncOffer.model_validate_json(read(OFFER) or b"")
    except ValidationError:
        raise Invalid(f"The file must be a zip with the {OFFER} that `spinforge sync` makes.") from None
    pushed = push(draft, user_of(request), offer, read)
    return Status(min((int(each.cause) for each in pushed.problems), default=200), pushed)


@router.get(
    "sync/art",
    summary="Art for a folder",
    openapi_extra={"responses": {200: {"description": "The file", "content": {BYTES: BINARY}}}},
)
def download_art(request: HttpRequest, name: str) -> HttpResponse:
    """For `spinforge sync`: `sprites/HASH.png`, with all of its frames, or `sounds/HASH.ogg`."""
    return HttpResponse(stored_art(name), content_type=BYTES)
