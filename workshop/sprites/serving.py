"""Serves pictures. No address ever changes what it shows, so browsers keep each for good."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.access import on_team
from workshop.models import Sprite
from workshop.sprites.drawing import drawn_png
from workshop.sprites.pictures import seal
from workshop.sprites.storage import sprite_bytes


def png_response(data: bytes, *, public: bool = True) -> HttpResponse:
    caching = f"{'public' if public else 'private'}, max-age=31536000, immutable"
    # Naming an encoding keeps the gzip middleware from compressing a PNG again.
    return HttpResponse(data, "image/png", headers={"Cache-Control": caching, "Content-Encoding": "identity"})


@require_safe
def uploaded(request: HttpRequest, digest: str) -> HttpResponse:
    sprite = Sprite.objects.filter(hash=digest).first()
    if sprite is None or not (sprite.released or on_team(request)):
        raise Http404
    return png_response(sprite_bytes(digest), public=sprite.released)


@require_safe
def drawn(request: HttpRequest, recipe: str, mark: str) -> HttpResponse:
    if mark != seal(recipe):
        raise Http404
    return png_response(drawn_png(recipe))
