"""Serves pictures and sounds. No address ever changes what it gives, so browsers keep each for good."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_safe

from accounts.access.guards import on_team
from accounts.access.rate_limits import Busy, RateLimit
from accounts.access.scripted import plain_answer
from workshop.art.drawing import drawn_png
from workshop.art.drawing.recipes import UnknownRecipe, read_recipe
from workshop.art.media import SOUNDS, SPRITES, Medium
from workshop.art.pictures import first_frame_of, seal
from workshop.art.storage import LostUpload, stored_bytes
from workshop.models import Upload
from workshop.specs.scalars import HASH

UNSEALED = RateLimit("unsealed-sprites", "120/minute")


class LostUploadMiddleware(MiddlewareMixin):
    """Whatever needed the file, be it its own address or a poster, answers with the cause."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, LostUpload):
            return None
        return plain_answer(error, 404, headers={"Cache-Control": "no-store"})


def png_response(data: bytes, *, public: bool = True) -> HttpResponse:
    return _lasting(data, SPRITES.content_type, public=public)


def _lasting(data: bytes, content_type: str, *, public: bool) -> HttpResponse:
    caching = f"{'public' if public else 'private'}, max-age=31536000, immutable"
    # Naming an encoding keeps the gzip middleware from compressing the file again.
    return HttpResponse(data, content_type, headers={"Cache-Control": caching, "Content-Encoding": "identity"})


def visible(request: HttpRequest, medium: Medium, digest: str) -> Upload:
    upload = medium.rows.filter(hash=digest).first() if HASH.fullmatch(digest) else None
    if upload is None or not (upload.released or on_team(request)):
        raise Http404
    return upload


@require_safe
def uploaded_png(request: HttpRequest, digest: str) -> HttpResponse:
    sprite = visible(request, SPRITES, digest)
    return png_response(first_frame_of(digest), public=sprite.released)


@require_safe
def uploaded_ogg(request: HttpRequest, digest: str) -> HttpResponse:
    sound = visible(request, SOUNDS, digest)
    return _lasting(stored_bytes(SOUNDS, digest), SOUNDS.content_type, public=sound.released)


@require_safe
def drawn(request: HttpRequest, recipe: str, mark: str) -> HttpResponse:
    """An address sealed under an earlier secret key may be in an old replay, so it is limited and not refused."""
    try:
        read_recipe(recipe)
        if not constant_time_compare(mark, seal(recipe)):
            UNSEALED.spend("everyone")
    except UnknownRecipe:
        raise Http404 from None
    except Busy as refusal:
        return HttpResponse(status=429, headers={"Retry-After": str(refusal.seconds)})
    return png_response(drawn_png(recipe))
