"""Serves a stored sprite as its whole sheet, or as an animated PNG for pages."""

import io
import math
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from PIL import Image

from workshop.art.images import read_animation
from workshop.art.media import SPRITES
from workshop.art.pictures import layout_of
from workshop.art.serving import png_response, visible
from workshop.art.storage import sprite_bytes

MOVING_SIDE, MOVING_PIXELS = 384, 2_000_000
SHORTEST_MS = 11
"""Browsers stretch anything shorter to 100."""
LONGEST_LOOP_MS = 60_000
"""Pillow joins equal frames, and cannot write a longer one."""


@require_safe
def sheet(request: HttpRequest, digest: str) -> HttpResponse:
    sprite = visible(request, SPRITES, digest)
    return png_response(sprite_bytes(digest), public=sprite.released)


@require_safe
def moving(request: HttpRequest, digest: str) -> HttpResponse:
    sprite = visible(request, SPRITES, digest)
    data = _animated_png(digest) if layout_of(digest).is_animated else sprite_bytes(digest)
    return png_response(data, public=sprite.released)


@lru_cache(maxsize=64)
def _animated_png(digest: str) -> bytes:
    """Shrunk to what a page shows."""
    animation = read_animation(sprite_bytes(digest))
    frames, (width, height) = animation.frames, animation.frames[0].size
    share = min(MOVING_SIDE / max(width, height), math.sqrt(MOVING_PIXELS / (len(frames) * width * height)))
    if share < 1:
        size = max(1, round(width * share)), max(1, round(height * share))
        frames = [frame.resize(size, Image.Resampling.BOX) for frame in frames]
    haste = max(1, sum(animation.times) / LONGEST_LOOP_MS)
    times = [max(SHORTEST_MS, round(ms / haste)) for ms in animation.times]
    buffer = io.BytesIO()
    frames[0].save(buffer, "PNG", save_all=True, append_images=frames[1:], duration=times, compress_level=1)
    return buffer.getvalue()
