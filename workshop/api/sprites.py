from dataclasses import asdict, replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Field, File, Router, Schema, Status, UploadedFile

from accounts.access.guards import ANYONE_API, user_of
from workshop.art import layouts, playing
from workshop.art.animations import Animation
from workshop.art.cutting import propose_cut
from workshop.art.images import MOST_BYTES, Png, read_animation
from workshop.art.layouts import Fit, layout_in
from workshop.art.media import SPRITES
from workshop.art.pictures import layout_of, uploaded_url
from workshop.art.serving import uploaded_png, visible
from workshop.art.sources import SourceFile, read_sprite
from workshop.art.storage import sprite_bytes, store_uploads

router = Router(tags=["sprites"])
PNG = {"description": "The PNG", "content": {"image/png": {"schema": {"type": "string", "format": "binary"}}}}


class StoredSprite(Schema):
    hash: str
    width: int = Field(description="Of one frame")
    height: int
    url: str
    frame_count: int


class SpriteFrame(Schema):
    x: int
    y: int
    w: int
    h: int
    ms: int


class SpritePivot(Schema):
    """In shares of a frame, from its top left. This point goes in the middle of the sprite's place."""

    x: float = Field(0.5, ge=layouts.LEAST_PIVOT, le=layouts.GREATEST_PIVOT)
    y: float = Field(0.5, ge=layouts.LEAST_PIVOT, le=layouts.GREATEST_PIVOT)


class SpriteFrames(Schema):
    url: str
    frames: list[SpriteFrame]
    pivot: SpritePivot
    scale: float


class SpriteGrid(Schema):
    columns: int = Field(default=1, ge=1, le=layouts.MOST_FRAMES)
    rows: int = Field(default=1, ge=1, le=layouts.MOST_FRAMES)
    last: int | None = Field(default=None, ge=1, description="The last frame or cell to keep, counted from 1")


class SpriteEdit(SpriteGrid):
    first: int = Field(1, ge=1, description="The first frame or cell to keep")
    ms: int | None = Field(None, ge=1, le=layouts.LONGEST_MS, description="One time for every frame")
    pivot: SpritePivot | None = None
    scale: float | None = Field(None, ge=layouts.LEAST_SCALE, le=layouts.GREATEST_SCALE)


@router.post("sprites", summary="Upload a sprite", response={201: StoredSprite})
def upload_sprite(
    request: HttpRequest, file: File[list[UploadedFile]], sheet: File[UploadedFile | None] = None
) -> Status[StoredSprite]:
    """Stores a PNG, WebP, JPEG or GIF of up to 10 MiB and 4,096 × 4,096 pixels, as a PNG.

    It may be animated, or come with `sheet`, the JSON from Aseprite or TexturePacker. Several of `file` are the frames
    of one animation, in the order of the numbers in their names. An animation has up to 256 frames, and 4,096 × 4,096
    pixels in all.

    To use it, set a record's `sprite` or `projectile_sprite` to the `hash`.
    """
    return _stored(request, read_sprite(list(map(_source_file, file)), _source_file(sheet) if sheet else None))


@router.get("sprites/{hash}", summary="Download a sprite", auth=ANYONE_API, openapi_extra={"responses": {200: PNG}})
def download_sprite(request: HttpRequest, hash: str) -> HttpResponse:
    """Its first frame. Anyone may have a sprite that has been in a release; the others are for the team."""
    return uploaded_png(request, hash)


@router.get("sprites/{hash}/frames", summary="List a sprite's frames", auth=ANYONE_API, response=SpriteFrames)
def sprite_frames(request: HttpRequest, hash: str) -> dict[str, object]:
    """Where each frame lies in the PNG at `url`, and how long it shows. A still has one. As private as the sprite."""
    layout = layout_in(sprite_bytes(visible(request, SPRITES, hash).hash))
    url = reverse("api:download_sheet", args=[hash])
    return {"url": url, "frames": layout.frames, "pivot": asdict(layout.fit), "scale": layout.fit.scale}


@router.get(
    "sprites/{hash}/sheet",
    summary="Download a sprite's sheet",
    auth=ANYONE_API,
    openapi_extra={"responses": {200: PNG}},
)
def download_sheet(request: HttpRequest, hash: str) -> HttpResponse:
    """Every frame on one PNG. Uploading it gives the same sprite again."""
    return playing.sheet(request, hash)


@router.get("sprites/{hash}/cut", summary="Propose how to cut a sheet", response=SpriteGrid)
def proposed_cut(request: HttpRequest, hash: str, square: bool = False) -> SpriteGrid:
    """One column and one row, unless it is a still that looks like a strip or grid.

    With `square`, for round things, any row of squares counts as a strip.
    """
    if layout_of(visible(request, SPRITES, hash).hash).is_animated:
        return SpriteGrid()
    cut = propose_cut(_animation(request, hash).frames[0], square=square)
    return SpriteGrid(**asdict(cut)) if cut else SpriteGrid()


@router.post("sprites/{hash}/edited", summary="Cut, time or fit a sprite", response={201: StoredSprite})
def edit_sprite(request: HttpRequest, hash: str, edit: SpriteEdit) -> Status[StoredSprite]:
    """Stores a copy with these changes. `columns` and `rows` cut its first frame into cells, read row by row."""
    animation = _animation(request, hash)
    was = animation.fit
    if edit.columns * edit.rows > 1:
        animation = animation.cut(edit.columns, edit.rows, edit.first, edit.last)
    else:
        animation = animation.excerpt(edit.first, edit.last)
    pivot, times = edit.pivot or was, tuple(edit.ms or ms for ms in animation.times)
    fit = Fit.nearest(pivot.x, pivot.y, edit.scale or was.scale)
    return _stored(request, Png.of_animation(replace(animation, times=times, fit=fit)))


@router.post("sprites/{hash}/trimmed", summary="Trim a sprite", response={201: StoredSprite})
def trim_sprite(request: HttpRequest, hash: str, square: bool = False) -> Status[StoredSprite]:
    """Stores a copy without the clear margins, but for those that keep a weapon's axis at half its height.

    With `square`, for round things, the copy is a square around the pivot.
    """
    return _stored(request, Png.of_animation(_animation(request, hash).trimmed(square=square)))


def _source_file(upload: UploadedFile) -> SourceFile:
    return SourceFile(upload.name or "", partial(upload.read, MOST_BYTES + 1))


def _animation(request: HttpRequest, digest: str) -> Animation:
    return read_animation(sprite_bytes(visible(request, SPRITES, digest).hash))


def _stored(request: HttpRequest, png: Png) -> Status[StoredSprite]:
    store_uploads([png], user_of(request))
    size = {"width": png.width, "height": png.height, "frame_count": len(png.layout.times)}
    return Status(201, StoredSprite(hash=png.hash, url=uploaded_url(png.hash), **size))
