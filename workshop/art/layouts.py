"""Where a sprite's frames lie in its PNG, how long each shows, and how it sits on its hitbox.

This is kept in a chunk of the PNG itself. One hash then names the pictures, times and fit together, and history,
releases, packs and replays need to know nothing of them.
"""

import io
import math
import struct
from dataclasses import dataclass
from typing import IO

from django.utils.translation import gettext as _

from workshop.art.chunks import AFTER_HEADER, chunk
from workshop.specs import Invalid

LONGEST_SIDE = 4096
MOST_FRAMES = 256
USUAL_MS, LONGEST_MS = 100, 3_600_000
LEAST_PIVOT, GREATEST_PIVOT = -1.0, 2.0
LEAST_SCALE, GREATEST_SCALE = 0.1, 5.0
CHUNK = b"spFR"
"""The capital at the end tells a paint program to drop it once the pixels change."""
LONGEST_CHUNK = 4096
FIT_STEPS = 10_000


def check_extent(count: int, width: int, height: int) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise Invalid(_("An image may be at most %(side)d × %(side)d pixels.") % {"side": LONGEST_SIDE})
    if count > MOST_FRAMES:
        raise Invalid(_("An animation may have at most %(count)s frames.") % {"count": MOST_FRAMES})
    if count * width * height > LONGEST_SIDE**2:
        message = _("An animation's frames may hold at most %(side)d × %(side)d pixels in all.")
        raise Invalid(message % {"side": LONGEST_SIDE})


def frame_ms(stated: float | None) -> int:
    """A frame that states no time shows as long as it does in a browser."""
    return min(max(1, round(stated)), LONGEST_MS) if stated else USUAL_MS


@dataclass(frozen=True)
class Fit:
    x: float = 0.5
    y: float = 0.5
    """The pivot, in shares of a frame from its top left. It goes in the middle of the sprite's place."""
    scale: float = 1.0

    @classmethod
    def nearest(cls, x: float, y: float, scale: float) -> "Fit":
        """Within the limits, and rounded so that the same fit always has the same hash."""
        x, y = (round(float(min(max(LEAST_PIVOT, share), GREATEST_PIVOT)), 4) + 0.0 for share in (x, y))
        return cls(x, y, round(float(min(max(LEAST_SCALE, scale), GREATEST_SCALE)), 4))

    def shift(self, width: float, height: float) -> tuple[float, float]:
        """How far right and down the sprite's middle lies from that of a place of this size."""
        return (0.5 - self.x) * width * self.scale, (0.5 - self.y) * height * self.scale


USUAL_FIT = Fit()


@dataclass(frozen=True)
class SheetLayout:
    """Frames of one size, in rows from the top left."""

    width: int
    height: int
    times: tuple[int, ...] = (USUAL_MS,)
    columns: int = 1
    fit: Fit = USUAL_FIT

    @property
    def is_animated(self) -> bool:
        return len(self.times) > 1

    @property
    def is_plain(self) -> bool:
        return not self.is_animated and self.fit == USUAL_FIT

    @property
    def sheet_size(self) -> tuple[int, int]:
        return self.columns * self.width, math.ceil(len(self.times) / self.columns) * self.height

    @property
    def boxes(self) -> list[tuple[int, int, int, int]]:
        cells = (divmod(place, self.columns) for place in range(len(self.times)))
        return [(x * self.width, y * self.height, (x + 1) * self.width, (y + 1) * self.height) for y, x in cells]

    @property
    def frames(self) -> list[dict[str, int]]:
        size = {"w": self.width, "h": self.height}
        return [{"x": box[0], "y": box[1], **size, "ms": ms} for box, ms in zip(self.boxes, self.times, strict=True)]

    @property
    def as_chunk(self) -> bytes:
        """A plain still has none, and so keeps the hash that it always had."""
        fit = (round(value * FIT_STEPS) for value in (self.fit.x, self.fit.y, self.fit.scale))
        numbers = (self.width, self.height, self.columns, *fit, *self.times)
        return b"" if self.is_plain else chunk(CHUNK, struct.pack(f">{len(numbers)}i", *numbers))


def read_layout(file: IO[bytes]) -> SheetLayout:
    """From the start of a PNG. Anything but a chunk just as we write it leaves a plain still."""
    head = file.read(AFTER_HEADER + 8)
    plain = SheetLayout(int.from_bytes(head[16:20]), int.from_bytes(head[20:24]))
    if head[-4:] != CHUNK:
        return plain
    rest = file.read(min(int.from_bytes(head[-8:-4]), LONGEST_CHUNK) + 4)
    try:
        width, height, columns, x, y, scale, *times, _checksum = (n for (n,) in struct.iter_unpack(">i", rest))
    except (struct.error, ValueError):
        return plain
    if not (1 <= columns <= len(times) and min(width, height) > 0):
        return plain
    fit = Fit.nearest(x / FIT_STEPS, y / FIT_STEPS, scale / FIT_STEPS)
    layout = SheetLayout(width, height, tuple(map(frame_ms, times)), columns, fit)
    return layout if layout.as_chunk == head[-8:] + rest and layout.sheet_size == plain.sheet_size else plain


def layout_in(png: bytes) -> SheetLayout:
    return read_layout(io.BytesIO(png))
