"""Plays an animated PNG or GIF, whose frames are patches laid over what came before.

Pillow decodes each patch. Its own playing darkens an APNG's soft edges, and makes a GIF opaque if its first frame is.
"""

import struct
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PIL import Image

from workshop.art.animations import TimedFrame
from workshop.art.chunks import PNG_SIGNATURE, chunk, chunks_of
from workshop.art.layouts import LONGEST_SIDE, frame_ms

SHARED_CHUNKS = (b"PLTE", b"tRNS", b"cICP", b"iCCP", b"sRGB", b"gAMA", b"cHRM")
CLEARED, UNDONE = 1, 2
GIF_CONTROL = b"!\xf9\x04"


@dataclass(frozen=True)
class FramePatch:
    still: tuple[bytes, ...]
    """The pieces of a file that holds just this patch."""
    corner: tuple[int, int]
    size: tuple[int, int]
    ms: float
    afterwards: int
    is_blended: bool = True


def played(
    patches: Iterable[FramePatch], size: tuple[int, int], decode: Callable[[bytes], Image.Image]
) -> Iterator[TimedFrame]:
    canvas = Image.new("RGBA", size)
    for place, patch in enumerate(patches):
        frame, image, (x, y) = canvas.copy(), decode(b"".join(patch.still)), patch.corner
        (frame.alpha_composite if place and patch.is_blended else frame.paste)(image, patch.corner)
        yield frame, frame_ms(patch.ms)
        if patch.afterwards == CLEARED:
            canvas = frame.copy()
            canvas.paste((0, 0, 0, 0), (x, y, x + image.width, y + image.height))
        elif patch.afterwards != UNDONE:
            canvas = frame


def apng_patches(data: bytes) -> Iterator[FramePatch]:
    """Pixels that come before the first control chunk are no frame."""
    shared: dict[bytes, bytes] = {}
    control, pixels = b"", bytearray()
    for name, body in chunks_of(data):
        if name in (b"fcTL", b"IEND"):
            if control:
                width, height, x, y, delay, per_second, afterwards, is_blended = struct.unpack(">4xIIIIHHBB", control)
                if max(x, y) > LONGEST_SIDE:
                    raise ValueError
                header = chunk(b"IHDR", control[4:12] + data[24:29])
                still = (PNG_SIGNATURE, header, *shared.values(), chunk(b"IDAT", bytes(pixels)))
                ms = 1000 * delay / (per_second or 100)
                yield FramePatch(still, (x, y), (width, height), ms, afterwards, is_blended)
            if name == b"IEND":
                return
            control, pixels = body, bytearray()
        elif name in (b"IDAT", b"fdAT"):
            pixels += body[4:] if name == b"fdAT" else body
        elif name in SHARED_CHUNKS and not pixels:
            shared.setdefault(name, chunk(name, body))
    raise EOFError


def gif_patches(data: bytes) -> Iterator[FramePatch]:
    """Whatever is neither an extension nor an image ends the file."""
    position = 13 + _palette_length(data[10])
    screen, control = data[10:position], b""
    while (mark := data[position : position + 1]) in (b"!", b",", b"\0"):
        start = position
        if mark == b"\0":
            position += 1
        elif mark == b"!":
            position = _after_blocks(data, start + 2)
            control = data[start:position] if data.startswith(GIF_CONTROL, start) else control
        else:
            position = _after_blocks(data, start + 11 + _palette_length(data[start + 9]))
            flags, delay = struct.unpack_from("<BH", control, 3) if control else (0, 0)
            size, image = data[start + 5 : start + 9], data[start + 5 : position]
            still = (b"GIF89a", size, screen, control, b",\0\0\0\0", image, b";")
            x, y, width, height = struct.unpack_from("<4H", data, start + 1)
            yield FramePatch(still, (x, y), (width, height), 10 * delay, (flags >> 2 & 7) - 1)
            control = b""


def _palette_length(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _after_blocks(data: bytes, position: int) -> int:
    while length := data[position]:
        position += 1 + length
    return position + 1
