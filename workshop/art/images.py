"""Turns an uploaded picture into an 8-bit RGBA PNG in sRGB, upright and at its own size. Frames share one sheet."""

import hashlib
import io
import struct
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

import numpy as np
from django.utils.translation import gettext as _
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from workshop.art.animations import Animation, TimedFrame
from workshop.art.chunks import AFTER_HEADER, PNG_SIGNATURE, chunks_of
from workshop.art.colour_spaces import in_srgb
from workshop.art.layouts import LONGEST_SIDE, MOST_FRAMES, USUAL_MS, SheetLayout, check_extent, frame_ms, layout_in
from workshop.art.patches import apng_patches, gif_patches, played
from workshop.specs import Invalid

MIB = 1024 * 1024
MOST_BYTES = 10 * MIB
FORMATS = ("PNG", "WEBP", "JPEG", "GIF")
SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
PNG_DEPTH_OFFSET = 24
PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)

# Pillow refuses twice this as it opens a file, which for a GIF may already take memory. Our own limit comes next.
Image.MAX_IMAGE_PIXELS = LONGEST_SIDE**2
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


@dataclass(frozen=True)
class Png:
    data: bytes
    width: int
    height: int
    """Of one frame."""

    @classmethod
    def of(cls, image: Image.Image, effort: int = 6) -> "Png":
        buffer = io.BytesIO()
        image.save(buffer, "PNG", icc_profile=None, compress_level=effort if image.width * image.height < 1e6 else 3)
        return cls(buffer.getvalue(), *image.size)

    @classmethod
    def of_animation(cls, animation: Animation) -> "Png":
        """Raises Invalid."""
        layout, sheet = animation.layout, cls.of(animation.sheet()).data
        data = sheet[:AFTER_HEADER] + layout.as_chunk + sheet[AFTER_HEADER:]
        if len(data) > MOST_BYTES:  # It could be stored, but never imported again.
            message = _("As a PNG this image is over %(size)d MiB. Make it smaller.")
            raise Invalid(message % {"size": MOST_BYTES // MIB})
        return cls(data, layout.width, layout.height)

    @cached_property
    def layout(self) -> SheetLayout:
        return layout_in(self.data)

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Invalid(_("An image may be at most %(size)s MiB.") % {"size": MOST_BYTES // MIB})


def read_image(data: bytes) -> Png:
    """Raises Invalid. A PNG that we wrote comes back unchanged, so a sprite keeps its hash on any machine."""
    animation = read_animation(data)
    return Png(data, *animation.frames[0].size) if own_layout(data) else Png.of_animation(animation)


def read_animation(data: bytes) -> Animation:
    """Raises Invalid, without decoding more than the limits allow."""
    with _opened(data) as (image, layout):
        if layout and not layout.is_plain:
            return Animation.on_sheet(_as_rgba(image, data), layout)
        return Animation.of(_frames(image, data))


def decode_sheet(data: bytes) -> Image.Image:
    """As RGBA: the whole of a sheet, or an animated file's first frame."""
    with _opened(data) as (image, _layout):
        return _as_rgba(image, data)


def decode(data: bytes) -> Image.Image:
    """The first frame, as RGBA."""
    with _opened(data) as (image, layout):
        return _as_rgba(image, data).crop(layout.boxes[0]) if layout else _as_rgba(image, data)


def first_frame(png: bytes) -> bytes:
    """Of a stored sprite, as a plain PNG."""
    layout = layout_in(png)
    if layout.is_animated:
        return Png.of(decode(png)).data
    return png[:AFTER_HEADER] + png[AFTER_HEADER + len(layout.as_chunk) :]


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[Image.Image, SheetLayout | None]]:
    """With its layout if we wrote it. Whatever goes wrong in reading it becomes Invalid."""
    check_size(len(data))
    try:
        image, layout = Image.open(io.BytesIO(data), formats=FORMATS), own_layout(data)
        if layout:
            check_extent(len(layout.times), layout.width, layout.height)
        else:
            check_extent(1, *image.size)
        yield image, layout
    except Invalid:
        raise
    except Image.DecompressionBombError:
        raise Invalid(_("An image may be at most %(side)d × %(side)d pixels.") % {"side": LONGEST_SIDE}) from None
    except DAMAGE as error:
        if isinstance(error, UnidentifiedImageError) and not data.startswith(SIGNATURES):
            raise Invalid(_("This is not a PNG, WebP, JPEG or GIF image.")) from None
        raise Invalid(_("The image is damaged or cut off.")) from None


def _frames(image: Image.Image, data: bytes) -> Iterable[TimedFrame]:
    """They are counted before any is decoded. A camera's JPEG may hold a second picture, which is no frame."""
    count = getattr(image, "n_frames", 1) if image.format in ("PNG", "WEBP") else 1
    if image.format == "GIF" or (image.format == "PNG" and count > 1):
        patches = list(islice((gif_patches if image.format == "GIF" else apng_patches)(data), MOST_FRAMES + 1))
        for size in {image.size, *(patch.size for patch in patches)}:
            check_extent(len(patches), *size)
        if len(patches) > 1:
            return played(patches, image.size, decode)
    elif count > 1:
        check_extent(count, *image.size)
        copies = (frame.copy() for frame in ImageSequence.Iterator(image))
        return ((_as_rgba(frame, data), frame_ms(frame.info.get("duration"))) for frame in copies)
    return [(_as_rgba(image, data), USUAL_MS)]


def _as_rgba(image: Image.Image, data: bytes) -> Image.Image:
    depth = data[PNG_DEPTH_OFFSET] if image.format == "PNG" else 8
    # Taken before the pixels are loaded, since a statement that comes after them does not count.
    stated = {**image.info, "cicp": _code_points(data) if image.format == "PNG" else b""}
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if image.format == "PNG" and image.mode in ("L", "I;16", "RGB") and depth != 8:
        rgba = _rescaled(image, depth)
    else:
        rgba = image.convert("RGBA")
    return in_srgb(rgba, image, stated)


def _rescaled(image: Image.Image, depth: int) -> Image.Image:
    """Pillow clips 16-bit grey to white, and leaves a clear colour in the file's own depth."""
    samples, key = np.atleast_3d(np.asarray(image)), image.info.get("transparency")
    colours = (samples >> 8).astype(np.uint8) if image.mode == "I;16" else samples
    pixels = np.full((image.height, image.width, 4), 255, np.uint8)
    pixels[..., :3] = colours
    if key is not None:
        if image.mode == "RGB":
            key = np.array(key) >> 8
        elif image.mode == "L":
            key = key * 255 // (2**depth - 1)
        pixels[(samples == key).all(axis=2), 3] = 0
    return Image.fromarray(pixels)


def _code_points(png: bytes) -> bytes:
    """The cICP chunk, which Pillow does not read."""
    before_pixels = takewhile(lambda named: named[0] != b"IDAT", chunks_of(png))
    return next((body[:4] for name, body in before_pixels if name == b"cICP"), b"")


def own_layout(data: bytes) -> SheetLayout | None:
    """Of a PNG that holds RGBA pixels, perhaps our layout, and nothing else: no metadata or trailing bytes."""
    if not data.startswith(PNG_SIGNATURE) or data[PNG_DEPTH_OFFSET : PNG_DEPTH_OFFSET + 2] != b"\x08\x06":
        return None
    layout = layout_in(data)
    position = AFTER_HEADER + len(layout.as_chunk)
    while data[position + 4 : position + 8] == b"IDAT":
        position += 12 + int.from_bytes(data[position : position + 4])
    return layout if data[position:] == PNG_END else None
