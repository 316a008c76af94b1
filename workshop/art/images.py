"""Turns an uploaded picture into an 8-bit RGBA PNG in sRGB, upright and at its own size."""

import hashlib
import io
import re
import struct
import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from PIL import Image, ImageOps, UnidentifiedImageError

from workshop.art.colour_spaces import in_srgb
from workshop.specs import Invalid

HASH = re.compile("[0-9a-f]{64}")
MIB = 1024 * 1024
MOST_BYTES = 10 * MIB
LONGEST_SIDE = 4096
FORMATS = ("PNG", "WEBP", "JPEG", "GIF")
SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
PNG_DEPTH_OFFSET = 24
PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)

# Our own, lower limit refuses such a picture before it is decoded.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


@dataclass(frozen=True)
class Png:
    data: bytes
    width: int
    height: int

    @classmethod
    def of(cls, image: Image.Image, effort: int = 6) -> "Png":
        buffer = io.BytesIO()
        image.save(buffer, "PNG", icc_profile=None, compress_level=effort if image.width * image.height < 1e6 else 3)
        return cls(buffer.getvalue(), *image.size)

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Invalid(_("An image may be at most %(size)s MiB.") % {"size": MOST_BYTES // MIB})


def read_image(data: bytes) -> Png:
    """Raises Invalid. A PNG that we wrote comes back unchanged, so a sprite keeps its hash on any machine."""
    image = decode(data)
    png = Png(data, *image.size) if _is_bare_rgba_png(data) else Png.of(image)
    if len(png.data) > MOST_BYTES:  # It could be stored, but never imported again.
        raise Invalid(_("As a PNG this image is over %(size)d MiB. Make it smaller.") % {"size": MOST_BYTES // MIB})
    return png


def read_upload(upload: UploadedFile) -> Png:
    try:
        return read_image(upload.read(MOST_BYTES + 1))
    except Invalid as error:
        raise Invalid(f"{upload.name}: {error}") from None


def decode(data: bytes) -> Image.Image:
    """The first frame, as RGBA."""
    check_size(len(data))
    too_large = Invalid(_("An image may be at most %(side)d × %(side)d pixels.") % {"side": LONGEST_SIDE})
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
        if max(image.size) <= LONGEST_SIDE:
            return _as_rgba(image, data)
    except Image.DecompressionBombError:
        pass
    except DAMAGE as error:
        if isinstance(error, UnidentifiedImageError) and not data.startswith(SIGNATURES):
            raise Invalid(_("This is not a PNG, WebP, JPEG or GIF image.")) from None
        raise Invalid(_("The image is damaged or cut off.")) from None
    raise too_large


def trimmed(image: Image.Image, *, square: bool) -> Image.Image:
    """Without its clear margins, but for those that keep it square and its hub, or a weapon's axis, in the middle.

    A drawing that lies wholly to one side has no hub there, and is centred.
    """
    left, top, right, bottom = image.getbbox() or (0, 0, *image.size)
    if top <= image.height / 2 <= bottom and (not square or left <= image.width / 2 <= right):
        top, bottom = min(top, image.height - bottom), max(bottom, image.height - top)
        if square:
            left, right = min(left, image.width - right), max(right, image.width - left)
    image = image.crop((left, top, right, bottom))
    if not square:
        return image
    side = max(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 2
    return image.crop((left, top, left + side, top + side))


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
    position = 8
    while (name := png[position + 4 : position + 8]) not in (b"cICP", b"IDAT", b""):
        position += 12 + int.from_bytes(png[position : position + 4])
    return png[position + 8 : position + 12] if name == b"cICP" else b""


def _is_bare_rgba_png(data: bytes) -> bool:
    """Holds pixels and nothing else: no metadata, further frames or trailing bytes."""
    if not data.startswith(b"\x89PNG") or data[PNG_DEPTH_OFFSET : PNG_DEPTH_OFFSET + 2] != b"\x08\x06":
        return False
    position = 33
    while data[position + 4 : position + 8] == b"IDAT":
        position += 12 + int.from_bytes(data[position : position + 4])
    return data[position:] == PNG_END
