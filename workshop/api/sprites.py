from django.http import HttpRequest, HttpResponse
from ninja import File, Router, Schema, Status, UploadedFile
from ninja.errors import HttpError

from accounts.access.guards import ANYONE_API, user_of
from workshop.art.images import Png, decode, read_upload, trimmed
from workshop.art.media import SPRITES
from workshop.art.pictures import uploaded_url
from workshop.art.serving import uploaded_png, visible
from workshop.art.storage import LostUpload, sprite_bytes, store_uploads

router = Router(tags=["sprites"])
PNG = {"description": "The PNG", "content": {"image/png": {"schema": {"type": "string", "format": "binary"}}}}


class StoredSprite(Schema):
    hash: str
    width: int
    height: int
    url: str


@router.post("sprites", summary="Upload a sprite", response={201: StoredSprite})
def upload_sprite(request: HttpRequest, file: File[UploadedFile]) -> Status[StoredSprite]:
    """Stores a PNG, WebP, JPEG or GIF of up to 10 MiB and 4,096 × 4,096 pixels, as a PNG.

    To use it, set a record's `sprite` or `projectile_sprite` to the `hash`.
    """
    return _stored(request, read_upload(file))


@router.get("sprites/{hash}", summary="Download a sprite", auth=ANYONE_API, openapi_extra={"responses": {200: PNG}})
def download_sprite(request: HttpRequest, hash: str) -> HttpResponse:
    """Anyone may have a sprite that has been in a release; the others are for the team."""
    try:
        return uploaded_png(request, hash)
    except LostUpload as error:
        raise HttpError(404, str(error)) from None


@router.post("sprites/{hash}/trimmed", summary="Trim a sprite", response={201: StoredSprite})
def trim_sprite(request: HttpRequest, hash: str, square: bool = False) -> Status[StoredSprite]:
    """Stores a copy without the clear margins, but for those that keep a weapon's axis at half its height.

    With `square`, for round things, the copy is a square around the same centre.
    """
    image = decode(sprite_bytes(visible(request, SPRITES, hash).hash))
    return _stored(request, Png.of(trimmed(image, square=square)))


def _stored(request: HttpRequest, png: Png) -> Status[StoredSprite]:
    store_uploads([png], user_of(request))
    return Status(201, StoredSprite(hash=png.hash, width=png.width, height=png.height, url=uploaded_url(png.hash)))
